#include "adapters/panel/api.hpp"

#include "actors/errand/choose.hpp"
#include "adapters/text/content.hpp"
#include "adapters/text/document.hpp"
#include "messages/digest.hpp"
#include "messages/nearest.hpp"
#include "messages/time.hpp"

namespace workbench {

namespace {

using texts = std::vector<std::string>;

constexpr int64_t longest_timeout_ms = 600'000;

/// The members of one JSON object. It remembers the first that is wrong, and those that were read.
class fields {
public:
  explicit fields(const json& object) : object_{object} {}

  template <class T>
  std::optional<T> find(const std::string& key, safe_text::literal form) {
    known_.push_back(key);
    const auto& value = member(object_, key);
    try {
      return value.is_null() ? std::nullopt : std::optional{value.get<T>()};
    } catch (const json::exception&) {
      expect(false, key, form);
      return std::nullopt;
    }
  }

  std::optional<std::string> text(const std::string& key) {
    return find<std::string>(key, "\"...\"");
  }
  texts list(const std::string& key) { return find<texts>(key, "[\"...\"]").value_or(texts{}); }
  bool flag(const std::string& key) { return find<bool>(key, "true | false").value_or(false); }

  std::string needed(const std::string& key) {
    auto value = text(key);
    expect(value.has_value(), key, "\"...\"");
    return value.value_or("");
  }

  template <class Value>
  std::map<std::string, Value> mapping(const std::string& key, safe_text::literal form) {
    return find<std::map<std::string, Value>>(key, form).value_or(std::map<std::string, Value>{});
  }

  json arguments() { return mapping<json>("arguments", "{...}"); }

  std::optional<milliseconds> timeout() {
    constexpr safe_text::literal form = "1 ... 600000";
    auto ms = find<double>("timeoutMs", form);
    if (ms && expect(*ms >= 1 && *ms <= longest_timeout_ms, "timeoutMs", form))
      return milliseconds{static_cast<int64_t>(*ms)};
    return std::nullopt;
  }

  std::optional<workbench::layer> layer() {
    auto name = text("layer");
    if (name && expect(name == "profile" || name == "home", "layer", R"("profile" | "home")"))
      return name == "home" ? layer::home : layer::profile;
    return std::nullopt;
  }

  bool expect(bool holds, const std::string& key, safe_text::literal form) {
    if (!holds && !fault_)
      fault_ = {"api-field-invalid", {{"field", safe_text::label(key)}, {"form", safe_text{form}}}};
    return holds;
  }

  /// A member that nothing read is a fault too: a misspelt one must not change what is written.
  std::optional<notice> fault() const {
    for (const auto& item : object_.items())
      if (std::ranges::count(known_, item.key()) == 0)
        return not_one_of({"unknown-word"}, item.key(), known_);
    return fault_;
  }

private:
  const json& object_;
  texts known_;
  std::optional<notice> fault_;
};

server_edit::variables read_variables(fields& from, const std::string& key,
                                      const std::string& unset) {
  server_edit::variables read{.unset = from.list(unset)};
  for (auto& pair : from.mapping<std::string>(key, R"({"NAME": "..."})"))
    read.set.emplace_back(pair);
  constexpr safe_text::literal form = R"({"NAME": {"variable": "...", "prefix": "..."}})";
  for (auto& [name, source] : from.mapping<environment>(key + "From", form))
    if (from.expect(source.contains("variable"), key + "From", form))
      read.forward.push_back({name, source["prefix"], source["variable"]});
  return read;
}

server_edit read_edit(fields& from) {
  server_edit edit{from.list("command"), from.text("cwd"), from.text("url"),
                   read_variables(from, "env", "unsetEnv"),
                   read_variables(from, "headers", "unsetHeaders")};
  for (auto& pair : from.mapping<json>("set", "{...}"))
    edit.keys.emplace_back(pair);
  return edit;
}

request writing(fields& from, config_change change, bool test = false) {
  return write_request{secret{std::move(change)}, from.layer(), !from.text("approval"), test};
}

request browsing(fields& from, browse_kind kind, std::string subject = {}) {
  return browse_request{
      from.needed("server"), {kind, std::move(subject), from.arguments()}, from.timeout()};
}

request read_resources(fields& from) {
  auto action = from.text("action").value_or("list");
  if (action == "read")
    return browsing(from, browse_kind::read_resource, from.needed("uri"));
  from.expect(action == "list" || action == "templates", "action",
              R"("list" | "templates" | "read")");
  return browsing(from, action == "list" ? browse_kind::resources : browse_kind::templates);
}

request read_prompts(fields& from) {
  auto action = from.text("action").value_or("list");
  if (action == "get")
    return browsing(from, browse_kind::get_prompt, from.needed("name"));
  from.expect(action == "list", "action", R"("list" | "get")");
  return browsing(from, browse_kind::prompts);
}

request read_status(fields& from) {
  return status_request{from.text("server")};
}

template <report_kind Kind>
request read_report(fields& /*from*/) {
  return report_request{Kind};
}

struct verb {
  std::string_view name;
  bool is_action;
  request (*read)(fields& from);
};

// Lint and every preview are actions, since they run the `!!js` expressions.
constexpr verb verbs[] = {
    {"status", false, read_status},
    {"tools", false, read_status},
    {"history", false, read_report<report_kind::history>},
    {"export", false, read_report<report_kind::exported>},
    {"catalog", false, read_report<report_kind::catalog>},
    {"lint", true, read_report<report_kind::lint>},
    {"health", true,
     [](fields& from) -> request { return health_request{from.list("servers"), from.timeout()}; }},
    {"call", true,
     [](fields& from) -> request {
       return call_request{from.needed("server"), from.needed("tool"), from.arguments(),
                           from.timeout()};
     }},
    {"ack", true, [](fields& from) -> request { return ack_request{from.needed("server")}; }},
    {"resources", true, read_resources},
    {"prompts", true, read_prompts},
    {"add", true,
     [](fields& from) {
       add_server change{from.needed("server"), read_edit(from), from.text("catalog").value_or("")};
       return writing(from, std::move(change), from.flag("test"));
     }},
    {"edit", true,
     [](fields& from) {
       edit_server change{from.needed("server"), read_edit(from)};
       return writing(from, std::move(change), from.flag("test"));
     }},
    {"enable", true,
     [](fields& from) { return writing(from, switch_server{from.needed("server"), true}); }},
    {"disable", true,
     [](fields& from) { return writing(from, switch_server{from.needed("server"), false}); }},
    {"undo", true, [](fields& from) { return writing(from, undo_write{}); }},
    {"repair", true, [](fields& from) { return writing(from, repair_profile{}); }},
    {"import", true,
     [](fields& from) -> request {
       auto text = from.text("text");
       return text ? writing(from, import_servers{*std::move(text)})
                   : report_request{report_kind::client_configs};
     }},
    {"fix", true,
     [](fields& from) -> request {
       return fix_request{from.needed("server"), from.layer(), !from.text("approval")};
     }},
};

/// It covers the request too, since a preview masks the secrets that would be written.
std::string approval_of(const std::string& request_digest, const write_preview& preview) {
  auto shown = to_document(write_reply{preview}, language::en);
  return sha256_hex(request_digest + dump_json(shown) + preview.new_origin.str());
}

json keys_of(const std::vector<std::shared_ptr<const server_view>>& servers) {
  auto keys = json::array();
  for (const auto& server : servers)
    keys.push_back(safe_text::label(server->state.row.key));
  return keys;
}

/// Masked before it is cut, since half a secret is no longer recognised.
template <class Reply, class Render>
json result_document(Reply answered, const settings& options, Render render) {
  auto& answer = answered.answer;
  auto result = answer.redact.mask_values(answer.result.expose());
  auto limit = options.trial_max_result_chars;
  auto dumped = dump_json(result);
  auto is_cut = prefix_bytes(dumped, limit) < dumped.size();
  // Masked again, since dropping an escape sequence can join the halves of a secret.
  auto shown = printable(render(text_writer{options.output_language}, result));
  auto text = answer.redact.mask_values(shown).template get<std::string>();
  answer.result = secret<json>{is_cut ? json() : std::move(result)};
  auto document = to_document(reply{std::move(answered)}, options.output_language);
  auto length = prefix_bytes(text, limit);
  document["cutAt"] = is_cut || length < text.size() ? json(limit) : json();
  document["text"] = text.substr(0, length);
  return document;
}

} // namespace

outcome<api_call> parse_api_call(std::string_view body) {
  auto parsed = parse_json(body);
  if (!parsed)
    return parsed.error();
  if (!member(*parsed, "verb").is_string())
    return notice{"api-verb-missing"};
  fields from{*parsed};
  auto name = from.needed("verb");
  const auto* found = std::ranges::find(verbs, name, &verb::name);
  if (found == std::end(verbs)) {
    texts known;
    for (const auto& other : verbs)
      known.emplace_back(other.name);
    return not_one_of({"unknown-word"}, name, known);
  }
  api_call call{.asked = found->read(from), .is_action = found->is_action};
  if (name == "tools")
    call.tool_search = from.text("search").value_or("");
  if (auto fault = from.fault())
    return *fault;
  call.approval = string_member(*parsed, "approval");
  parsed->erase("approval");
  call.digest = sha256_hex(dump_json(*parsed));
  return call;
}

request_context context_of(const api_call& call, std::stop_token stop) {
  auto approve = [digest = call.digest, approval = call.approval](const write_preview& preview,
                                                                  const completion<done>& decide) {
    if (approval == approval_of(digest, preview))
      decide(done{});
    else
      decide(notice{"api-approval-outdated"});
  };
  return {.stop = std::move(stop), .approve = approve};
}

json api_document(const api_call& call, const reply& answered, const settings& options) {
  auto lang = options.output_language;
  if (const auto* called = std::get_if<call_reply>(&answered)) {
    auto document = result_document(*called, options, call_result_text);
    document["isError"] = called->is_error;
    return document;
  }
  if (const auto* browsed = std::get_if<browse_reply>(&answered))
    return result_document(*browsed, options, [&](const text_writer& out, const json& result) {
      return browse_result_text(out, browsed->kind, result);
    });
  const auto* status = std::get_if<status_reply>(&answered);
  if (status != nullptr && call.tool_search)
    return to_document(reply{choose_tools(*status, *call.tool_search)}, lang);
  auto document = to_document(answered, lang);
  if (status != nullptr) {
    document["keys"] = keys_of(status->servers);
    document["now"] = epoch_ms();
  }
  if (const auto* written = std::get_if<write_reply>(&answered)) {
    const auto& [preview, result] = *written;
    document["newOrigin"] = preview.new_origin.empty() ? json() : json(preview.new_origin);
    if (result.state == write_state::previewed || result.cause == notice{"api-approval-outdated"})
      document["approval"] = approval_of(call.digest, preview);
  }
  return document;
}

json update_document(const status_update& update, language lang) {
  json document{{"seq", update.happened->seq}, {"at", update.happened->at}};
  document["keys"] = keys_of(update.changed);
  document["servers"] = json::array();
  for (const auto& server : update.changed)
    document["servers"].push_back(to_document(*server, lang));
  document["removed"] = json::array();
  for (const auto& key : update.removed_keys)
    document["removed"].push_back(safe_text::label(key));
  if (const auto* config = std::get_if<rows_changed>(&update.happened->body)) {
    lint_findings all{config->problems};
    for (const auto& row : config->rows)
      std::ranges::copy(row.problems, std::back_inserter(all.problems));
    document.update(to_document(reply{report_reply{std::move(all)}}, lang));
  }
  return document;
}

} // namespace workbench
