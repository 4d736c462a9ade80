// A list of assemblies, with the layouts that they share. A layout follows from its signature
// alone, and is kept for as long as some assembly has that signature.
#pragma once

#include "solver/direct/layout.hpp"
#include "state/state.hpp"

#include <memory>

namespace fulcrum::detail {

class Assemblies {
public:
    /// Starts a new list.
    void clear();
    /// Adds one whose factor takes at most `budget` block products for each body, if it can. With a
    /// budget of 0 it always can, and has no factor.
    bool add(const State& state, std::span<const std::uint32_t> joints,
             std::span<const std::uint32_t> pairs, std::uint32_t budget);

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    /// Good until the next add().
    Assembly operator[](std::size_t index);
    /// A small number that is the same for assemblies of one layout.
    [[nodiscard]] std::size_t layoutIndexOf(std::size_t index) const {
        return entries_[index].layout;
    }
    [[nodiscard]] std::size_t layoutCount() const { return kept_.size(); }

private:
    struct Entry {
        std::uint32_t layout = 0;
        std::uint32_t firstBody = 0;
        std::uint32_t firstId = 0;
        std::uint32_t jointCount = 0;
        bool strained = false;
    };

    struct Kept {
        std::vector<std::uint32_t> signature; // empty while it is spare
        std::uint64_t hash = 0;
        bool used = false; // in this list
        bool affordable = false;
        std::unique_ptr<Layout> layout = std::make_unique<Layout>();
    };

    void sign(const State& state, std::uint32_t shape, std::span<const std::uint32_t> bodies);
    std::uint32_t findLayout();
    void index(std::uint32_t kept);
    void reindex();
    bool layOut(Layout& layout);

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> bodies_;
    std::vector<std::uint32_t> ids_;

    std::vector<Kept> kept_;
    std::vector<std::uint32_t> spare_;
    std::vector<std::uint32_t> table_; // of kept layouts, by hash

    // Of the assembly in hand.
    std::vector<std::uint32_t> signature_;
    std::vector<std::uint32_t> codes_; // by body: twice its rank, and 1 if it is dynamic
    std::size_t firstBody_ = 0;
    std::vector<std::uint32_t> links_; // by rank
    MinimumDegree ordering_;
};

} // namespace fulcrum::detail
