// What the two halves of the joint tables share.
#pragma once

#include "schema/table_builder.hpp"

namespace fulcrum::tables {

/// The fields that a kind has and others do not, and its readings.
void addKindFields(TableBuilder& t, const JointKind& kind);
void addKindReadings(TableBuilder& t, const JointKind& kind);

template <auto Member> Value jointReading(const World& world, const Subject& subject) {
    return world.state(std::get<JointId>(subject)).*Member;
}

template <class... Kinds> bool isKind(const JointKind& kind) {
    return (std::holds_alternative<Kinds>(kind) || ...);
}

} // namespace fulcrum::tables
