// An imported R.U.B.E. file, written again with the user's changes and all else as it was.
#include "common/differences.hpp"
#include "rube/merge.hpp"
#include "rube/rube.hpp"
#include "rube/writer.hpp"
#include "scene/reader.hpp"

#include <deque>

namespace fulcrum::formats {
namespace {

bool isGear(Json joint) { return joint["type"].text() == "gear"; }

class RubeReviser {
public:
    RubeReviser(Job& job, const Differences& differences)
        : job_(&job), differences_(&differences), file_(job.options().original.get()),
          root_(parsed(file_->text)), after_(rubeParts(job)) {
        const ExportOptions whole;
        Job untouched(file_->world, ExportTarget::Rube, whole);
        noteLimits(untouched);
        before_ = rubeParts(untouched);
        job.dropNotesOf(untouched); // the file was like that already
        for (const Difference& difference : differences.all()) {
            changed_.insert(difference.subject);
        }
        for (const Box2dJoint& joint : before_.joints) {
            oldJoints_[joint.id] = &joint.def;
        }
        for (const Box2dJoint& joint : after_.joints) {
            newJoints_[joint.id] = &joint.def;
        }
    }

    std::string write() {
        MergedObject out(root_);
        out.merge(parsed(before_.world), parsed(after_.world));
        const auto setList = [&](std::string_view key, const std::vector<std::string>& items) {
            if (!items.empty() || root_[key].size() > 0) {
                out.set(key, jsonList(items, "  "));
            }
        };
        setList("body", bodyList());
        setList("joint", jointList());
        setList("image", imageList());
        return revisedJsonText(file_->text, out.text());
    }

private:
    Json parsed(const std::string& text) {
        return documents_.emplace_back(text, "export", SceneLimits{.depth = nowhere}).root();
    }

    [[nodiscard]] const World& world() const { return job_->world(); }

    /// What an imported thing is now, or a handle to nothing.
    template <class Id> [[nodiscard]] Id present(Id id) const {
        return differences_->tunedOf(id).value_or(Id{});
    }

    std::vector<std::string> fixtureList(std::size_t index, Json own, Json was, Json is) {
        const BodyId old = file_->bodies[index];
        const BodyId body = present(old);
        const std::vector<std::size_t> matches =
            matchShapes(file_->world.shapes(old), world().shapes(body));
        const std::vector<std::size_t>& places = file_->fixtures[index];
        const std::vector<std::size_t>& oldSources = before_.sources.at(old);
        std::multimap<std::size_t, std::string> byPlace;
        std::set<std::size_t> kept; // as they are: those left out, and shapes that have not changed
        for (std::size_t place = 0; place < own.size(); ++place) {
            if (!std::ranges::binary_search(places, place)) {
                kept.insert(place);
            }
        }
        for (std::size_t i = 0; i < matches.size(); ++i) {
            if (matches[i] != nowhere &&
                file_->world.shapes(old)[matches[i]] == world().shapes(body)[i]) {
                kept.insert(places[matches[i]]);
            }
        }
        for (const std::size_t place : kept) {
            byPlace.emplace(place, own.at(place).dump());
        }
        for (std::size_t i = 0; i < is.size(); ++i) {
            const std::size_t shape = matches[after_.sources.at(body)[i]];
            if (shape == nowhere) {
                byPlace.emplace(nowhere, is.at(i).dump());
            } else if (!kept.contains(places[shape])) {
                const auto first = std::ranges::lower_bound(oldSources, shape);
                MergedObject fixture(own.at(places[shape]));
                fixture.mergeFixture(
                    first != oldSources.end() && *first == shape
                        ? was.at(static_cast<std::size_t>(first - oldSources.begin()))
                        : Json{},
                    is.at(i));
                byPlace.emplace(places[shape], fixture.text());
            }
        }
        std::vector<std::string> fixtures;
        fixtures.reserve(byPlace.size());
        for (auto& [place, text] : byPlace) {
            fixtures.push_back(std::move(text));
        }
        return fixtures;
    }

    std::string alteredBody(std::size_t index, Json file, BodyId body) {
        const Json before = parsed(before_.bodyTexts.at(file_->bodies[index]));
        const Json after = parsed(after_.bodyTexts.at(body));
        std::vector<std::string_view> apart{"fixture"};
        if (after["awake"].flag() && std::ranges::count(job_->options().woken, body) == 0) {
            apart.emplace_back("awake");
        }
        if (world().state(body).type != BodyType::Dynamic) { // Box2D then has no use for them
            apart.insert(apart.end(), {"massData-mass", "massData-center", "massData-I"});
        }
        MergedObject out(file);
        out.merge(before, after, apart);
        const auto fixtures =
            fixtureList(index, file["fixture"], before["fixture"], after["fixture"]);
        if (!fixtures.empty() || file["fixture"].size() > 0) {
            out.set("fixture", jsonList(fixtures, "    "));
        }
        return out.text();
    }

    std::vector<std::string> bodyList() {
        std::vector<std::string> bodies;
        for (const Json json : root_["body"]) {
            const std::size_t index = movedBodies_.size();
            const BodyId old = file_->bodies[index];
            const BodyId body = present(old);
            const bool verbatim = old == ground || (!old && job_->whole());
            const bool kept = verbatim || after_.bodyTexts.contains(body);
            movedBodies_.push_back(kept ? bodies.size() : nowhere);
            if (kept) {
                bodyPlaces_.emplace(body, bodies.size());
                bodies.push_back(verbatim ? json.dump() : alteredBody(index, json, body));
            }
        }
        // `ground` is last, and is added only if a joint turns out to need it.
        for (const BodyId body : after_.bodies) {
            if (!bodyPlaces_.contains(body) && (body != ground || needsGround())) {
                bodyPlaces_.emplace(body, bodies.size());
                bodies.push_back(after_.bodyTexts.at(body));
            }
        }
        newBodies_ = bodies.size();
        return bodies;
    }

    /// A mouse joint from the file has a first body there, which it does not act on.
    [[nodiscard]] bool needsGround() const {
        std::set<JointId> held;
        std::size_t index = 0;
        for (const Json json : root_["joint"]) {
            const JointId joint = present(file_->joints[index++]);
            if (json["type"].text() == "mouse" && movedBody(json["bodyA"]) != nowhere) {
                held.insert(joint);
            }
        }
        return std::ranges::any_of(after_.joints, [&](const Box2dJoint& joint) {
            return joint.def.bodyB == ground ||
                   (joint.def.bodyA == ground &&
                    !(held.contains(joint.id) && std::holds_alternative<Mouse>(joint.def.kind)));
        });
    }

    /// An index of the file's in the new list. One that was past the end stays past it.
    static std::size_t moved(Json index, const std::vector<std::size_t>& places,
                             std::size_t count) {
        const auto old = static_cast<std::size_t>(std::clamp(index.number(), 0.0, 1e15));
        return old < places.size() ? places[old] : std::max(old, count);
    }
    [[nodiscard]] std::size_t movedBody(Json index) const {
        return moved(index, movedBodies_, newBodies_);
    }
    [[nodiscard]] std::size_t movedJoint(Json index) const {
        return moved(index, movedJoints_, jointPlaces_.size());
    }

    static void setIndex(MergedObject& out, Json file, std::string_view key, std::size_t index) {
        if (static_cast<double>(index) != std::floor(std::clamp(file[key].number(), 0.0, 1e15))) {
            out.set(key, std::to_string(index));
        }
    }

    /// For a joint that has no other text: it was left out, or Box2D's own rules would refuse it.
    [[nodiscard]] bool staysAsItIs(std::size_t index, Json json) const {
        const JointId old = file_->joints[index];
        const JointId joint = present(old);
        const bool unchanged =
            !old || (joint && !oldJoints_.contains(old) && !changed_.contains(old));
        const auto ends = isGear(json)
                              ? std::array{movedJoint(json["joint1"]), movedJoint(json["joint2"])}
                              : std::array{movedBody(json["bodyA"]), movedBody(json["bodyB"])};
        return job_->whole() && unchanged && std::ranges::count(ends, nowhere) == 0;
    }

    /// The place of one of a joint's bodies. The file's own stands while it means that body, which
    /// matters where several of the file's are `ground`, or if the joint does not use it.
    [[nodiscard]] std::size_t placeOfEnd(Json index, BodyId body, bool used) const {
        const auto old = static_cast<std::size_t>(std::clamp(index.number(), 0.0, 1e15));
        const bool same = old < file_->bodies.size() && present(file_->bodies[old]) == body;
        return (same || !used) && movedBody(index) != nowhere ? movedBody(index)
                                                              : bodyPlaces_.at(body);
    }

    /// For a joint that stays as it is.
    void moveEnds(MergedObject& out, Json file) const {
        for (const char* key : {"bodyA", "bodyB"}) {
            if (movedBody(file[key]) != nowhere) {
                setIndex(out, file, key, movedBody(file[key]));
            }
        }
        if (isGear(file)) {
            setIndex(out, file, "joint1", movedJoint(file["joint1"]));
            setIndex(out, file, "joint2", movedJoint(file["joint2"]));
        }
    }

    void setGearEnds(MergedObject& out, Json file, const JointDef& def) const {
        if (const auto* gear = std::get_if<Gear>(&def.kind)) {
            setIndex(out, file, "joint1", jointPlaces_.at(gear->jointA));
            setIndex(out, file, "joint2", jointPlaces_.at(gear->jointB));
        }
    }

    void setEnds(MergedObject& out, Json file, const JointDef& def) const {
        const bool geared = std::holds_alternative<Gear>(def.kind) && isGear(file);
        const bool held = std::holds_alternative<Mouse>(def.kind) && file["type"].text() == "mouse";
        setIndex(out, file, "bodyA", placeOfEnd(file["bodyA"], def.bodyA, !geared && !held));
        setIndex(out, file, "bodyB", placeOfEnd(file["bodyB"], def.bodyB, !geared));
        setGearEnds(out, file, def);
    }

    std::string alteredJoint(Json file, JointId old, JointId joint) {
        const auto found = newJoints_.find(joint);
        MergedObject out(file);
        if (found != newJoints_.end()) {
            const JointDef& is = *found->second;
            std::vector<std::string_view> apart{"bodyA", "bodyB", "joint1", "joint2"};
            const bool had = oldJoints_.contains(old);
            if (had && std::holds_alternative<Pulley>(is.kind) &&
                oldJoints_.at(old)->kind == is.kind) {
                apart.insert(apart.end(), {"lengthA", "lengthB"}); // only their sum counts
            }
            out.merge(had ? parsed(before_.jointTexts.at(old)) : Json{},
                      parsed(after_.jointTexts.at(joint)), apart);
            setEnds(out, file, is);
        } else {
            moveEnds(out, file);
        }
        return out.text();
    }

    std::string addedJoint(JointId joint) {
        const Json text = parsed(after_.jointTexts.at(joint));
        MergedObject out(text);
        const JointDef& def = *newJoints_.at(joint);
        setIndex(out, text, "bodyA", bodyPlaces_.at(def.bodyA));
        setIndex(out, text, "bodyB", bodyPlaces_.at(def.bodyB));
        setGearEnds(out, text, def);
        return out.text();
    }

    /// A gear's indices count the joints that are not gears.
    std::vector<std::string> jointList() {
        const Json own = root_["joint"];
        std::vector<bool> kept(own.size());
        std::set<JointId> listed;
        std::size_t count = 0;
        const auto place = [&](JointId joint) {
            const auto found = newJoints_.find(joint);
            if (found != newJoints_.end() && std::holds_alternative<Gear>(found->second->kind)) {
                return nowhere;
            }
            jointPlaces_.emplace(joint, count);
            return count++;
        };
        for (std::size_t i = 0; i < own.size(); ++i) {
            const JointId joint = present(file_->joints[i]);
            listed.insert(joint);
            kept[i] =
                newJoints_.contains(joint) || (!isGear(own.at(i)) && staysAsItIs(i, own.at(i)));
            const std::size_t at = kept[i] ? place(joint) : nowhere;
            if (!isGear(own.at(i))) {
                movedJoints_.push_back(at);
            }
        }
        std::vector<JointId> added;
        for (const Box2dJoint& joint : after_.joints) {
            if (!listed.contains(joint.id)) {
                place(joint.id);
                added.push_back(joint.id);
            }
        }
        std::vector<std::string> joints;
        for (std::size_t i = 0; i < own.size(); ++i) {
            if (kept[i] || (isGear(own.at(i)) && staysAsItIs(i, own.at(i)))) {
                const JointId old = file_->joints[i];
                joints.push_back(own.at(i).is(JsonType::Object)
                                     ? alteredJoint(own.at(i), old, present(old))
                                     : own.at(i).dump());
            }
        }
        for (const JointId joint : added) {
            joints.push_back(addedJoint(joint));
        }
        return joints;
    }

    /// An image goes with its body.
    std::vector<std::string> imageList() {
        std::vector<std::string> images;
        for (const Json json : root_["image"]) {
            const bool onBody = json["body"].is(JsonType::Number) && json["body"].number() >= 0;
            if (!onBody && job_->whole()) {
                images.push_back(json.dump());
            } else if (onBody && movedBody(json["body"]) != nowhere) {
                MergedObject out(json);
                setIndex(out, json, "body", movedBody(json["body"]));
                images.push_back(out.text());
            }
        }
        if (!images.empty() && world().def().scale != file_->world.def().scale) {
            job_->noteOn("world", "its images keep their sizes, though the scale has changed");
        }
        return images;
    }

    Job* job_;
    const Differences* differences_;
    const OriginalFile* file_;
    std::deque<JsonDocument> documents_;
    Json root_;
    RubeParts after_;
    RubeParts before_;
    std::set<Subject> changed_;
    std::map<JointId, const JointDef*> oldJoints_;
    std::map<JointId, const JointDef*> newJoints_;
    std::vector<std::size_t> movedBodies_; ///< by the file's index: the new one, or `nowhere`
    std::vector<std::size_t> movedJoints_;
    std::map<BodyId, std::size_t> bodyPlaces_;
    std::map<JointId, std::size_t> jointPlaces_;
    std::size_t newBodies_ = 0;
};

} // namespace

std::string revisedRube(Job& job) {
    const Differences differences(job.options().original->world, job.world());
    return RubeReviser(job, differences).write();
}

Rewritten rewrittenRube(const std::shared_ptr<const OriginalFile>& file, const World& tuned) {
    const ExportOptions options{.original = file};
    Job job(tuned, ExportTarget::Rube, options);
    noteLimits(job);
    Differences differences(file->world, tuned);
    Rewritten out{RubeReviser(job, differences).write(), job.notes()};
    differences.claimAddedAndRemoved();
    for (const Difference& each : differences.all()) {
        const auto* joint = std::get_if<JointId>(&each.subject);
        const JointDef* def = joint != nullptr ? &tuned.def(*differences.tunedOf(*joint)) : nullptr;
        if (each.field == "name" || inBox2d(def, each.field)) {
            differences.claim(each.subject, each.field);
        }
    }
    std::ranges::move(differences.notes(job.tool()), std::back_inserter(out.notes));
    return out;
}

} // namespace fulcrum::formats
