#include <fulcrum/schema.hpp>

#include <catch2/catch.hpp>

namespace fulcrum {

TEST_CASE("A kind's traits agree with its fields", "[joints]") {
    for (const std::string& name : schema::jointKindNames()) {
        INFO(name);
        const JointDef def{.kind = schema::jointKindNamed(name)};
        const JointTraits& traits = traitsOf(def.kind);
        const auto has = [&](std::string_view field) {
            return schema::findEntry(schema::tableOf(&def), field) != nullptr;
        };
        CHECK(traits.name == name);
        CHECK(traits.hasAxis == (has("axis") && has("translation")));
        CHECK(traits.hasLimits == (has("min") && has("max")));
        CHECK(traits.hasMotor == (has("motor") && has("motorSpeed")));
    }
}

} // namespace fulcrum
