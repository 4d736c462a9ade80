#include "ui/context/context.hpp"

#include "ui/instruments/instruments.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>

namespace fulcrum::ui {
namespace {

template <class Id> std::vector<Id> idsAmong(std::span<const Selection> things) {
    std::vector<Id> ids;
    for (const Selection& thing : things) {
        if (const Id* id = std::get_if<Id>(&thing)) {
            ids.push_back(*id);
        }
    }
    return ids;
}

} // namespace

void Context::select(const Selection& chosen) { selectAll({chosen}); }

void Context::selectAll(std::vector<Selection> chosen) {
    std::erase(chosen, Selection{});
    selection = chosen.empty() ? Selection{} : chosen.front();
    showWorld = chosen.empty();
    std::sort(chosen.begin(), chosen.end());
    chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
    selected = std::move(chosen);
}

void Context::toggleSelected(const Selection& thing) {
    std::vector<Selection> chosen = selected;
    if (std::erase(chosen, thing) == 0) {
        chosen.insert(chosen.begin(), thing);
    }
    selectAll(std::move(chosen));
}

bool Context::isSelected(const Selection& thing) const {
    return std::binary_search(selected.begin(), selected.end(), thing);
}

std::vector<BodyId> Context::selectedBodies() const { return idsAmong<BodyId>(selected); }
std::vector<JointId> Context::selectedJoints() const { return idsAmong<JointId>(selected); }

void Context::notify(host::Notice::Level level, std::string text) {
    constexpr std::size_t most = 4;
    std::erase_if(toasts, [&](const Toast& toast) { return toast.notice.text == text; });
    if (toasts.size() == most) {
        toasts.erase(toasts.begin());
    }
    toasts.push_back({{level, std::move(text)}, level == host::Notice::Level::Info ? 6.0 : 12.0});
}

bool Context::attempt(const std::function<void()>& change) {
    std::erase_if(toasts, [](const Toast& toast) { return toast.refusal; });
    try {
        change();
        return true;
    } catch (const Error& error) {
        notify(host::Notice::Level::Error, error.what());
        toasts.back().refusal = true;
        return false;
    }
}

void Context::step() {
    session.setPaused(true);
    session.step();
    afterStep();
}

void Context::afterStep() {
    const double taken = world().profile().total;
    stepMilliseconds = stepMilliseconds == 0 ? taken : std::lerp(stepMilliseconds, taken, 0.05);
    plots.sample(session);
    noteBreak(*this);
}

std::string displayName(const World& world, BodyId body) {
    const std::string& name = world.name(body);
    return name.empty() ? fmt::format("body {}", body.index) : name;
}

std::string displayName(const World& world, JointId joint) {
    const JointDef& def = world.def(joint);
    return def.name.empty() ? fmt::format("{} {}", kindName(def.kind), joint.index + 1) : def.name;
}

std::filesystem::path writeNewFile(const std::filesystem::path& folder, std::string_view stem,
                                   std::string_view extension, std::string_view content) {
    const auto failure = [&](std::error_code cause) {
        return Error(fmt::format("Cannot save in {}: {}", folder.string(), cause.message()));
    };
    std::error_code error;
    if (std::filesystem::create_directories(folder, error); error) {
        throw failure(error);
    }
    for (int number = 1;; ++number) {
        auto file = folder / fmt::format("{}-{:03}.{}", stem, number, extension);
        // "x" fails if the file exists, so nothing is overwritten, even by two windows at once.
        std::FILE* stream = std::fopen(file.c_str(), "wbx");
        if (stream == nullptr) {
            if (errno == EEXIST) {
                continue;
            }
            throw failure({errno, std::generic_category()});
        }
        const bool whole = std::fwrite(content.data(), 1, content.size(), stream) == content.size();
        if (std::fclose(stream) != 0 || !whole) {
            const std::error_code cause(errno, std::generic_category());
            std::filesystem::remove(file, error);
            throw failure(cause);
        }
        return file;
    }
}

} // namespace fulcrum::ui
