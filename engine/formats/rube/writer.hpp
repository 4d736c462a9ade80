// A scene in R.U.B.E.'s terms, piece by piece.
#pragma once

#include "common/nearest.hpp"
#include "rube/rube.hpp"

namespace fulcrum::formats {

/// Each text is a JSON object.
struct RubeParts {
    std::string world{}; ///< without its lists
    std::vector<BodyId> bodies{};
    std::vector<Box2dJoint> joints{};
    std::map<BodyId, std::string> bodyTexts{};
    std::map<JointId, std::string> jointTexts{};
    /// For each fixture of a body, the shape that it is part of.
    std::map<BodyId, std::vector<std::size_t>> sources{};
};

RubeParts rubeParts(Job& job);
/// With an item on each line.
std::string jsonList(const std::vector<std::string>& items, std::string_view indent);

} // namespace fulcrum::formats
