#include "godot/scene_edits.hpp"

#include "common/code.hpp"

#include <set>

namespace fulcrum::formats::godot {
namespace {

void put(Properties& properties, std::string_view key, std::string text) {
    const auto found = std::ranges::find(properties, key, &Properties::value_type::first);
    if (found == properties.end()) {
        properties.emplace_back(key, std::move(text));
    } else {
        found->second = std::move(text);
    }
}

std::string listed(std::span<const Vec2> values, const Variant& old) {
    const std::vector<Variant> before = old.items();
    std::vector<std::string> numbers;
    for (const Vec2 value : values) {
        for (const double number : {value.x, value.y}) {
            const std::size_t i = numbers.size();
            const bool kept = i < before.size() && readsTheSame(before[i].number(), number);
            numbers.push_back(kept ? std::string(before[i].source) : roundedText(number));
        }
    }
    return joined(numbers);
}

/// Each on a line of its own, after a line break.
std::string linesOf(const Properties& properties, std::string_view newline) {
    std::string lines;
    for (const auto& [key, text] : properties) {
        lines += fmt::format("{}{} = {}", newline, key, text);
    }
    return lines;
}

/// The end of the line on which a span ends, so that a comment stays with its value.
std::size_t lineEndAfter(const TextEdits& edits, std::string_view span) {
    const std::size_t end = edits.offsetOf(span) + span.size();
    return std::min(edits.text().find_first_of("\r\n", end), edits.text().size());
}

void editSection(TextEdits& edits, const Section& section, const Properties& properties) {
    // Godot saves a node's script and metadata last.
    std::size_t last = std::string_view::npos;
    for (const Variant& each : section.properties) {
        if (each.key == "script" || each.key == "__meta__" || each.key.starts_with("metadata/")) {
            last = std::min(last, edits.offsetOf(each.key));
        }
    }
    const bool beforeLast = last != std::string_view::npos && edits.text()[last - 1] == '\n';
    for (const auto& [key, text] : properties) {
        if (const Variant old = section[key]; !old.source.empty()) {
            edits.replace(old.source, text);
        } else if (beforeLast) {
            edits.insert(last, fmt::format("{} = {}{}", key, text, edits.newline()));
        } else {
            edits.insert(lineEndAfter(edits, section.source),
                         linesOf({{key, text}}, edits.newline()));
        }
    }
}

/// How often each of a file's own resources is named, in lists and dictionaries too.
std::map<const Section*, std::size_t> usesIn(const Document& scene) {
    constexpr std::string_view mark = "SubResource(";
    const std::string_view text = scene.text();
    std::map<std::string_view, std::size_t> spellings;
    for (std::size_t at = text.find(mark); at != std::string_view::npos;
         at = text.find(mark, at + 1)) {
        const std::string_view ahead = text.substr(at, 200);
        ++spellings[ahead.substr(0, ahead.find(')') + 1)];
    }
    std::map<const Section*, std::size_t> uses;
    for (const auto& [spelling, count] : spellings) {
        try {
            uses[scene.referent({&scene, {}, spelling})] += count;
        } catch (const Error&) {
            continue; // it was part of a string
        }
    }
    return uses;
}

/// Less what names another resource, since ids belong to their file.
Properties copyOf(const Section& resource, const Document& into) {
    std::vector<Variant> values = resource.properties;
    std::ranges::stable_sort(values, {}, [](const Variant& each) { return each.key.data(); });
    Properties copy;
    for (const Variant& each : values) {
        if (each.document == &into || each.source.find("Resource(") == std::string_view::npos) {
            copy.emplace_back(each.key, each.source);
        }
    }
    return copy;
}

} // namespace

bool readsTheSame(double a, double b) { return std::abs(a - b) <= 1e-9 + 5e-8 * std::abs(a); }

std::string Style::real(double value) {
    const std::string text = roundedText(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string Style::call(std::string_view name, std::string_view arguments) const {
    return fmt::format("{0}({1}{2}{1})", name, version == 3 ? " " : "", arguments);
}

std::string Style::vector(Vec2 value, const Variant& old) const {
    return call("Vector2", listed({&value, 1}, old));
}

std::string Style::points(std::span<const Vec2> values, const Variant& old) const {
    return call(version == 3 ? "PoolVector2Array" : "PackedVector2Array", listed(values, old));
}

void SceneEdits::set(const Node& node, std::string_view key, std::string text) {
    if (node[key].source != text) {
        put(nodes_[node.index], key, std::move(text));
    }
}

void SceneEdits::setReal(const Node& node, std::string_view key, double value, double usual) {
    if (!readsTheSame(node[key].number(usual), value)) {
        set(node, key, Style::real(value));
    }
}

void SceneEdits::setWhole(const Node& node, std::string_view key, std::int64_t value,
                          std::int64_t usual) {
    if (node[key].whole(usual) != value) {
        set(node, key, std::to_string(value));
    }
}

void SceneEdits::setFlag(const Node& node, std::string_view key, bool value, bool usual) {
    if (node[key].flag(usual) != value) {
        set(node, key, Style::flag(value));
    }
}

void SceneEdits::setVector(const Node& node, std::string_view key, Vec2 value) {
    const Vec2 old = node[key].vector();
    if (!readsTheSame(old.x, value.x) || !readsTheSame(old.y, value.y)) {
        set(node, key, style_.vector(value, node[key]));
    }
}

void SceneEdits::place(const Node& node, const Affine& local, double turn) {
    if (!isFinite(local.origin) || !isFinite(local.x)) {
        return; // under a scale of 0, nothing can be moved
    }
    setVector(node, "position", local.origin);
    setReal(node, "rotation",
            node["rotation"].number() + nearestTurn(angleFrom(node.local.x, local.x), turn));
}

void SceneEdits::alter(const Node& node, std::string_view key, std::string_view type,
                       const Properties& changes) {
    Alteration& alteration = alterations_[{node.index, std::string(key)}];
    alteration.type = type;
    for (const auto& [name, text] : changes) {
        put(alteration.changes, name, text);
    }
}

/// As the file writes an id. Godot 3's are numbers.
std::string SceneEdits::freshId(std::string_view type) {
    const Document& scene = *level_->scene;
    while (true) {
        ++lastId_;
        std::string id = style_.version == 3 ? std::to_string(lastId_)
                                             : fmt::format("\"{}_t{:04}\"", type, lastId_);
        if (scene.referent({&scene, {}, style_.call("SubResource", id)}) == nullptr) {
            return id;
        }
    }
}

void SceneEdits::applyAlterations(TextEdits& edits) {
    struct Users {
        const Section* resource = nullptr;
        const Alteration* alteration = nullptr;
        std::vector<std::pair<const Node*, std::string_view>> properties{};
    };
    // Nodes that change one resource in one way go on sharing.
    std::vector<Users> groups;
    std::map<std::tuple<const Section*, std::string, Properties>, std::size_t> places;
    for (const auto& [property, alteration] : alterations_) {
        const Node* node = level_->tree.nodes()[property.first];
        const Resource old = level_->project.resource((*node)[property.second]);
        const Section* base = old.type == alteration.type ? old.section : nullptr;
        const auto [place, fresh] =
            places.try_emplace({base, alteration.type, alteration.changes}, groups.size());
        if (fresh) {
            groups.push_back({base, &alteration});
        }
        groups[place->second].properties.emplace_back(node, property.second);
    }
    const Document& scene = *level_->scene;
    std::map<const Section*, std::size_t> uses = usesIn(scene);
    for (const auto& [resource, alteration, properties] : groups) {
        if (resource != nullptr && uses[resource] == properties.size()) {
            editSection(edits, *resource, alteration->changes);
            continue;
        }
        Properties values = resource != nullptr ? copyOf(*resource, scene) : Properties{};
        for (const auto& [key, text] : alteration->changes) {
            put(values, key, text);
        }
        const std::string id = freshId(alteration->type);
        edits.insert(edits.offsetOf(scene.section("node").source),
                     fmt::format("[sub_resource type=\"{0}\" id={1}]{2}{3}{3}", alteration->type,
                                 id, linesOf(values, edits.newline()), edits.newline()));
        for (const auto& [node, key] : properties) {
            // Not set(), since the same id in an instanced file is another resource.
            put(nodes_[node->index], key, style_.call("SubResource", id));
        }
        uses[resource] -= uses[resource] > 0 ? properties.size() : 0;
    }
}

/// Gives an entry to each changed node that has none in this file.
void SceneEdits::applyOverrides(TextEdits& edits) const {
    const Document& scene = *level_->scene;
    const std::string_view newline = edits.newline();
    std::set<std::string> editable;
    const Section* last = &scene.section("node");
    for (const Section& section : scene.sections()) {
        if (section.tag == "editable") {
            editable.insert(section.attribute("path").text());
        }
        last = section.tag == "node" || section.tag == "connection" || section.tag == "editable"
                   ? &section
                   : last;
    }
    std::string marks;
    for (const auto& [index, properties] : nodes_) {
        const Node& node = *level_->tree.nodes()[index];
        if (node.own != nullptr) {
            continue;
        }
        const Section* after = nullptr;
        for (const Node* above = node.parent; above != nullptr; above = above->parent) {
            after = after != nullptr ? after : above->own;
            // Godot's editor drops the overrides of an instance that is not marked so.
            if (above->instanced && editable.insert(above->path()).second) {
                marks += fmt::format("{}[editable path={}]", newline, jsonString(above->path()));
            }
        }
        edits.insert(lineEndAfter(edits, after->source),
                     fmt::format("{0}{0}[node name={1} parent={2}]{3}", newline,
                                 jsonString(node.name), jsonString(node.parent->path()),
                                 linesOf(properties, newline)));
    }
    if (!marks.empty()) {
        edits.insert(lineEndAfter(edits, last->source),
                     std::string(last->tag == "editable" ? "" : newline) + marks);
    }
}

std::string SceneEdits::applied() {
    TextEdits edits(level_->scene->text());
    applyAlterations(edits);
    for (const auto& [index, properties] : nodes_) {
        if (const Section* own = level_->tree.nodes()[index]->own) {
            editSection(edits, *own, properties);
        }
    }
    applyOverrides(edits);
    return edits.applied();
}

} // namespace fulcrum::formats::godot
