// Some of a world's bodies and joints as the text of a scene file, and back into a running world.
#pragma once

#include <fulcrum/edit.hpp>
#include <fulcrum/property.hpp>

namespace fulcrum {

/// What to call a body or joint that a part's joints hold, and that is not in the part.
using OutsideName = std::function<std::string(const Subject&)>;

/// A part that holds nothing outside itself but `ground` makes a whole scene file. Other things
/// are called as subjectText() calls them, unless `outside` is given.
std::string partText(const World& world, const Compound& part, const OutsideName& outside = {});

/// Adds the text's bodies and joints, whose names must be free, and returns them in its order.
/// Its joints may hold what the world has already. Throws Error, and then has added nothing.
Compound addPart(World& world, std::string_view text);

/// The bodies that a joint involves in any role, `ground` too.
std::vector<BodyId> bodiesOf(const World& world, JointId joint);

} // namespace fulcrum
