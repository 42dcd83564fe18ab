#include "actors/writer/repair.hpp"

#include "actors/writer/diff.hpp"
#include "actors/writer/fragment.hpp"
#include "actors/writer/history.hpp"
#include "actors/writer/repair_text.hpp"
#include "actors/writer/splice.hpp"
#include "config/compose.hpp"
#include "config/javascript.hpp"
#include "config/lint.hpp"
#include "config/server_check.hpp"

#include <re2/re2.h>

#include <ranges>

namespace workbench {

namespace {

/// Mending one fault can show the next, such as the name that two rows with one id also share.
constexpr int max_rounds = 12;

/// A problem that stops the boot, and its row if it is a server's.
struct fault_found {
  config_problem problem;
  std::optional<server_row> row;
};

outcome<std::vector<fault_found>> find_faults(const layer_stack& stack,
                                              const write_setting& setting) {
  auto composed = compose_profile(stack);
  std::vector<fault_found> faults;
  for (const auto& problem : composed.problems)
    if (problem.severity == severity::error)
      faults.push_back({problem});
  // Until every layer can be read, what the rows seem to be means nothing.
  if (std::ranges::any_of(stack.layers, [](auto& one) { return !one.document && !one.problems.empty(); }))
    return faults;
  auto book = evaluate_profile(std::move(composed), {}, setting.evaluate);
  if (!book)
    return book.error();
  auto problems = row_problems(*book);
  for (size_t index = 0; index < problems.size(); ++index)
    for (auto& problem : problems[index])
      if (problem.severity == severity::error)
        faults.push_back({std::move(problem), book->entries()[index].row});
  return faults;
}

/// The servers that a text names, whether or not it can be parsed.
std::set<std::string> names_in(std::string_view text) {
  static const RE2 name{R"re((?m)^[^#\n]*?serverName["']?\s*:\s*["']?([\w-]{1,32}))re", RE2::Latin1};
  std::set<std::string> names;
  re2::StringPiece rest{text.data(), text.size()};
  for (std::string found; RE2::FindAndConsume(&rest, name, &found);)
    names.insert(found);
  return names;
}

/// One round of mending one readable layer.
class layer_mender {
public:
  layer_mender(const layer_stack& stack, const patch_layer& layer, std::vector<notice>& notes)
      : layer_{layer}, text_{layer.text ? layer.text->expose() : ""}, composed_{compose(stack)},
        notes_{notes} {
    for (const auto& entry : composed_.entries) {
      ids_.insert(to_js_string(entry["id"]));
      entries_[entry.inserted.where().place()].push_back(&entry);
    }
  }

  /// `defaulted` holds the expressions that have been given a default in an earlier round.
  std::optional<patch_layer> mend(const std::vector<fault_found>& faults,
                                  std::set<std::string>& defaulted) {
    // Ids come first and alone, since every other step finds its row by its id.
    auto is_id = [](const fault_found& one) { return one.problem.cause.code == "duplicate-id"; };
    auto ids_only = std::ranges::any_of(faults, is_id);
    for (const auto& found : faults) {
      if (is_id(found))
        rename(found);
      else if (!ids_only)
        mend_one(found, defaulted);
    }
    for (auto& [id, config] : configs_)
      if (needs_override_[id])
        patches_.push_back({{"id", id}, {"name", client_plugin}, {"config", std::move(config)}});
    if (edits_.empty() && patches_.empty())
      return std::nullopt;
    auto edited = edits_.empty() ? layer_ : parse_layer(layer_.file, layer_.where.layer, with_edits(text_, edits_));
    if (patches_.empty())
      return edited;
    auto appended = append_patches(edited, patches_);
    return appended ? std::optional{*appended} : std::nullopt;
  }

private:
  /// In a file on one line, several entries share a place; the last that fits is the later one.
  const loader_entry* entry_of(const fault_found& found) const {
    auto at = entries_.find((found.row ? *found.row->declared_at : found.problem.where).place());
    if (at == entries_.end())
      return nullptr;
    const loader_entry* last = nullptr;
    for (const auto* entry : at->second)
      if (found.row ? is_same_value((*entry)["config"], found.row->config.expose())
                    : at->second.size() == 1)
        last = entry;
    return last;
  }

  void note(const char* code, const fault_found& found, std::map<std::string, safe_text> args = {}) {
    auto& step = notes_.emplace_back(wrap(code, found.problem));
    step.args.merge(args);
  }

  /// dsh refuses a repeated id even on a disabled row, so the later row gets its own.
  void rename(const fault_found& found) {
    const auto* entry = entry_of(found);
    if (entry == nullptr || entry->inserted.layer->file != layer_.file)
      return;
    auto id = to_js_string((*entry)["id"]);
    auto suffix = std::string{"-2"};
    for (int number = 3; !ids_.insert(id + suffix).second; ++number)
      suffix = '-' + std::to_string(number);
    auto edit = extend_id(text_, entry->inserted.place->of_member("id"), id, suffix);
    if (!edit)
      return;
    edits_.push_back(*edit);
    // The overrides that reached this row must go on reaching it.
    for (const auto& patch : patches_after(*entry, id))
      if (auto follows = extend_id(text_, patch->of_member("id"), id, suffix))
        edits_.push_back(*follows);
    if (!found.row && !is_truthy((*entry)["group"]))
      patches_.push_back({{"id", id + suffix}, {"disabled", true}});
    note("repair-renamed", found, {{"id", shown_name(id + suffix)}});
  }

  std::vector<const yaml_place*> patches_after(const loader_entry& entry, const std::string& id) const {
    auto from = entry.inserted.place->offset;
    auto until = text_.size();
    for (const auto& other : composed_.entries)
      if (other.inserted.layer == entry.inserted.layer && other.inserted.place->offset > from &&
          other["id"] == entry["id"])
        until = std::min(until, other.inserted.place->offset);
    std::vector<const yaml_place*> places;
    const auto& document = *layer_.document;
    for (size_t index = 0; index < document.value.size(); ++index)
      if (const auto& place = document.place.of_item(index);
          place.offset > from && place.offset < until &&
          to_js_string(member(document.value[index], "id")) == id)
        places.push_back(&place);
    return places;
  }

  void mend_one(const fault_found& found, std::set<std::string>& defaulted) {
    static const std::set<std::string_view> no_rows{"patch-not-a-mapping", "row-not-a-mapping",
                                                    "patch-insert-not-a-list"};
    const auto& [cause, severity, where, in_this_shell] = found.problem;
    if (no_rows.contains(cause.code)) {
      if (where.file != layer_.where.file || layer_.document->place.is_flow)
        return;
      std::ranges::move(comment_block(text_, where.line), std::back_inserter(edits_));
      return note("repair-commented", found);
    }
    const auto* entry = entry_of(found);
    if (entry == nullptr)
      return;
    if (cause.code == "expression-unset" &&
        defaulted.insert(found.row->key + '\n' + cause.args.at("key").str()).second)
      give_default(found, *entry);
    else
      disable(found, *entry);
  }

  /// A fault is mended in the layer that has the last word, since the home's is in every profile.
  bool is_mended_here(layer last_word) const {
    return std::max(last_word, layer::profile) == layer_.where.layer;
  }

  /// The variable may well be set where dsh runs, so the row stays enabled.
  void give_default(const fault_found& found, const loader_entry& entry) {
    const auto& config = *entry.find("config");
    if (!is_mended_here(config.where().layer))
      return;
    for_each_expression(*config.value, *config.place, {}, [&](const auto& path, const json& value, const yaml_place& place) {
      if (shown_path(path) != found.problem.cause.args.at("key"))
        return;
      auto source = string_member(value, expression_key);
      auto edits = config.layer->file == layer_.file ? default_in_place(text_, place, source)
                                                     : std::vector<text_edit>{};
      auto& restated = configs_.try_emplace(found.row->entry_id, *config.value).first->second;
      auto pointer = json::json_pointer{};
      for (const auto& key : path)
        pointer /= key;
      restated[pointer][expression_key] = with_default(source);
      needs_override_[found.row->entry_id] |= edits.empty();
      std::ranges::move(edits, std::back_inserter(edits_));
      note("repair-defaulted", found);
    });
  }

  void for_each_expression(const json& value, const yaml_place& place, std::vector<std::string> path,
                           const auto& visit) {
    if (is_expression(value))
      return visit(path, value, place);
    size_t index = 0;
    path.emplace_back();
    for (const auto& item : value.items()) {
      path.back() = item.key();
      if (value.is_structured())
        for_each_expression(item.value(), value.is_array() ? place.of_item(index++) : place.of_member(item.key()), path, visit);
    }
  }

  void disable(const fault_found& found, const loader_entry& entry) {
    if (!disabled_.insert(&entry).second)
      return;
    const auto* switched = entry.find("disabled");
    auto last_word = (switched != nullptr ? switched->where() : entry.inserted.where()).layer;
    auto in_place = entry.inserted.layer->file == layer_.file && switched == nullptr
                        ? disable_in_place(text_, *entry.inserted.place)
                        : std::nullopt;
    if (is_truthy(entry["id"]) && is_mended_here(last_word) && !is_truthy(entry["group"]))
      patches_.push_back({{"id", entry["id"]}, {"disabled", true}});
    else if (in_place)
      edits_.push_back(*in_place);
    else
      return;
    note("repair-disabled", found);
  }

  const patch_layer& layer_;
  std::string text_;
  composition composed_;
  std::vector<notice>& notes_;
  std::set<std::string> ids_;
  std::map<safe_text, std::vector<const loader_entry*>> entries_;
  std::set<const loader_entry*> disabled_;
  std::vector<text_edit> edits_;
  json patches_ = json::array();
  /// By row id: its config with the defaults, and whether one of them could not be put in place.
  std::map<std::string, json> configs_;
  std::map<std::string, bool> needs_override_;
};

/// For YAML past mending: the newest backup that is a list.
std::optional<patch_layer> from_backup(const patch_layer& layer, const config_problem& problem,
                                       std::vector<notice>& notes) {
  for (const auto& backup : backups_of(layer.file) | std::views::reverse) {
    auto content = read_file(backup);
    if (!content || !*content)
      continue;
    const auto& text = (*content)->expose();
    auto restored = parse_layer(layer.file, layer.where.layer, with_lost_lines(text, layer.text->expose()));
    if (!restored.document)
      continue;
    notes.push_back(wrap("repair-restored", problem));
    notes.back().args["backup"] = safe_text::label(backup.filename().native());
    std::vector<std::string> lacking;
    std::ranges::set_difference(names_in(layer.text->expose()), names_in(text), std::back_inserter(lacking));
    if (!lacking.empty())
      notes.push_back({"repair-lacks", {{"names", safe_text::label(fmt::format("{}", fmt::join(lacking, ", ")))}}});
    return restored;
  }
  return std::nullopt;
}

std::optional<patch_layer> make_readable(const patch_layer& layer, std::vector<notice>& notes) {
  if (!layer.text)
    return std::nullopt;
  const auto& problem = layer.problems.front();
  auto mended = mend_markers(layer);
  if (!mended)
    return from_backup(layer, problem, notes);
  notes.push_back(wrap(problem.cause.code == "yaml-empty" ? "repair-filled" : "repair-commented", problem));
  return mended;
}

outcome<repaired_file> repair_layer(layer_stack stack, size_t position,
                                    std::vector<fault_found> faults, const write_setting& setting) {
  auto& layer = stack.layers[position];
  repaired_file result{layer, layer};
  std::set<std::string> defaulted;
  for (int round = 0; round < max_rounds && !faults.empty(); ++round) {
    auto mended = !layer.document && !layer.problems.empty()
                      ? make_readable(layer, result.notes)
                      : layer_mender{stack, layer, result.notes}.mend(faults, defaulted);
    if (!mended)
      break;
    layer = *std::move(mended);
    auto left = find_faults(stack, setting);
    if (!left)
      return left.error();
    faults = *std::move(left);
  }
  if (!layer.document)
    return repaired_file{result.before, result.before};
  result.after = layer;
  result.leaves_more = !faults.empty();
  // Configs that no row has any more still stand in the file, so all of it counts.
  auto redact = setting.redact.with(values_in_patches(layer.document->value));
  auto mask = [&](std::string_view line) {
    return result.before.document ? redact(line) : mask_unknown_line(line, redact);
  };
  result.diff = line_diff(result.before.text ? result.before.text->expose() : "", layer.text->expose(), mask);
  return result;
}

outcome<repaired_file> repair_env_file(const std::vector<fault_found>& faults,
                                       const write_setting& setting) {
  const auto& where = faults.front().problem.where;
  auto files = env_files(setting.location);
  auto file = std::ranges::find(files, where.file, [](auto& one) { return one.where.file; });
  if (file == files.end() || !file->text)
    return wrap("repair-by-hand", faults.front().problem);
  const auto& text = file->text->expose();
  repaired_file result{*file, *file};
  std::vector<text_edit> edits;
  for (const auto& [problem, row] : faults) {
    if (problem.where.file != where.file)
      continue;
    edits.push_back(comment_line(text, problem.where.line));
    result.notes.push_back(wrap("repair-commented", problem));
  }
  result.leaves_more = edits.size() < faults.size();
  result.after.text = secret{with_edits(text, std::move(edits))};
  result.diff = line_diff(text, result.after.text->expose(),
                          [&](auto line) { return mask_unknown_line(line, setting.redact); });
  return result;
}

} // namespace

outcome<repaired_file> repair(const layer_stack& stack, const write_setting& setting) {
  auto faults = find_faults(stack, setting);
  if (!faults)
    return faults.error();
  if (faults->empty())
    return repaired_file{};
  if (faults->front().problem.cause.code == "env-launch-only")
    return repair_env_file(*faults, setting);
  for (size_t position = 0; position < stack.layers.size(); ++position) {
    if (!is_users(stack.layers[position]))
      continue;
    auto repaired = repair_layer(stack, position, *faults, setting);
    if (!repaired || !repaired->diff.empty())
      return repaired;
  }
  return wrap("repair-by-hand", faults->front().problem);
}

} // namespace workbench
