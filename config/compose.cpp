#include "config/compose.hpp"

#include "config/javascript.hpp"

#include <unordered_map>

namespace workbench {

namespace {

/// The number 1 and the text "1" are different ids.
std::string index_key(const json& id) {
  return id.is_string() ? id.get<std::string>() : '\0' + dump_json(id);
}

written_value item_of(const written_value& list, size_t index) {
  return {&(*list.value)[index], &list.place->of_item(index), list.layer};
}

written_value member_of(const written_value& mapping, std::string_view key) {
  return {&member(*mapping.value, key), &mapping.place->of_member(key), mapping.layer};
}

class composer {
public:
  explicit composer(bool knows_all_ids) : knows_all_ids_{knows_all_ids} {}

  void apply(const patch_layer& layer) {
    if (!layer.document) {
      has_lost_layer_ = has_lost_layer_ || !layer.problems.empty();
      return;
    }
    written_value patches{&layer.document->value, &layer.document->place, &layer};
    for (size_t index = 0; index < patches.value->size(); ++index)
      apply(item_of(patches, index));
  }

  composition take() { return std::move(result_); }

private:
  void report(const written_value& at, severity level, notice cause) {
    result_.problems.push_back({std::move(cause), level, at.where()});
  }

  void skip(const written_value& patch, const char* code) {
    report(patch, severity::warning, {code, {{"id", shown_name(member(*patch.value, "id"))}}});
  }

  void apply(const written_value& patch) {
    const auto& item = *patch.value;
    if (!item.is_object())
      report(patch, severity::error, {"patch-not-a-mapping"});
    else if (is_truthy(member(item, "insert")))
      insert(patch);
    else if (is_truthy(member(item, "id")))
      override_fields(patch);
    else if (item.contains("insert"))
      skip(patch, "patch-insert-empty");
    else
      skip(patch, item.contains("name") ? "patch-outside-insert" : "patch-without-id");
  }

  loader_entry* find_target(const written_value& patch) {
    const auto& item = *patch.value;
    if (auto found = by_id_.find(index_key(member(item, "id"))); found != by_id_.end())
      return found->second;
    // The row may well be in a file that we could not read.
    if (has_lost_layer_)
      return nullptr;
    if (string_member(item, "name") == client_plugin && item.contains("config"))
      skip(patch, "patch-outside-insert");
    else if (knows_all_ids_)
      skip(patch, "patch-unknown-id");
    return nullptr;
  }

  void insert(const written_value& patch) {
    auto* siblings = &result_.roots;
    if (is_truthy(member(*patch.value, "id"))) {
      auto* group = find_target(patch);
      if (group == nullptr)
        return;
      if (!is_truthy((*group)["group"]))
        return skip(patch, "patch-not-a-group");
      static const json no_rows = json::array();
      if (!(*group)["config"].is_array())
        group->fields["config"] = {{&no_rows, patch.place, patch.layer}, patch.place};
      siblings = &group->children;
    }
    auto rows = member_of(patch, "insert");
    if (!rows.value->is_array())
      return report(rows, severity::error, {"patch-insert-not-a-list"});
    for (const auto& key : patch.place->children)
      if (key.key != "insert" && key.key != "id")
        report({nullptr, &key, patch.layer}, severity::warning,
               {"patch-key-ignored", {{"key", shown_name(key.key)}}});
    for (size_t index = 0; index < rows.value->size(); ++index)
      add_to_index(*siblings->emplace_back(create(item_of(rows, index))));
  }

  void override_fields(const written_value& patch) {
    auto* target = find_target(patch);
    if (target == nullptr)
      return;
    const auto& name = member(*patch.value, "name");
    if (is_truthy(name) && name != (*target)["name"])
      return report(patch, severity::warning,
                    {"patch-name-differs",
                     {{"id", shown_name((*target)["id"])},
                      {"name", shown_name(name)},
                      {"actual", shown_name((*target)["name"])}}});
    set_fields(*target, patch, {"id", "name", "insert"});
  }

  loader_entry* create(const written_value& row) {
    auto& created = result_.entries.emplace_back(row);
    if (row.value->is_object())
      set_fields(created, row, {});
    return &created;
  }

  void set_fields(loader_entry& target, const written_value& source,
                  std::initializer_list<std::string_view> left_out) {
    auto set = [&](std::string_view key, const json& value, const yaml_place& place) {
      if (std::ranges::find(left_out, key) != left_out.end())
        return;
      const auto& field = target.fields[key] = {{&value, &place, source.layer}, source.place};
      if (key != "config")
        return;
      target.children.clear();
      for (size_t index = 0; value.is_array() && index < value.size(); ++index)
        target.children.push_back(create(item_of(field, index)));
    };
    for (const auto& place : source.place->children)
      set(place.key, member(*source.value, place.key), place);
    // An alias has no places inside it.
    if (source.place->children.empty())
      for (const auto& [key, value] : source.value->get_ref<const json::object_t&>())
        set(key, value, *source.place);
  }

  /// Only inserts get here: rows that come with an override of `config` cannot be patched.
  void add_to_index(loader_entry& added) {
    if (is_truthy(added["id"])) {
      if (auto* former = std::exchange(by_id_[index_key(added["id"])], &added))
        former->is_reachable = false;
      added.is_reachable = true;
    }
    if (is_truthy(added["group"]))
      for (auto* child : added.children)
        add_to_index(*child);
  }

  composition result_;
  std::unordered_map<std::string, loader_entry*> by_id_;
  bool knows_all_ids_;
  bool has_lost_layer_ = false;
};

} // namespace

const entry_field* loader_entry::find(std::string_view key) const {
  auto found = fields.find(key);
  return found == fields.end() ? nullptr : &found->second;
}

const json& loader_entry::operator[](std::string_view key) const {
  static const json absent;
  const auto* field = find(key);
  return field == nullptr ? absent : *field->value;
}

composition compose(const layer_stack& stack) {
  composer patches{stack.has_all_bundles};
  for (const auto& layer : stack.layers)
    patches.apply(layer);
  return patches.take();
}

safe_text shown_name(const json& name) {
  return redactor{}(to_js_string(name)).one_line().head(80);
}

} // namespace workbench
