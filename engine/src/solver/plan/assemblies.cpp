// A signature is the budget and then, for each member, its shape, how many bodies it has, and the
// code of each.
#include "solver/plan/assemblies.hpp"

namespace fulcrum::detail {
namespace {

constexpr std::uint32_t rolesShift = 8;

/// Calls visit(shape, codes) for each member.
template <class Visit>
void eachMember(std::span<const std::uint32_t> signature, const Visit& visit) {
    for (std::size_t at = 1; at < signature.size();) {
        const std::size_t roles = signature[at] >> rolesShift;
        visit(static_cast<std::uint8_t>(signature[at]), signature.subspan(at + 1, roles));
        at += 1 + roles;
    }
}

void fillStencil(Member& member, const Pattern& pattern) {
    Stencil& stencil = member.stencil;
    for (std::size_t role = 0; role < member.roles; ++role) {
        const auto known = std::span(stencil.links).first(stencil.count);
        const auto entry =
            static_cast<std::uint8_t>(std::ranges::find(known, member.links[role]) - known.begin());
        member.entries[role] = entry;
        stencil.links[entry] = member.links[role];
        stencil.count = std::max<std::uint32_t>(stencil.count, entry + 1);
    }
    std::size_t next = 0;
    for (std::size_t i = 1; i < stencil.count; ++i) {
        for (std::size_t k = 0; k < i; ++k) {
            stencil.blocks[next++] = pattern.blockOf(stencil.links[i], stencil.links[k]);
        }
    }
}

} // namespace

void Assemblies::clear() {
    entries_.clear();
    bodies_.clear();
    ids_.clear();
    spare_.clear();
    for (std::uint32_t i = 0; i < kept_.size(); ++i) {
        if (!std::exchange(kept_[i].used, false)) {
            kept_[i].signature.clear();
            spare_.push_back(i);
        }
    }
    reindex();
}

Assembly Assemblies::operator[](std::size_t index) {
    Entry& entry = entries_[index];
    return {kept_[entry.layout].layout.get(), &bodies_[entry.firstBody], &ids_[entry.firstId],
            entry.jointCount, &entry.strained};
}

void Assemblies::sign(const State& state, std::uint32_t shape,
                      std::span<const std::uint32_t> bodies) {
    signature_.push_back(shape | static_cast<std::uint32_t>(bodies.size()) << rolesShift);
    for (const std::uint32_t body : bodies) {
        if (codes_[body] == none) {
            codes_[body] = 2 * static_cast<std::uint32_t>(bodies_.size() - firstBody_) +
                           (state.bodies[body].dynamic() ? 1 : 0);
            bodies_.push_back(body);
        }
        signature_.push_back(codes_[body]);
    }
}

bool Assemblies::add(const State& state, std::span<const std::uint32_t> joints,
                     std::span<const std::uint32_t> pairs, std::uint32_t budget) {
    codes_.resize(state.bodies.size(), none);
    firstBody_ = bodies_.size();
    signature_.assign(1, budget);
    for (const std::uint32_t id : joints) {
        const Hinge& hinge = state.hinges[id];
        const auto [a, b, c, d] = hinge.bodies;
        sign(state, budget > 0 ? hinge.shape : std::uint8_t{Hinge::Other},
             std::span(hinge.bodies).first(c != 0 || d != 0 || a == b ? 4 : 2));
    }
    for (const std::uint32_t id : pairs) {
        sign(state, Hinge::Other, state.pairs[id].bodies);
    }
    for (const std::uint32_t body : std::span(bodies_).subspan(firstBody_)) {
        codes_[body] = none;
    }
    const std::uint32_t layout = findLayout();
    kept_[layout].used = true;
    if (!kept_[layout].affordable) {
        bodies_.resize(firstBody_);
        return false;
    }
    entries_.push_back({layout, static_cast<std::uint32_t>(firstBody_),
                        static_cast<std::uint32_t>(ids_.size()),
                        static_cast<std::uint32_t>(joints.size())});
    ids_.insert(ids_.end(), joints.begin(), joints.end());
    ids_.insert(ids_.end(), pairs.begin(), pairs.end());
    return true;
}

void Assemblies::index(std::uint32_t kept) {
    std::size_t place = kept_[kept].hash;
    while (table_[place & (table_.size() - 1)] != none) {
        ++place;
    }
    table_[place & (table_.size() - 1)] = kept;
}

void Assemblies::reindex() {
    table_.assign(std::bit_ceil(4 * kept_.size() + 4), none);
    for (std::uint32_t i = 0; i < kept_.size(); ++i) {
        if (!kept_[i].signature.empty()) {
            index(i);
        }
    }
}

std::uint32_t Assemblies::findLayout() {
    std::uint64_t hash = 0;
    for (const std::uint32_t word : signature_) {
        hash = hash * 33 + word;
    }
    hash = hash * 0x9E3779B97F4A7C15ULL >> 32U;
    for (std::size_t place = hash; table_[place & (table_.size() - 1)] != none; ++place) {
        const std::uint32_t known = table_[place & (table_.size() - 1)];
        if (kept_[known].hash == hash && kept_[known].signature == signature_) {
            return known;
        }
    }
    const std::uint32_t made = takeIndex(kept_, spare_);
    if (2 * kept_.size() > table_.size()) {
        reindex();
    }
    Kept& kept = kept_[made];
    kept.signature = signature_;
    kept.hash = hash;
    kept.affordable = layOut(*kept.layout);
    index(made);
    return made;
}

bool Assemblies::layOut(Layout& layout) {
    const std::uint32_t budget = signature_[0];
    const auto isDynamic = [](std::uint32_t code) { return code % 2 == 1; };
    links_.assign(bodies_.size() - firstBody_, none);
    std::uint32_t dynamicCount = 0;
    eachMember(signature_, [&](std::uint8_t, std::span<const std::uint32_t> codes) {
        for (const std::uint32_t code : codes) {
            links_[code / 2] =
                isDynamic(code) && links_[code / 2] == none ? dynamicCount++ : links_[code / 2];
        }
    });
    ordering_.start(dynamicCount);
    eachMember(signature_, [&](std::uint8_t, std::span<const std::uint32_t> codes) {
        for (std::size_t i = 1; i < codes.size() && budget > 0; ++i) {
            for (const std::uint32_t other : codes.first(i)) {
                if (isDynamic(codes[i]) && isDynamic(other)) {
                    ordering_.join(links_[codes[i] / 2], links_[other / 2]);
                }
            }
        }
    });
    if (!ordering_.eliminate(std::uint64_t{budget} * dynamicCount, layout.pattern)) {
        // What a mesh has taken is not worth keeping.
        ordering_ = {};
        layout = {};
        return false;
    }
    layout.dynamicCount = dynamicCount;
    layout.appearances.resize(links_.size());
    for (std::uint32_t rank = 0; rank < links_.size(); ++rank) {
        links_[rank] = links_[rank] == none ? dynamicCount++ : ordering_.places()[links_[rank]];
        layout.appearances[links_[rank]] = rank;
    }
    layout.factored = budget > 0;
    layout.onlyHinges = true;
    layout.members.clear();
    eachMember(signature_, [&](std::uint8_t shape, std::span<const std::uint32_t> codes) {
        Member& member = layout.members.emplace_back();
        member.shape = shape;
        member.roles = static_cast<std::uint8_t>(codes.size());
        std::ranges::transform(codes, member.links.begin(),
                               [&](std::uint32_t code) { return links_[code / 2]; });
        fillStencil(member, layout.pattern);
        layout.onlyHinges = layout.onlyHinges && shape != Hinge::Other;
    });
    return true;
}

} // namespace fulcrum::detail
