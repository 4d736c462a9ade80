#include "host/sections/markup_json.hpp"

#include <fulcrum/schema.hpp>

#include <charconv>

namespace fulcrum::host {
namespace {

constexpr std::array<std::pair<const char*, std::vector<BodyId> Arrangement::*>, 4> bodyLists{
    {{"locked", &Arrangement::locked},
     {"hidden", &Arrangement::hidden},
     {"back", &Arrangement::back},
     {"front", &Arrangement::front}}};

constexpr std::array<std::pair<const char*, double Mark::*>, 5> markNumbers{
    {{"every", &Mark::every},
     {"lasts", &Mark::lasts},
     {"width", &Mark::width},
     {"angle", &Mark::angle},
     {"opacity", &Mark::opacity}}};

bool hasManyPoints(Mark::Kind kind) {
    return kind == Mark::Kind::Ruler || kind == Mark::Kind::Protractor;
}

class MarkupReader : SectionReader {
public:
    MarkupReader(const World& world, std::filesystem::path folder,
                 std::vector<std::string>& leftOut)
        : SectionReader(leftOut), world_(&world), folder_(std::move(folder)) {}

    Markup read(const SetupJson& root) {
        if (root.contains("marks") && root["marks"].size() > mostMarks) {
            throw Error(fmt::format("marks: there may be at most {}", mostMarks));
        }
        eachOf(root, "marks", [&](const SetupJson& json) { readMark(json); });
        at("arrangement", [&] { readArrangement(root.value("arrangement", SetupJson::object())); });
        return withBodies(std::move(markup_), [](BodyId body) { return body; });
    }

private:
    /// Null if there is none.
    BodyId bodyIn(const SetupJson& json) {
        const std::string name = textIn(json, "a body's name");
        const std::optional<BodyId> body = schema::bodyCalled(*world_, name);
        if (!body) {
            unlessGone([&] { throw Error(fmt::format("there is no body named \"{}\"", name)); });
        }
        return body.value_or(BodyId{});
    }

    std::vector<BodyId> bodiesIn(const SetupJson& json, std::string_view what) {
        if (!json.is_array()) {
            throw Error(fmt::format("{} must be a list of bodies' names", what));
        }
        std::vector<BodyId> bodies;
        for (const SetupJson& name : json) {
            bodies.push_back(bodyIn(name));
        }
        std::erase(bodies, ground);
        return bodies;
    }

    Perch perchIn(const SetupJson& json) {
        const SetupJson place = json.value("at", SetupJson{0, 0});
        if (!place.is_array() || place.size() != 2 ||
            !std::ranges::all_of(place, &SetupJson::is_number)) {
            throw Error("\"at\" must be a point, [x, y]");
        }
        return {json.contains("body") ? bodyIn(json["body"]) : ground,
                {place[0].get<double>(), place[1].get<double>()}};
    }

    std::vector<Perch> pointsIn(const SetupJson& json, Mark::Kind kind) {
        if (!hasManyPoints(kind)) {
            return {perchIn(json)};
        }
        const bool ruler = kind == Mark::Kind::Ruler;
        const SetupJson list = json.value("points", SetupJson());
        if (!list.is_array() || list.size() < 2 || list.size() > (ruler ? 2U : 3U)) {
            throw Error(fmt::format("\"points\" must be a list of {}", ruler ? "2" : "2 or 3"));
        }
        std::vector<Perch> points;
        for (const SetupJson& point : list) {
            expectObject(point, {"body", "at"});
            points.push_back(perchIn(point));
        }
        return points;
    }

    static std::uint32_t colourIn(const std::string& text) {
        std::uint32_t colour = 0;
        const char* end = text.data() + text.size();
        if (text.size() != 7 || text[0] != '#' ||
            std::from_chars(text.data() + 1, end, colour, 16).ptr != end) {
            throw Error(R"("colour" must be as "#ff8800" is)");
        }
        return colour;
    }

    void readMark(const SetupJson& json) {
        expectObject(json, {"kind", "body", "at", "points", "colour", "every", "lasts", "text",
                            "file", "width", "angle", "opacity", "flipped"});
        Mark mark = atScaleOf(*world_, {});
        mark.width = Mark{}.width;
        mark.kind = static_cast<Mark::Kind>(
            choiceIn(json.value("kind", SetupJson()), "\"kind\"", markKindNames));
        mark.points = pointsIn(json, mark.kind);
        mark.text = textAt(json, "text");
        mark.flipped = flagAt(json, "flipped");
        if (json.contains("colour")) {
            mark.colour = colourIn(textAt(json, "colour"));
        }
        for (const auto& [key, member] : markNumbers) {
            if (json.contains(key) && !json[key].is_number()) {
                throw Error(fmt::format("\"{}\" must be a number", key));
            }
            mark.*member = json.value(key, mark.*member);
        }
        if (mark.kind == Mark::Kind::Image) {
            mark.file =
                (folder_ / textIn(json.value("file", SetupJson()), "\"file\"")).lexically_normal();
        }
        checkMark(mark);
        markup_.marks.push_back(std::move(mark));
    }

    void readArrangement(const SetupJson& json) {
        expectObject(json, {"groups", "locked", "hidden", "back", "front"});
        for (const auto& [key, member] : bodyLists) {
            markup_.arrangement.*member =
                bodiesIn(json.value(key, SetupJson::array()), fmt::format("\"{}\"", key));
        }
        for (const SetupJson& group : json.value("groups", SetupJson::array())) {
            markup_.arrangement.groups.push_back(bodiesIn(group, "each of \"groups\""));
        }
    }

    const World* world_;
    std::filesystem::path folder_;
    Markup markup_;
};

/// A whole number is written without a point, as the rest of a scene file has it.
SetupJson jsonOfNumber(const World& world, double value) {
    return SetupJson::parse(formatValue(world, value));
}

void writePerch(const World& world, const Perch& point, SetupJson& json) {
    if (point.body != ground) {
        json["body"] = subjectText(world, point.body);
    }
    json["at"] = {jsonOfNumber(world, point.local.x), jsonOfNumber(world, point.local.y)};
}

SetupJson jsonOfMark(const World& world, const Mark& mark, const std::filesystem::path& folder) {
    SetupJson json;
    json["kind"] = markKindNames.at(static_cast<std::size_t>(mark.kind));
    const bool image = mark.kind == Mark::Kind::Image;
    if (image) {
        const std::filesystem::path near = mark.file.lexically_relative(folder.lexically_normal());
        json["file"] = (folder.empty() || near.empty() ? mark.file : near).generic_string();
    }
    for (const Perch& point : mark.points) {
        writePerch(world, point, hasManyPoints(mark.kind) ? json["points"].emplace_back() : json);
    }
    for (const auto& [key, member] : markNumbers) {
        if (member == &Mark::width ? image : mark.*member != Mark{}.*member) {
            json[key] = jsonOfNumber(world, mark.*member);
        }
    }
    if (mark.flipped) {
        json["flipped"] = true;
    }
    if (mark.colour) {
        json["colour"] = fmt::format("#{:06x}", *mark.colour);
    }
    if (!mark.text.empty()) {
        json["text"] = mark.text;
    }
    return json;
}

} // namespace

Markup readMarkup(const World& world, const SetupJson& root, const std::filesystem::path& folder,
                  std::vector<std::string>& leftOut) {
    return MarkupReader(world, folder, leftOut).read(root);
}

void writeMarkup(const World& world, const Markup& markup, const std::filesystem::path& folder,
                 SetupJson& root) {
    const auto [marks, arrangement] = withBodies(markup, [&](BodyId body) {
        return world.contains(body) ? std::optional(body) : std::nullopt;
    });
    for (const Mark& mark : marks) {
        root["marks"].push_back(jsonOfMark(world, atScaleOf(world, mark), folder));
    }
    const auto names = [&](const std::vector<BodyId>& bodies) {
        SetupJson list;
        for (const BodyId body : bodies) {
            list.push_back(subjectText(world, body));
        }
        return list;
    };
    for (const std::vector<BodyId>& group : arrangement.groups) {
        root["arrangement"]["groups"].push_back(names(group));
    }
    for (const auto& [key, member] : bodyLists) {
        if (!(arrangement.*member).empty()) {
            root["arrangement"][key] = names(arrangement.*member);
        }
    }
}

} // namespace fulcrum::host
