// The values that are to change in a project, each of which several things may share.
#pragma once

#include "common/json_edits.hpp"
#include "common/write_back.hpp"
#include "gdevelop/rewrite.hpp"

namespace fulcrum::formats::gdevelop {

class ProjectEdits {
public:
    ProjectEdits(const Origins& origins, Differences& differences)
        : differences_(&differences), text_(origins.text), json_(text_, origins.document->root()) {}
    ProjectEdits(ProjectEdits&&) = delete;

    /// The member of an object, which `holder` describes for a note.
    SharedValue& member(Json object, std::string_view key, std::string holder);
    /// A parameter of an action. Its text is not JSON, but what a user would type.
    SharedValue& parameter(Json list, std::size_t index, std::string holder);
    [[nodiscard]] bool holds(Json json) const { return json_.holds(json); }
    std::string finish();

private:
    struct Place {
        SharedValue value{};
        std::string holder{};
    };

    std::optional<std::string> settled(Json parent, const Place& place);

    Differences* differences_;
    TextEdits text_;
    JsonEdits json_;
    std::map<std::pair<Json, std::string_view>, Place> members_;
    std::map<std::pair<Json, std::size_t>, Place> parameters_;
};

/// The literal parameters of the actions that make joints. It returns notes on what GDevelop's
/// joints cannot do.
std::vector<std::string> writeJoints(const Origins& origins, Differences& differences,
                                     ProjectEdits& edits);

} // namespace fulcrum::formats::gdevelop
