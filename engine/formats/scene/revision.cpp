// Saves a scene into the text that it came from. It is a three-way merge: what the writer would
// write before and after the edits is compared, and only the differences go into the user's text.
#include "common/json_layout.hpp"
#include "common/text_edits.hpp"
#include "scene/reader.hpp"

#include <fulcrum/files.hpp>

#include <map>
#include <numeric>

namespace fulcrum::formats {
namespace {

constexpr std::size_t unpaired = SIZE_MAX;

/// For each item of one list, its place in another, or `unpaired`.
using Pairing = std::vector<std::size_t>;

/// A value, which may be missing, and how it is written.
struct Written {
    Json json{};
    std::string_view text{};
};

class ParsedJson {
public:
    explicit ParsedJson(std::string text)
        : text_(std::move(text)), document_(text_, "scene", SceneLimits{}) {}

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] Written root() const { return {document_.root(), rootValue(text_)}; }

private:
    std::string text_;
    JsonDocument document_;
};

/// The children of a list or an object.
struct Children {
    explicit Children(const Written& parent) : layout(layoutOf(parent.text)) {
        for (const Json json : parent.json) {
            all.push_back({json, layout.items[all.size()].value});
        }
    }

    [[nodiscard]] Written named(std::string_view key) const {
        const auto found =
            std::ranges::find(all, key, [](const Written& each) { return each.json.key(); });
        return found == all.end() ? Written{} : *found;
    }

    JsonLayout layout;
    std::vector<Written> all;
};

bool sameValue(const Written& a, const Written& b) {
    return a.json.type() == b.json.type() && (a.text == b.text || a.json.dump() == b.json.dump());
}

Pairing inOrder(std::size_t count) {
    Pairing pairing(count);
    std::iota(pairing.begin(), pairing.end(), std::size_t{0});
    return pairing;
}

/// Pairs equal items in order, and then, if `loosely`, what lies between those.
Pairing pairedByValue(const std::vector<Written>& items, const std::vector<Written>& others,
                      bool loosely) {
    std::map<std::string, std::vector<std::size_t>> places;
    for (std::size_t i = 0; i < others.size(); ++i) {
        places[others[i].json.dump()].push_back(i);
    }
    Pairing pairing(items.size(), unpaired);
    std::vector<bool> taken(others.size());
    std::size_t next = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::vector<std::size_t>& equal = places[items[i].json.dump()];
        if (const auto found = std::ranges::lower_bound(equal, next); found != equal.end()) {
            pairing[i] = *found;
            taken[*found] = true;
            next = *found + 1;
        }
    }
    next = 0;
    for (std::size_t& place : pairing) {
        while (next < others.size() && others[next].json.is(JsonType::Null)) {
            ++next;
        }
        if (loosely && place == unpaired && next < others.size() && !taken[next]) {
            place = next;
        }
        next = place == unpaired ? next : place + 1;
    }
    return pairing;
}

template <class Id>
Pairing pairedByHandle(const std::vector<Id>& ids, const std::vector<Id>& others) {
    std::map<Id, std::size_t> places;
    for (const Id id : others) {
        places.emplace(id, places.size());
    }
    Pairing pairing;
    for (const Id id : ids) {
        const auto found = places.find(id);
        pairing.push_back(found == places.end() ? unpaired : found->second);
    }
    return pairing;
}

/// How the items of the three versions of a list correspond.
struct Lineage {
    Pairing typedOfOld{};
    Pairing oldOfNew{};
    bool keepsOrder = false; ///< as it was typed, where that is not the writer's

    [[nodiscard]] std::size_t typedOfNew(std::size_t i) const {
        return oldOfNew[i] == unpaired ? unpaired : typedOfOld[oldOfNew[i]];
    }

    /// The new items, as they are to be written.
    [[nodiscard]] Pairing order() const {
        Pairing places = inOrder(oldOfNew.size());
        if (keepsOrder) {
            std::ranges::sort(places, {}, [&](std::size_t i) { return typedOfOld[i]; });
        }
        return places;
    }

    /// Whether a place in the typed list now means something else.
    [[nodiscard]] bool renumbers() const {
        const Pairing places = order();
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (const std::size_t typed = typedOfNew(places[i]); typed != unpaired && typed != i) {
                return true;
            }
        }
        return false;
    }
};

/// A joint's keys that say one thing in several ways, and so change together.
std::span<const std::string_view> synonymsOf(std::string_view key) {
    static constexpr std::array<std::string_view, 3> anchors{"anchor", "anchorA", "anchorB"};
    static constexpr std::array<std::string_view, 3> lengths{"length", "min", "max"};
    for (const auto* group : {&anchors, &lengths}) {
        if (std::ranges::count(*group, key) > 0) {
            return *group;
        }
    }
    return {};
}

/// A section's entry that has only a path may be written as that path.
ParsedJson inFull(const Written& entry) {
    const std::string text(entry.text);
    return ParsedJson(entry.json.is(JsonType::Object) ? text : "{\"path\": " + text + "}");
}

/// Each function takes a value as it was typed, and as the writer had it before and has it now.
class Reviser {
public:
    Reviser(Lineage bodies, Lineage joints, std::string_view newline)
        : renumbers_(bodies.renumbers() || joints.renumbers()), bodies_(std::move(bodies)),
          joints_(std::move(joints)), newline_(newline) {}

    /// For a text of any other kind, in which a list that is as long as it was has kept its order.
    explicit Reviser(std::string_view newline) : keepsPlaces_(true), newline_(newline) {}

    [[nodiscard]] std::string other(const Written& typed, const Written& now) const {
        return *value(typed, typed, now);
    }

    [[nodiscard]] std::string scene(const Written& typed, const Written& old,
                                    const Written& now) const {
        return *object(typed, old, now, Role::Scene);
    }

private:
    enum class Role : std::uint8_t { Scene, Bodies, Joints, Joint, Other };
    /// Nothing for a value that is to go.
    using Revised = std::optional<std::string>;

    [[nodiscard]] std::string fresh(std::string_view text) const {
        std::string out;
        for (const char letter : text) {
            letter == '\n' ? out += newline_ : out += letter;
        }
        return out;
    }

    /// Whether it names a thing by a place that has changed, as `3` and `"body#3.mass"` do.
    [[nodiscard]] bool stale(const Written& typed, const Written& old) const {
        return renumbers_ && !sameValue(typed, old) &&
               (typed.text.find('#') != std::string_view::npos || typed.json.is(JsonType::Number));
    }

    [[nodiscard]] Revised value(const Written& typed, const Written& old, const Written& now,
                                Role role = Role::Other) const {
        if (keepsPlaces_ && !now.json) {
            return std::nullopt;
        }
        const bool unchanged = sameValue(old, now);
        if (unchanged && (!renumbers_ || !old.json)) {
            return std::string(typed.text);
        }
        const auto alike = [&](const Written& other) {
            return !other.json || other.json.is(typed.json.type());
        };
        if (typed.json.is(JsonType::Object) && alike(old) && alike(now)) {
            return object(typed, old, now, role);
        }
        if (typed.json.is(JsonType::List) && alike(old) && alike(now)) {
            return list(typed, old, now, role);
        }
        if (typed.json["path"] && old.json && now.json) {
            return object(typed, inFull(old).root(), inFull(now).root(), role);
        }
        if (unchanged && !stale(typed, old)) {
            return std::string(typed.text);
        }
        return now.json ? Revised(fresh(now.text)) : std::nullopt;
    }

    static Role roleOf(std::string_view key, Role parent) {
        if (parent != Role::Scene) {
            return Role::Other;
        }
        return key == "bodies" ? Role::Bodies : key == "joints" ? Role::Joints : Role::Other;
    }

    [[nodiscard]] Revised object(const Written& typed, const Written& old, const Written& now,
                                 Role role) const {
        const Children own(typed);
        const Children before(old);
        const Children after(now);
        const auto changed = [&](std::string_view key) {
            return !sameValue(before.named(key), after.named(key));
        };
        const auto respelt = [&](std::string_view key) {
            return role == Role::Joint && std::ranges::any_of(synonymsOf(key), changed);
        };
        JsonRewriter out(typed.text, own.layout, newline_);
        std::vector<std::size_t> added;
        for (std::size_t i = 0; i < after.all.size(); ++i) {
            const std::string_view key = after.all[i].json.key();
            if (!own.named(key).json && (changed(key) || respelt(key))) {
                added.push_back(i);
            }
        }
        const auto addUpTo = [&](const JsonItem* next, std::string_view nextKey) {
            std::erase_if(added, [&](std::size_t i) {
                const std::string_view key = after.all[i].json.key();
                const bool due = next == nullptr || key < nextKey;
                if (due) {
                    out.add(next == nullptr ? std::string(after.layout.items[i].label)
                                            : labelLike(*next, key),
                            fresh(after.all[i].text));
                }
                return due;
            });
        };
        for (std::size_t i = 0; i < own.all.size(); ++i) {
            const Written& member = own.all[i];
            const std::string_view key = member.json.key();
            if (keepsPlaces_) { // other tools keep their keys in order
                addUpTo(&own.layout.items[i], key);
            }
            const Revised text = value(member, respelt(key) ? member : before.named(key),
                                       after.named(key), roleOf(key, role));
            text ? out.keep(own.layout.items[i], *text) : out.drop(own.layout.items[i]);
        }
        addUpTo(nullptr, {});
        return out.bare() && !now.json ? std::nullopt : Revised(out.finish());
    }

    [[nodiscard]] Lineage lineageOf(const Children& own, const Children& before,
                                    const Children& after) const {
        const auto numbers = [](const Children& list) {
            return !list.all.empty() && list.all.front().json.is(JsonType::Number);
        };
        if ((keepsPlaces_ || numbers(own)) && own.all.size() == before.all.size() &&
            own.all.size() == after.all.size()) {
            return {inOrder(own.all.size()), inOrder(own.all.size())};
        }
        return {own.all.size() == before.all.size() ? inOrder(own.all.size())
                                                    : pairedByValue(before.all, own.all, false),
                pairedByValue(after.all, before.all, true)};
    }

    [[nodiscard]] Revised list(const Written& typed, const Written& old, const Written& now,
                               Role role) const {
        const Children own(typed);
        if (now.json && own.all.empty() && typed.text.find('/') == std::string_view::npos) {
            return fresh(now.text);
        }
        // A list that the writer had left out held a default, such as [0, 0].
        const Children before(old.json ? old : typed);
        const Children after(now);
        const Lineage lineage = role == Role::Bodies   ? bodies_
                                : role == Role::Joints ? joints_
                                                       : lineageOf(own, before, after);
        enum class Fate : std::uint8_t { Unread, Removed, Paired };
        std::vector<Fate> fates(own.all.size(), Fate::Unread);
        for (std::size_t i = 0; i < before.all.size(); ++i) {
            if (lineage.typedOfOld[i] != unpaired && !before.all[i].json.is(JsonType::Null)) {
                fates[lineage.typedOfOld[i]] = Fate::Removed;
            }
        }
        for (std::size_t i = 0; i < after.all.size(); ++i) {
            if (const std::size_t place = lineage.typedOfNew(i); place != unpaired) {
                fates[place] = Fate::Paired;
            }
        }

        JsonRewriter out(typed.text, own.layout, newline_);
        std::size_t passed = 0;
        const auto passTo = [&](std::size_t end) {
            for (; passed < end; ++passed) {
                if (fates[passed] == Fate::Unread) {
                    out.keep(own.layout.items[passed], own.all[passed].text);
                } else if (fates[passed] == Fate::Removed) {
                    out.drop(own.layout.items[passed]);
                }
            }
        };
        for (const std::size_t i : lineage.order()) {
            if (const std::size_t place = lineage.typedOfNew(i); place != unpaired) {
                passTo(place);
                out.keep(own.layout.items[place],
                         *value(own.all[place], before.all[lineage.oldOfNew[i]], after.all[i],
                                role == Role::Joints ? Role::Joint : Role::Other));
            } else {
                const auto rest = std::span(fates).subspan(passed);
                passTo(passed + (std::ranges::find(rest, Fate::Paired) - rest.begin()));
                out.add({}, fresh(after.all[i].text));
            }
        }
        passTo(fates.size());
        const bool vector = !own.all.empty() && own.all.front().json.is(JsonType::Number);
        return !now.json && (out.bare() || vector) ? std::nullopt : Revised(out.finish());
    }

    bool renumbers_ = false;
    bool keepsPlaces_ = false;
    Lineage bodies_;
    Lineage joints_;
    std::string_view newline_;
};

} // namespace

std::string revisedJsonText(std::string_view text, std::string revised) {
    TextEdits edits(text);
    const ParsedJson typed{std::string(text)};
    const ParsedJson now(std::move(revised));
    edits.replace(rootValue(text), Reviser(edits.newline()).other(typed.root(), now.root()));
    return edits.applied();
}

} // namespace fulcrum::formats

namespace fulcrum {

std::optional<std::string> revisedSceneText(std::string_view text, const SceneState& opened,
                                            const SceneState& present) {
    using namespace formats;
    std::string wanted = sceneText(present.world, present.sections);
    if (text == sceneText(opened.world, opened.sections)) {
        return wanted;
    }
    const LoadOptions options{.kinds = opened.world.customKinds()};
    const std::string_view newline = text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
    Pairing bodies = pairedByHandle(present.world.bodies(), opened.world.bodies());
    Pairing joints = pairedByHandle(savedJoints(present.world), savedJoints(opened.world));
    std::string revised(text);
    try {
        const ParsedJson now(std::move(wanted));
        // What the text leaves to the scene, such as a rod's length, comes out otherwise once a
        // body has moved. So it is loaded again, and what then differs is written too.
        constexpr int mostPasses = 5;
        for (int pass = 0; pass < mostPasses; ++pass) {
            const ParsedJson typed(revised);
            Compound listed;
            const World loaded = readSceneFile(typed.root().json, options, &listed).world;
            const ParsedJson old(sceneText(loaded, pass == 0 ? opened.sections : present.sections));
            if (old.text() == now.text()) {
                return revised;
            }
            const Lineage ofBodies{pairedByHandle(loaded.bodies(), listed.bodies), bodies};
            // A gear that is typed before its joints is made after them. It can stay where it is
            // as long as no place in a list has to be written.
            const bool settled = !ofBodies.renumbers() && joints == inOrder(listed.joints.size());
            const Reviser reviser(
                ofBodies, {pairedByHandle(savedJoints(loaded), listed.joints), joints, settled},
                newline);
            const Written root = typed.root();
            revised.replace(root.text.data() - typed.text().data(), root.text.size(),
                            reviser.scene(root, old.root(), now.root()));
            bodies = inOrder(bodies.size());
            joints = inOrder(joints.size());
        }
    } catch (const Error&) {
        return std::nullopt;
    }
    return std::nullopt;
}

} // namespace fulcrum
