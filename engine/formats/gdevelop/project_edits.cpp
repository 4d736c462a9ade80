#include "gdevelop/project_edits.hpp"

#include "gdevelop/gdevelop.hpp"
#include "gdevelop/scope.hpp"

namespace fulcrum::formats::gdevelop {
namespace {

/// The fields that a parameter stands for, by its name in the sheet of values, less "X" or "Y".
std::span<const std::string_view> fieldsBehind(std::string_view key) {
    static const std::map<std::string_view, std::vector<std::string_view>> fields{
        {"First anchor", {"anchorA"}},
        {"Second anchor", {"anchorB"}},
        {"Anchor", {"anchorA", "anchorB"}},
        {"Target", {"anchorB", "target"}},
        {"First ground anchor", {"groundA"}},
        {"Second ground anchor", {"groundB"}},
        {"Offset", {"offset"}},
        {"Offset angle", {"offsetAngle"}},
        {"Axis angle", {"axis"}},
        {"Reference angle", {"referenceAngle"}},
        {"Length", {"min", "max"}},
        {"Maximum length", {"max"}},
        {"First length", {"min", "max"}},
        {"Second length", {"min", "max"}},
        {"Ratio", {"ratio", "phase"}},
        {"Frequency", {"frequency", "stiff", "suspensionFrequency"}},
        {"Damping ratio", {"damping", "suspensionDamping"}},
        {"Enable limits", {"limit"}},
        {"Minimum angle", {"max"}},
        {"Maximum angle", {"min"}},
        {"Minimum translation", {"min"}},
        {"Maximum translation", {"max"}},
        {"Enable motor", {"motor"}},
        {"Motor speed", {"motorSpeed"}},
        {"Maximum motor torque", {"maxMotorTorque"}},
        {"Maximum motor force", {"maxMotorForce"}},
        {"Maximum force", {"maxForce"}},
        {"Maximum torque", {"maxTorque"}},
        {"Correction factor", {"correction"}},
        {"Allow collision", {"ignore"}}};
    key.remove_suffix(key.ends_with(" X") || key.ends_with(" Y") ? 2 : 0);
    const auto found = fields.find(key);
    return found == fields.end() ? std::span<const std::string_view>{} : found->second;
}

/// A sheet has an action's parameters in their order, but for the first two.
void writeParameters(const JointOrigin& origin, const Settings& was, const Settings& is,
                     Differences& differences, ProjectEdits& edits) {
    const Instruction action(origin.action);
    const std::string holder = "the action " + origin.label;
    const auto changed = [&](std::size_t i) { return was[i].value != is[i].value; };
    for (std::size_t i = 2; i < std::min(was.size(), is.size()); ++i) {
        const std::string& key = is[i].key;
        const std::string_view typed = trimmed(action[i]);
        const std::optional<double> number = typed.empty() ? 0 : numberFrom<double>(typed);
        // Limits that the file has the wrong way round change together.
        const bool lower = key.starts_with("Minimum");
        const bool swapped = (lower || is[i - 1].key.starts_with("Minimum")) && number &&
                             roundedText(*number) != is[i].value && changed(lower ? i + 1 : i - 1);
        const std::span<const std::string_view> fields = fieldsBehind(key);
        if (fields.empty() || (!changed(i) && !swapped)) {
            continue;
        }
        const bool literal = number || is[i].value == "yes" || is[i].value == "no";
        for (const std::string_view field : fields) {
            if (literal) {
                edits.parameter(origin.action["parameters"], i, holder)
                    .want(origin.joint, field, is[i].value);
            } else {
                differences.leave(
                    origin.joint, field,
                    fmt::format("it comes from the expression {} in {}", cited(typed), holder));
            }
        }
    }
}

} // namespace

SharedValue& ProjectEdits::member(Json object, std::string_view key, std::string holder) {
    return members_.try_emplace({object, key}, Place{.holder = std::move(holder)})
        .first->second.value;
}

SharedValue& ProjectEdits::parameter(Json list, std::size_t index, std::string holder) {
    return parameters_.try_emplace({list, index}, Place{.holder = std::move(holder)})
        .first->second.value;
}

std::optional<std::string> ProjectEdits::settled(Json parent, const Place& place) {
    if (!holds(parent)) {
        place.value.leave(*differences_, "it is not in the project's main file, which is the only "
                                         "one that is written");
        return std::nullopt;
    }
    return place.value.settle(*differences_, place.holder);
}

std::string ProjectEdits::finish() {
    for (const auto& [where, place] : members_) {
        if (std::optional<std::string> text = settled(where.first, place)) {
            json_.set(where.first, where.second, *std::move(text));
        }
    }
    std::map<Json, std::size_t> lengths; // an action may leave out its last parameters
    for (const auto& [where, place] : parameters_) {
        const auto& [list, index] = where;
        const std::optional<std::string> text = settled(list, place);
        if (text && index < list.size()) {
            json_.setItem(list, index, jsonString(*text));
        } else if (text) {
            for (std::size_t& size = lengths.try_emplace(list, list.size()).first->second;
                 size <= index; ++size) {
                json_.append(list, jsonString(size == index ? *text : ""));
            }
        }
    }
    return text_.applied();
}

std::vector<std::string> writeJoints(const Origins& origins, Differences& differences,
                                     ProjectEdits& edits) {
    ExportOptions older{.selection = Compound{}};
    ExportOptions newer = older;
    for (const JointOrigin& origin : origins.joints) {
        if (const std::optional<JointId> joint = differences.tunedOf(origin.joint)) {
            older.selection->joints.push_back(origin.joint);
            newer.selection->joints.push_back(*joint);
        }
    }
    Job before(differences.opened(), ExportTarget::GDevelop, older);
    Job after(differences.tuned(), ExportTarget::GDevelop, newer);
    const Sheets was = gdevelopSheets(before);
    const Sheets is = gdevelopSheets(after);
    for (const JointOrigin& origin : origins.joints) {
        const JointId joint = differences.tunedOf(origin.joint).value_or(JointId{});
        if (!was.joints.contains(origin.joint) || !is.joints.contains(joint)) {
            continue;
        }
        bool sameAction = true;
        for (const std::string_view field : {"kind", "bodyA", "bodyB", "jointA", "jointB"}) {
            sameAction = sameAction && differences.find(origin.joint, field) == nullptr;
            differences.leave(origin.joint, field, "that takes another action, to add in GDevelop");
        }
        if (sameAction && origin.action["parameters"].is(JsonType::List)) {
            writeParameters(origin, was.joints.at(origin.joint), is.joints.at(joint), differences,
                            edits);
        }
    }
    after.dropNotesOf(before);
    return after.notes();
}

} // namespace fulcrum::formats::gdevelop
