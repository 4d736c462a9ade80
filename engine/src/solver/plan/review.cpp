#include "solver/plan/review.hpp"

#include "solver/direct/refinement.hpp"
#include "solver/plan/excuses.hpp"

namespace fulcrum::detail {

namespace {

/// Whether a body that seemed wedged has since been pressed far deeper into, or by, one of quite
/// another mass. That is a load, and needs rigid contacts.
bool isCrushed(const State& state, std::uint32_t body, float wedgeDepth) {
    bool crushed = false;
    state.eachPair(body, [&](std::uint32_t id) {
        const Pair& pair = state.pairs[id];
        const auto [heavy, light] =
            std::minmax(state.bodies[pair.bodies[0]].invMass, state.bodies[pair.bodies[1]].invMass);
        crushed = crushed || (pair.solid && heavy > 0 && light > crushingRatio * heavy &&
                              -pair.leastSeparation() - pair.excuse > crushedDepths * wedgeDepth);
    });
    return crushed;
}

} // namespace

Review::Evidence& Review::about(std::uint32_t slot) {
    if (!std::exchange(evidence_[slot].noted, true)) {
        noted_.push_back(slot);
    }
    return evidence_[slot];
}

void Review::noteRigid(const State& state, const Assembly& island) {
    for (std::size_t link = 0; link < island.layout->dynamicCount; ++link) {
        Evidence& evidence = about(state.bodies[island.bodyOf(link)].slot);
        evidence.rigid = true;
        evidence.strained = *island.strained;
    }
    for (std::size_t i = island.jointCount; i < island.layout->members.size(); ++i) {
        const Pair& pair = state.pairs[island.ids[i]];
        const float depth = -pair.leastSeparation() - pair.excuse;
        for (const std::uint32_t body : pair.bodies) {
            if (depth > 2 * sinkingOf(state, pair) && state.bodies[body].dynamic()) {
                float& deepest = evidence_[state.bodies[body].slot].depth;
                deepest = std::max(deepest, depth);
            }
        }
    }
}

ContactMode Review::judge(const Evidence& evidence, const WorldDef& def, Strain& strain) {
    const auto step = static_cast<float>(def.timeStep);
    strain.sunkFor = evidence.pressed ? strain.sunkFor + step : 0;
    const bool loaded = evidence.strained || strain.sunkFor > sinkingPatience;
    strain.rigidFor = loaded ? rigidTime : std::max(strain.rigidFor - step, 0.0F);
    if (evidence.rigid) {
        if (strain.wedgedFor == 0 || evidence.depth < 0.8F * strain.depth) {
            strain.wedgedFor = 0;
            strain.depth = evidence.depth;
        }
        strain.wedgedFor = evidence.depth > 0 ? strain.wedgedFor + step : 0;
    } else {
        strain.wedgedFor =
            evidence.sunk && strain.wedgedFor > wedgeTime ? strain.wedgedFor + step : 0;
    }
    if (strain.wedgedFor > wedgeTime) {
        return ContactMode::Soft;
    }
    if (strain.rigidFor > 0) {
        return ContactMode::Rigid;
    }
    if (strain.sunkFor > 0 || (evidence.rigid && strain.wedgedFor > 0)) {
        return ContactMode::Timed;
    }
    strain = {};
    return ContactMode::Calm;
}

void Review::start(Motions& motions, const Plan& plan) {
    for (std::uint32_t slot = 1; slot < motions.masses.size(); ++slot) {
        float& sinking = motions.masses[slot].turn;
        sinking = plan.mayBeRigid(slot) ? sinking : std::numeric_limits<float>::max();
    }
}

void Review::update(State& state, const Motions& motions, Plan& plan) {
    evidence_.resize(state.awake.size());
    const auto noteSunk = [&](std::uint32_t slot, bool rising) {
        const bool mayBeLoaded = !plan.isAdrift(slot) || motions.loads[slot].force != Vec2{};
        if (plan.mayBeRigid(slot) && mayBeLoaded && !motions.standings[slot].emerging) {
            about(slot).sunk = true;
            about(slot).pressed |= !rising;
        }
    };
    plan.contacts.eachMarked(&BlockHeader::sunk, [&](const ContactBlock& block, std::size_t lane) {
        const bool rising = ((block.header.rising >> lane) & 1U) != 0;
        noteSunk(block.header.slotsA[lane], rising);
        noteSunk(block.header.slotsB[lane], rising);
    });
    for (const Batch& batch : plan.batches) {
        for (const Assembly& assembly : std::span(batch.lanes).first(batch.count)) {
            if (assembly.jointCount < assembly.layout->members.size()) {
                noteRigid(state, assembly);
            }
        }
    }
    for (const std::uint32_t slot : plan.standingAlone) {
        if (isRocking(state, state.awake[slot])) {
            about(slot).strained = true;
        }
    }
    for (std::uint32_t slot = 1; slot < motions.standings.size(); ++slot) {
        if (motions.standings[slot].mode != ContactMode::Calm) {
            about(slot);
        }
    }
    for (const std::uint32_t slot : noted_) {
        const std::uint32_t index = state.awake[slot];
        Strain& strain = state.infos[index].strain;
        if (strain.wedgedFor > excuseTime &&
            (excuseOverlaps(state, plan, index) || isCrushed(state, index, strain.depth))) {
            strain.wedgedFor = 0;
        }
        const ContactMode mode = judge(std::exchange(evidence_[slot], {}), state.def, strain);
        state.modesChanged |= std::max(mode, ContactMode::Timed) !=
                              std::max(motions.standings[slot].mode, ContactMode::Timed);
        state.bodies[index].mode = mode;
    }
    noted_.clear();
}

} // namespace fulcrum::detail
