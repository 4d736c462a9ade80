// The public calls on joints.
#include "joints/evaluate.hpp"
#include "world/impl.hpp"

namespace fulcrum {
namespace {

template <class Wanted>
std::vector<JointId> jointsWhere(const detail::State& state, const Wanted& wanted) {
    std::vector<JointId> ids;
    for (std::uint32_t index = 0; index < state.joints.size(); ++index) {
        if (state.joints[index].alive && wanted(state.joints[index])) {
            ids.push_back(state.jointId(index));
        }
    }
    std::ranges::sort(ids, {}, [&](JointId id) { return state.joints[id.index].serial; });
    return ids;
}

} // namespace

JointId World::add(const JointDef& def) { return detail::addJoint(impl_->state, def); }

void World::remove(JointId joint) {
    detail::removeJoint(impl_->state, detail::indexOf(impl_->state, joint));
}

bool World::contains(JointId joint) const {
    const auto& all = impl_->state.joints;
    return joint.index < all.size() && all[joint.index].alive &&
           all[joint.index].generation == joint.generation;
}

std::vector<JointId> World::joints() const {
    return jointsWhere(impl_->state, [](const detail::Joint& joint) { return !joint.removed; });
}

std::vector<JointId> World::removedJoints() const {
    return jointsWhere(impl_->state, [](const detail::Joint& joint) { return joint.removed; });
}

std::vector<JointId> World::jointsOf(BodyId body) const {
    const detail::State& state = impl_->state;
    if (body == ground) {
        return jointsWhere(state, [](const detail::Joint& joint) {
            return joint.bodies[0] == 0 || joint.bodies[1] == 0;
        });
    }
    std::vector<JointId> ids;
    for (const std::uint32_t index : state.infos[detail::indexOf(state, body)].joints) {
        ids.push_back(state.jointId(index));
    }
    return ids;
}

std::optional<JointId> World::findJoint(std::string_view name) const {
    const auto found = impl_->state.names.find(std::string(name));
    if (found == impl_->state.names.end() || !found->second.joint) {
        return {};
    }
    return impl_->state.jointId(found->second.index);
}

const std::string& World::name(JointId joint) const { return def(joint).name; }

std::uint64_t World::userData(JointId joint) const { return def(joint).userData; }

const JointDef& World::def(JointId joint) const {
    return impl_->state.joints[detail::indexOf(impl_->state, joint)].def;
}

void World::set(JointId joint, const JointDef& def) {
    detail::setJoint(impl_->state, detail::indexOf(impl_->state, joint), def);
}

JointState World::state(JointId joint) const {
    return detail::readJoint(impl_->state, detail::indexOf(impl_->state, joint));
}

} // namespace fulcrum
