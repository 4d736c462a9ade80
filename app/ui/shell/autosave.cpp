#include "ui/shell/autosave.hpp"

#include "ui/dialogs/dialogs.hpp"

#include <fmt/core.h>

#include <utility>

namespace fulcrum::ui {

Autosave::Autosave(Context& context, std::filesystem::path folder)
    : context_(&context), folder_(std::move(folder)), recovery_(folder_) {
    offerLostWork();
}

void Autosave::tick() {
    using Clock = std::chrono::steady_clock;
    const auto began = Clock::now();
    if (began >= due_ && !ImGui::GetIO().MouseDown[0]) {
        warnIfFails([&] { recovery_.keep(context_->document); });
        due_ = began + std::max<Clock::duration>(std::chrono::milliseconds(500),
                                                 20 * (Clock::now() - began));
    }
}

void Autosave::flush() {
    warnIfFails([&] { recovery_.finish(); });
    warnIfFails([&] {
        recovery_.keep(context_->document);
        recovery_.finish();
    });
}

void Autosave::warnIfFails(const std::function<void()>& write) {
    try {
        if (!folder_.empty()) {
            write();
        }
    } catch (const Error& failure) {
        if (!std::exchange(warned_, true)) {
            context_->warn(
                fmt::format("Unsaved work would not survive a crash: {}", failure.what()));
        }
    }
}

void Autosave::offerLostWork() {
    std::optional<host::Recovery> found = host::Recovery::findLost(folder_);
    if (!found) {
        return;
    }
    const auto lost = std::make_shared<host::Recovery>(std::move(*found));
    const auto restore = [this, lost] {
        lost->restore(context_->session);
        // The copy is this window's from now on, so the work is never without one.
        recovery_.discard();
        recovery_ = std::move(*lost);
    };
    const auto content = [this, lost, restore] {
        paragraph(
            fmt::format("Fulcrum ended before your changes to \"{}\" were saved.", lost->name()),
            theme().text);
        const auto answer = context_->dialogs.buttons({"Discard", "Later", "Restore"});
        if (answer == 0) {
            lost->discard();
            context_->defer([this] { offerLostWork(); });
        } else if (answer == 2) {
            context_->defer([this, restore] { leaveScene(*context_, restore); });
        }
        return answer.has_value();
    };
    context_->dialogs.show(
        {.name = "recovery", .title = "Unsaved work was kept", .modal = false, .content = content});
}

} // namespace fulcrum::ui
