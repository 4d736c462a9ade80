// Writes a tuned world into its scene, and then opens the result to see what came of it.
#include "godot/writer.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::godot {
namespace {

/// Every body and joint goes where the tuned world has it, also when its parent has moved.
void writePlaces(Writer& writer) {
    struct Place {
        Affine world{};
        double turn = 0; ///< since it was opened
    };
    const Level& level = writer.level;
    std::vector<Place> places;
    auto joint = level.joints.begin();
    for (const Node* node : level.tree.nodes()) {
        const Place above = node->carrier != nullptr ? places[node->carrier->index] : Place{};
        Place& place = places.emplace_back(Place{above.world * node->local, above.turn});
        const Body* body = level.bodyOf(node);
        const auto tuned = body != nullptr ? writer.differences.tunedOf(body->id) : std::nullopt;
        if (tuned) {
            writer.claim(body->id, {"position", "angle"});
            const BodyState is = writer.differences.tuned().state(*tuned);
            const Affine frame = rigidAt(level.units.toPixels(is.pose.position), -is.angle);
            place = {frame * body->frame.inverse() * node->placed,
                     writer.differences.opened().state(body->id).angle - is.angle};
        } else if (joint != level.joints.end() && joint->node == node) {
            place.world = writeJoint(writer, *joint++, place.world);
        } else {
            continue;
        }
        writer.edits.place(*node, above.world.inverse() * place.world,
                           std::copysign(1.0, above.world.determinant()) *
                               (place.turn - above.turn));
    }
}

bool isNameLetter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// Whether a script has `key =`, `key.x +=` or `set_key(`; of another node, only after a dot.
bool assigns(std::string_view code, std::string_view key, bool own) {
    for (std::size_t at = code.find(key); at != std::string_view::npos;
         at = code.find(key, at + 1)) {
        std::string_view before = code.substr(0, at);
        std::string_view after = code.substr(at + key.size());
        const bool setter = before.ends_with("set_") && after.starts_with('(');
        before.remove_suffix(setter ? 4 : 0);
        const bool member = before.ends_with('.') && !before.ends_with("self.");
        if (member == own || before.ends_with("var ") ||
            (!before.empty() && isNameLetter(before.back()))) {
            continue;
        }
        after.remove_prefix(after.starts_with(".x") || after.starts_with(".y") ? 2 : 0);
        after.remove_prefix(std::min(after.find_first_not_of(" +-*/"), after.size()));
        if (setter || (after.starts_with('=') && !after.starts_with("=="))) {
            return true;
        }
    }
    return false;
}

std::string codeOf(Level& level, const Variant& script) {
    try {
        if (Project::pathIn(script).empty()) {
            return level.project.resource(script)["script/source"].text();
        }
        const std::filesystem::path file = level.project.fileOf(script);
        std::error_code unreadable;
        return std::filesystem::is_regular_file(file, unreadable)
                   ? readWholeFile(file, level.limits.bytes)
                   : "";
    } catch (const Error&) {
        return {}; // it is only looked at for a hint
    }
}

void noteScripts(Writer& writer) {
    std::map<const char*, std::string> codes;
    for (const auto& [index, properties] : writer.edits.nodes()) {
        const Node* node = writer.level.tree.nodes()[index];
        for (const Node* holder = node; holder != nullptr; holder = holder->parent) {
            const Variant script = (*holder)["script"];
            const auto [code, fresh] = codes.try_emplace(script.source.data());
            if (fresh) {
                code->second = codeOf(writer.level, script);
            }
            const bool own = holder == node;
            for (const auto& [key, text] : properties) {
                if ((own || code->second.find(node->name) != std::string::npos) &&
                    assigns(code->second, key, own)) {
                    writer.differences.note(
                        fmt::format("{}: the script of {} seems to set {}, which would undo the "
                                    "new value",
                                    node->label(), cited(holder->name), key));
                }
            }
        }
    }
}

/// The layers of each sort of shape, as tuned and as the new file gives them, and one that has
/// them.
using Sorts = std::map<std::array<std::uint32_t, 4>, std::string>;

void notePairs(Differences& differences, const Sorts& sorts) {
    std::vector<std::string> pairs;
    for (auto a = sorts.begin(); a != sorts.end() && sorts.size() <= mostSorts; ++a) {
        for (auto b = std::next(a); b != sorts.end(); ++b) {
            const auto meet = [&](std::size_t i) {
                return filtersMeet({.layers = a->first[i], .masks = a->first[i + 1]},
                                   {.layers = b->first[i], .masks = b->first[i + 1]});
            };
            if (!meet(0) && meet(2) && a->second != b->second) {
                pairs.push_back(fmt::format("{} with {}", a->second, b->second));
            }
        }
    }
    if (!pairs.empty()) {
        differences.note(someOf(pairs) + ": will collide in Godot, where one mask is enough");
    }
}

/// Gives the reopened world the tuned one's way of saying the same thing, so that only what really
/// came out differently is noted.
void alignSpelling(Writer& writer, World& reopened) {
    Differences& differences = writer.differences;
    const World& tuned = differences.tuned();
    Sorts sorts;
    for (const Body& body : writer.level.bodies) {
        const auto wanted = body.id ? differences.tunedOf(body.id) : std::nullopt;
        const auto got =
            wanted ? reopened.findBody(differences.opened().name(body.id)) : std::nullopt;
        if (!got || reopened.shapes(*got).size() != body.sources.size()) {
            continue;
        }
        const BodyDef before = reopened.def(*got);
        BodyDef def = before;
        for (std::uint32_t i = 0; i < def.shapes.size(); ++i) {
            const ShapeId id{body.id, i};
            const ShapeDef& model = differences.tunedOf(id) ? tuned.shape(*differences.tunedOf(id))
                                                            : differences.opened().shape(id);
            ShapeDef& shape = def.shapes[i];
            const Difference* scale = differences.find(id, "scale");
            if (scale != nullptr && differences.isWritten(*scale)) {
                shape.geometry = model.geometry;
                shape.offset = model.offset;
                shape.scale = model.scale;
            }
            if (shape.sensor) {
                shape.friction = model.friction;
                shape.restitution = model.restitution;
                shape.surfaceSpeed = model.surfaceSpeed;
            } else {
                sorts.try_emplace({model.layers, model.masks, shape.layers, shape.masks}, def.name);
            }
            shape.layers = model.layers;
            shape.masks = model.masks;
        }
        if (def != before) {
            reopened.set(*got, def);
        }
    }
    for (const Joint& joint : writer.level.joints) {
        const JointDef& opened = differences.opened().def(joint.id);
        const auto* pin = std::get_if<Pivot>(&opened.kind);
        const auto got = reopened.findJoint(opened.name);
        if (pin != nullptr && got && !std::get<Pivot>(reopened.def(*got).kind).limit) {
            reopened.edit(*got, [&](JointDef& def) {
                std::get<Pivot>(def.kind).referenceAngle = pin->referenceAngle;
            });
        }
    }
    notePairs(differences, sorts);
}

} // namespace

Rewritten rewrite(Level& opened, const World& tuned) {
    Differences differences(opened.import.world(), tuned);
    Writer writer{opened, differences};
    for (const char* field : {"gravity", "timeStep", "linearDrag", "angularDrag"}) {
        differences.leave(WholeWorld{}, field,
                          "it is the whole project's, so set it in Project Settings");
    }
    if (!differences.all().empty()) {
        writePlaces(writer);
        for (const Body& body : opened.bodies) {
            if (body.id) {
                writeBody(writer, body);
                writeShapes(writer, body);
            }
        }
    }
    noteScripts(writer);
    std::string text = writer.edits.applied();
    if (text != opened.scene->text()) {
        Level reopened(std::make_shared<const Document>(text, opened.scene->file(), opened.limits),
                       opened.project,
                       {.limits = opened.limits, .pixelsPerMetre = opened.units.pixels}, false);
        alignSpelling(writer, reopened.import.world());
        checkOutcome(differences, reopened.import.world());
    }
    return {std::move(text), differences.notes("Godot")};
}

} // namespace fulcrum::formats::godot
