#include "collision/projectiles.hpp"

#include "state/pair_set.hpp"

namespace fulcrum::detail {

std::span<const std::uint64_t> Projectiles::meetings() {
    keys_.clear();
    nodes_.resize(2 * items.size());
    if (items.size() > 1) {
        build({0, items});
    }
    std::ranges::sort(keys_);
    return keys_;
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves its items
void Projectiles::build(const Subtree& tree) {
    Sweep& whole = nodes_[tree.node] = {};
    for (const Item& item : tree.items) {
        whole.from.include(item.sweep.from);
        whole.to.include(item.sweep.to);
    }
    if (tree.items.size() == 1) {
        return;
    }
    const auto widthOf = [](const Bounds& box) { return std::max(box.size().x, box.size().y); };
    const auto end = widthOf(whole.from) > widthOf(whole.to) ? &Sweep::from : &Sweep::to;
    const auto axis = (whole.*end).size().x > (whole.*end).size().y ? &Vec2::x : &Vec2::y;
    std::ranges::nth_element(tree.items, tree.right().items.begin(), {},
                             [&](const Item& item) { return (item.sweep.*end).min.*axis; });
    build(tree.left());
    build(tree.right());
    meetAcross(tree.left(), tree.right());
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves its items
void Projectiles::meetAcross(const Subtree& a, const Subtree& b) {
    if (!meet(nodes_[a.node], nodes_[b.node])) {
        return;
    }
    if (a.items.size() < b.items.size()) {
        meetAcross(a, b.left());
        meetAcross(a, b.right());
    } else if (a.items.size() > 1) {
        meetAcross(a.left(), b);
        meetAcross(a.right(), b);
    } else {
        keys_.push_back(PairSet::key(a.items[0].id, b.items[0].id));
    }
}

} // namespace fulcrum::detail
