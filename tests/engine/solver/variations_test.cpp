// Each known-answer case must hold however its scene is written down.
#include "acceptance/case.hpp"
#include "kit.hpp"

#include <catch2/catch.hpp>

namespace fulcrum::kit {
namespace {

void shuffleEntries(nlohmann::json& list, Dice& dice) {
    for (std::size_t i = list.size(); i > 1; --i) {
        std::swap(list[i - 1], list[dice.below(i)]);
    }
}

template <class Change> void checkEveryCase(const Change& change) {
    for (const char* set : {"core", "hard"}) {
        for (acceptance::Case& test : acceptance::casesOf(set)) {
            INFO(test.name);
            if (change(test)) {
                acceptance::check(test);
            }
        }
    }
}

} // namespace

TEST_CASE("The cases hold with bodies and joints in any order", "[variations]") {
    Dice dice(GENERATE(1U, 2U));
    checkEveryCase([&](acceptance::Case& test) {
        shuffleEntries(test.scene["bodies"], dice);
        shuffleEntries(test.scene["joints"], dice);
        return true;
    });
}

TEST_CASE("The cases of reported faults hold with their bodies in reverse", "[variations]") {
    for (acceptance::Case& test : acceptance::casesOf("reports")) {
        INFO(test.name);
        nlohmann::json& bodies = test.scene["bodies"];
        std::reverse(bodies.begin(), bodies.end());
        acceptance::check(test);
    }
}

TEST_CASE("The cases hold with twice the substeps", "[variations]") {
    checkEveryCase([](acceptance::Case& test) {
        test.scene["world"]["substeps"] = 8;
        return true;
    });
}

TEST_CASE("The cases hold 10,000 km from the origin", "[variations]") {
    checkEveryCase([](acceptance::Case& test) {
        // These two measure about the origin.
        if (test.name == "world_scale_live" || test.name == "carrier_conserves_momentum") {
            return false;
        }
        constexpr double far = -1e7;
        const auto move = [](nlohmann::json& point) { point[0] = point[0].get<double>() + far; };
        for (nlohmann::json& body : test.scene["bodies"]) {
            move(body["position"]);
        }
        for (nlohmann::json& joint : test.scene["joints"]) {
            if (joint["bodyA"] == "world" && !joint.contains("anchor")) {
                joint.emplace("anchorA", nlohmann::json::array({0, 0}));
                move(joint["anchorA"]);
            }
            for (const char* field : {"anchor", "groundA", "groundB", "target"}) {
                if (joint.contains(field)) {
                    move(joint[field]);
                }
            }
        }
        for (acceptance::Expectation& wanted : test.expectations) {
            if (wanted.path.ends_with("position.x") && wanted.measure != "range" &&
                wanted.measure != "slope" && wanted.measure != "period") {
                wanted.low += far;
                wanted.high += far;
            }
        }
        std::ranges::replace(test.edits, std::string("2:m.target.x=6"), "2:m.target.x=-9999994");
        return true;
    });
}

} // namespace fulcrum::kit
