// Keeps a window's unsaved work on disk, and offers back what an earlier window lost.
#pragma once

#include "host/document/recovery.hpp"
#include "ui/context/context.hpp"

#include <chrono>

namespace fulcrum::ui {

class Autosave {
public:
    /// With no folder it does nothing.
    Autosave(Context& context, std::filesystem::path folder);

    /// Once a frame. It spends at most a twentieth of the time on copying the scene.
    void tick();
    /// Before the program ends without asking.
    void flush();
    /// The user has saved the work or given it up.
    void discard() { recovery_.discard(); }

private:
    void offerLostWork();
    void warnIfFails(const std::function<void()>& write);

    Context* context_;
    std::filesystem::path folder_;
    host::Recovery recovery_;
    std::chrono::steady_clock::time_point due_;
    bool warned_ = false;
};

} // namespace fulcrum::ui
