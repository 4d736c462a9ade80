// Puts a tuned world's values in Godot's terms.
#pragma once

#include "common/write_back.hpp"
#include "godot/scene_edits.hpp"

namespace fulcrum::formats::godot {

struct Writer {
    Level& level;
    Differences& differences;
    SceneEdits edits{level};

    /// Whether any of these fields has changed. It answers for all that have.
    bool claim(const Subject& subject, std::initializer_list<std::string_view> fields) {
        bool any = false;
        for (const std::string_view field : fields) {
            any = differences.claim(subject, field) != nullptr || any;
        }
        return any;
    }
};

/// All but its place.
void writeBody(Writer& writer, const Body& body);
void writeShapes(Writer& writer, const Body& body);
/// Gives where its node must be in the world, given where its parent alone would take it.
Affine writeJoint(Writer& writer, const Joint& joint, const Affine& carried);

} // namespace fulcrum::formats::godot
