#pragma once

#include "kernels/bounce_pass.hpp"
#include "kernels/contact_packing.hpp"
#include "kernels/contact_passes.hpp"
#include "kernels/meeting.hpp"
#include "kernels/pin_packing.hpp"
#include "kernels/pin_passes.hpp"

namespace fulcrum::detail {

template <class Width> Kernels kernelsOf() {
    using Contacts = ContactLanes<Width>;
    using ContactPack = ContactPacking<Width>;
    using Pins = PinLanes<Width>;
    using PinPack = PinPacking<Width>;
    return {.meet = MeetingLanes<Width>::template run<false>,
            .meetAhead = MeetingLanes<Width>::template run<true>,
            .contacts = {eachVector<ContactPack, &ContactPack::pack>,
                         eachVector<Contacts, &Contacts::warmStart>,
                         eachVector<Contacts, &Contacts::push>,
                         eachVector<Contacts, &Contacts::relax>,
                         eachVector<ContactPack, &ContactPack::unpack>},
            .bounce = eachVector<BounceLanes<Width>, &BounceLanes<Width>::bounce>,
            .pins = {eachVector<PinPack, &PinPack::pack>, eachVector<Pins, &Pins::warmStart>,
                     eachVector<Pins, &Pins::push>, eachVector<Pins, &Pins::relax>,
                     eachVector<PinPack, &PinPack::unpack>},
            .lanes = Wide<Width>::lanes};
}

} // namespace fulcrum::detail
