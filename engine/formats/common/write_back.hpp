// What the writers of a game's own file share, beyond finding the differences.
#pragma once

#include "common/differences.hpp"

namespace fulcrum::formats {

/// A number as an editor would show it: to ten figures, with no noise from a change of units.
std::string tidyNumber(double number);

/// For a format that has only densities: where a body has been given a mass, its shapes get the
/// densities that come to the same.
World withMassesAsDensities(const World& opened, World tuned);

/// The changes that fall on one value of the file.
class SharedValue {
public:
    void want(const Subject& subject, std::string_view field, std::string text) {
        wishes_.push_back({subject, std::string(field), std::move(text)});
    }
    /// Claims them, and gives the text to write. If they disagree, it leaves them all instead.
    /// `holder` is where the value is, such as `the object "Crate"`.
    std::optional<std::string> settle(Differences& differences, std::string_view holder) const;
    void leave(Differences& differences, std::string_view reason) const;

private:
    struct Wish {
        Subject subject{};
        std::string field{};
        std::string text{};
    };

    std::vector<Wish> wishes_;
};

/// Holds the writer to its claims, given the world that the new text opens as. It notes each value
/// that has not come out as tuned, and each other one that has changed with them.
void checkOutcome(Differences& differences, const World& reopened);

} // namespace fulcrum::formats
