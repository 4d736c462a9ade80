#pragma once

#include "collision/meeting_lanes.hpp"
#include "solver/direct/mechanism.hpp"
#include "solver/wide/bounce_pass.hpp"
#include "solver/wide/contact_packing.hpp"
#include "solver/wide/contact_passes.hpp"
#include "solver/wide/hinge_packing.hpp"
#include "solver/wide/hinge_passes.hpp"

namespace fulcrum::detail {

template <class Width>
[[gnu::flatten]] void searchNew(const Grid& grid, const Grid::Move& move, const Finds& finds) {
    grid.searchNew(move, [&](std::uint32_t id) { finds.meet(finds.context, id); });
}

template <class Width> Kernels kernelsOf() {
    using Doubles = typename Width::Doubles;
    using Contacts = ContactLanes<Width>;
    using ContactPack = ContactPacking<Width>;
    using Hinges = HingeLanes<Width>;
    using HingePack = HingePacking<Width>;
    return {
        .searchNew = searchNew<Width>,
        .meet = MeetingLanes<Width>::template run<false>,
        .meetAhead = MeetingLanes<Width>::template run<true>,
        .contacts =
            {eachVector<ContactPack, &ContactPack::pack>,
             eachVector<Contacts, &Contacts::warmStart>,
             twoAtOnce<Contacts, &Contacts::aimSoftly, &Contacts::solvePoints, &Contacts::push>,
             twoAtOnce<Contacts, &Contacts::aimRigidly, &Contacts::solvePoints, &Contacts::relax>,
             eachVector<ContactPack, &ContactPack::unpack>},
        .bounce = eachVector<BounceLanes<Width>, &BounceLanes<Width>::bounce>,
        .hinges = {eachVector<HingePack, &HingePack::pack>, eachVector<Hinges, &Hinges::warmStart>,
                   eachVector<Hinges, &Hinges::push>, eachVector<Hinges, &Hinges::relax>,
                   eachVector<HingePack, &HingePack::unpack>},
        .lanes = Wide<Width>::lanes,
        .makeSingle =
            [] { return makeScalarSolver(Eliminator<double>::with<PackedColumn<Width>>()); },
        .makeBatched = []() -> std::unique_ptr<BatchSolver> {
            return std::make_unique<Mechanism<Doubles>>(
                Eliminator<Doubles>::template with<Twist<Doubles>>());
        }};
}

} // namespace fulcrum::detail
