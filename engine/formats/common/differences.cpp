#include "common/differences.hpp"

#include "common/code.hpp"

namespace fulcrum::formats {
namespace {

bool agreeWithin(double a, double b, double tolerance) {
    return a == b || (std::isfinite(a - b) && std::abs(a - b) <= tolerance * (1 + std::abs(a)));
}

bool agreeWithin(Vec2 a, Vec2 b, double tolerance) {
    return agreeWithin(a.x, b.x, tolerance) && agreeWithin(a.y, b.y, tolerance);
}

bool agreeWithin(const std::vector<Vec2>& a, const std::vector<Vec2>& b, double tolerance) {
    return std::ranges::equal(a, b, [&](Vec2 p, Vec2 q) { return agreeWithin(p, q, tolerance); });
}

template <class Id> std::optional<Id> counterpart(const std::map<Id, Id>& ids, Id id) {
    const auto found = ids.find(id);
    return found == ids.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

bool isSameValue(const Value& a, const Value& b, double tolerance) {
    const auto same = [&]<class Type>(const Type& value) {
        if constexpr (std::is_same_v<Type, double> || std::is_same_v<Type, Vec2> ||
                      std::is_same_v<Type, std::vector<Vec2>>) {
            return agreeWithin(value, std::get<Type>(b), tolerance);
        } else {
            return value == std::get<Type>(b);
        }
    };
    return a.index() == b.index() && std::visit(same, a);
}

Differences::Differences(const World& opened, const World& tuned)
    : opened_(&opened), tuned_(&tuned) {
    compare(WholeWorld{}, &opened.def(), &tuned.def());
    if (opened.def().scale != tuned.def().scale) {
        WorldDef def = tuned.def();
        def.scale = opened.def().scale;
        rescaled_.emplace(tuned).set(def);
        tuned_ = &*rescaled_;
    }
    const Matching<BodyId> bodies = matchBodies(opened, *tuned_);
    const Matching<JointId> joints = matchJoints(opened, *tuned_);
    for (const auto& [was, is] : bodies.kept) {
        tunedBodies_.emplace(was, is);
        openedBodies_.emplace(is, was);
        compareBodies(was, is);
    }
    for (const auto& [was, is] : joints.kept) {
        tunedJoints_.emplace(was, is);
        openedJoints_.emplace(is, was);
    }
    for (const auto& [was, is] : joints.kept) {
        compareJoints(was, is);
    }
    noteComings(bodies);
    noteComings(joints);
}

template <class Id> void Differences::noteComings(const Matching<Id>& matching) {
    for (const Id id : matching.added) {
        added_.push_back(subjectText(*tuned_, id));
    }
    for (const Id id : matching.removed) {
        removed_.push_back(subjectText(*opened_, id));
    }
}

void Differences::compareBodies(BodyId was, BodyId is) {
    const BodyDef older = opened_->def(was);
    const BodyDef newer = tuned_->def(is);
    if (older == newer) {
        return;
    }
    compare(was, &older, &newer);
    const std::vector<std::size_t> matches = matchShapes(older.shapes, newer.shapes);
    std::vector<bool> kept(older.shapes.size());
    for (std::uint32_t i = 0; i < matches.size(); ++i) {
        if (matches[i] == nowhere) {
            added_.push_back(subjectText(*tuned_, ShapeId{is, i}));
            continue;
        }
        const ShapeId shape{was, static_cast<std::uint32_t>(matches[i])};
        kept[shape.index] = true;
        if (shape.index != i) {
            movedShapes_.emplace(shape, ShapeId{is, i});
        }
        if (older.shapes[shape.index] != newer.shapes[i]) {
            compare(shape, &older.shapes[shape.index], &newer.shapes[i]);
        }
    }
    for (std::uint32_t i = 0; i < kept.size(); ++i) {
        if (!kept[i]) {
            movedShapes_.emplace(ShapeId{was, i}, std::nullopt);
            removed_.push_back(subjectText(*opened_, ShapeId{was, i}));
        }
    }
    for (std::uint32_t i = 0; i < std::max(older.forces.size(), newer.forces.size()); ++i) {
        if (i >= older.forces.size()) {
            added_.push_back(subjectText(*tuned_, ForceId{is, i}));
        } else if (i >= newer.forces.size()) {
            removed_.push_back(subjectText(*opened_, ForceId{was, i}));
        } else {
            compare(ForceId{was, i}, &older.forces[i], &newer.forces[i]);
        }
    }
}

void Differences::compareJoints(JointId was, JointId is) {
    const JointDef& older = opened_->def(was);
    const JointDef& newer = tuned_->def(is);
    compare(was, &older, &newer);
    const auto* oldKind = std::get_if<Custom>(&older.kind);
    const auto* newKind = std::get_if<Custom>(&newer.kind);
    if (oldKind != nullptr && newKind != nullptr && oldKind->kind == newKind->kind) {
        for (std::size_t i = 0; i < std::min(oldKind->values.size(), newKind->values.size()); ++i) {
            add({was, oldKind->values[i].name, oldKind->values[i].value, newKind->values[i].value});
        }
    }
}

void Differences::compare(const Subject& subject, Owner was, Owner is) {
    const Table& table = tableOf(was);
    const Table& newTable = tableOf(is);
    for (const Entry& entry : table) {
        // A new kind has only some of the old one's fields.
        const Entry* twin = &table == &newTable ? &entry : findEntry(newTable, entry.field.name);
        if (entry.slot != nullptr && twin != nullptr && twin->slot != nullptr) {
            add({subject, entry.field.name, load(entry.slot(was)),
                 inOpenedTerms(load(twin->slot(is)))});
        }
    }
}

Value Differences::inOpenedTerms(Value value) const {
    if (auto* body = std::get_if<BodyId>(&value)) {
        *body = counterpart(openedBodies_, *body).value_or(BodyId{});
    } else if (auto* joint = std::get_if<JointId>(&value)) {
        *joint = counterpart(openedJoints_, *joint).value_or(JointId{});
    }
    return value;
}

void Differences::add(Difference difference) {
    const bool woken = difference.field == "awake" && difference.after == Value{true};
    if (!woken && !isSameValue(difference.before, difference.after)) {
        places_.emplace(std::pair(difference.subject, difference.field), all_.size());
        all_.push_back(std::move(difference));
        verdicts_.emplace_back();
    }
}

std::optional<BodyId> Differences::tunedOf(BodyId body) const {
    return counterpart(tunedBodies_, body);
}

std::optional<JointId> Differences::tunedOf(JointId joint) const {
    return counterpart(tunedJoints_, joint);
}

std::optional<ShapeId> Differences::tunedOf(ShapeId shape) const {
    if (const auto moved = movedShapes_.find(shape); moved != movedShapes_.end()) {
        return moved->second;
    }
    const std::optional<BodyId> body = tunedOf(shape.body);
    return body ? std::optional(ShapeId{*body, shape.index}) : std::nullopt;
}

const Difference* Differences::find(const Subject& subject, std::string_view field) const {
    const auto found = places_.find({subject, std::string(field)});
    return found == places_.end() ? nullptr : &all_[found->second];
}

const Difference* Differences::claim(const Subject& subject, std::string_view field) {
    leave(subject, field, {});
    return find(subject, field);
}

void Differences::leave(const Subject& subject, std::string_view field, std::string_view reason) {
    const auto found = places_.find({subject, std::string(field)});
    if (found != places_.end() && (!verdicts_[found->second] || !reason.empty())) {
        verdicts_[found->second] = reason;
    }
}

bool Differences::isWritten(const Difference& difference) const {
    return verdicts_[places_.at({difference.subject, difference.field})] == "";
}

void Differences::note(std::string sentence) {
    if (std::ranges::count(own_, sentence) == 0) {
        own_.push_back(std::move(sentence));
    }
}

std::string Differences::pathOf(const Subject& subject, std::string_view field) const {
    const auto* shape = std::get_if<ShapeId>(&subject);
    const bool alone = shape != nullptr && opened_->shapes(shape->body).size() == 1 &&
                       findEntry(bodyTable(), field) == nullptr;
    return fmt::format("{}.{}", subjectText(*opened_, alone ? Subject{shape->body} : subject),
                       field);
}

std::vector<std::string> Differences::notes(std::string_view tool) const {
    // A note for each field and reason, so that thousands of tiles make one.
    using Kind = std::pair<std::string_view, std::string_view>;
    const std::string unclaimed = fmt::format("the {} file has no place for it", tool);
    std::vector<Kind> kinds;
    std::map<Kind, std::vector<std::string>> paths;
    for (std::size_t i = 0; i < all_.size(); ++i) {
        const std::optional<std::string>& verdict = verdicts_[i];
        const Kind kind{all_[i].field, verdict ? *verdict : unclaimed};
        if (!kind.second.empty()) {
            if (!paths.contains(kind)) {
                kinds.push_back(kind);
            }
            paths[kind].push_back(pathOf(all_[i].subject, all_[i].field));
        }
    }
    std::vector<std::string> notes = own_;
    for (const Kind& kind : kinds) {
        notes.push_back(fmt::format("{}: not written: {}", someOf(paths[kind]), kind.second));
    }
    for (const std::string& name : added_) {
        notes.push_back(fmt::format("{}: not written: it is new, so add it in {}", name, tool));
    }
    for (const std::string& name : removed_) {
        notes.push_back(fmt::format("{}: still in the file: remove it in {}", name, tool));
    }
    std::ranges::transform(notes, notes.begin(), withOctalEscapes);
    return notes;
}

std::string someOf(std::span<const std::string> names) {
    constexpr std::size_t most = 12;
    const std::string first = joined(names.first(std::min(names.size(), most)));
    return names.size() > most ? fmt::format("{} and {} more", first, names.size() - most) : first;
}

} // namespace fulcrum::formats
