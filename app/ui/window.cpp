#include "ui/window.hpp"

#include "ui/autosave.hpp"
#include "ui/document.hpp"
#include "ui/input.hpp"
#include "ui/instruments/instruments.hpp"
#include "ui/instruments/recorder.hpp"
#include "ui/status_file.hpp"

#include <fmt/core.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>
#include <utility>

namespace fulcrum::ui {
namespace {

/// A signal ends the program with no question asked, and leaves unsaved work to be recovered.
volatile std::sig_atomic_t signalled = 0;

/// X11 has no pixel ratio, so a dense display shows only in its DPI.
double displayScale(SDL_Window* window, double pixelRatio) {
    float dpi = 0;
    if (pixelRatio > 1 ||
        SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), &dpi, nullptr, nullptr) != 0) {
        return 1;
    }
    return dpi < 140 ? 1 : std::min(std::floor(dpi / 48.0 + 0.1) / 2, 3.0);
}

class WindowLoop {
public:
    WindowLoop(Graphics& graphics, Testbed& testbed, std::filesystem::path settingsPath)
        : graphics_(graphics), window_(graphics.window()), testbed_(testbed),
          context_(testbed.context()), settingsPath_(std::move(settingsPath)),
          saved_(context_.settings),
          autosave_(context_,
                    settingsPath_.empty() ? "" : settingsPath_.parent_path() / "unsaved") {
        for (const int signal : {SIGINT, SIGTERM}) {
            static_cast<void>(std::signal(signal, [](int) { signalled = 1; }));
        }
        if (const char* file = std::getenv("FULCRUM_STATUS")) {
            statusPath_ = file;
            noteLandmarksIn(&landmarks_);
        }
    }
    WindowLoop(const WindowLoop&) = delete;
    WindowLoop& operator=(const WindowLoop&) = delete;
    ~WindowLoop() { noteLandmarksIn(nullptr); }

    void run() {
        auto last = Clock::now() - framePeriod();
        auto lastSave = last;
        while (!leaving_ && signalled == 0) {
            const auto now = Clock::now();
            frame(std::min(std::chrono::duration<double>(now - last).count(), 0.1));
            last = now;
            if (std::exchange(context_.requests.quit, false)) {
                askToQuit();
            }
            autosave_.tick();
            if (now - lastSave > std::chrono::seconds(2)) {
                lastSave = now;
                save();
            }
            // Where the driver will not wait for the display, the frame rate needs a cap.
            std::this_thread::sleep_until(now + framePeriod() *
                                                    (SDL_GL_GetSwapInterval() == 0 ? 10 : 9) / 10);
        }
        leaving_ ? autosave_.discard() : autosave_.flush();
        save();
    }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::chrono::microseconds framePeriod() const {
        SDL_DisplayMode mode{};
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
        return std::chrono::microseconds(1'000'000 / std::max(mode.refresh_rate, 60));
    }

    void askToQuit() {
        leaveScene(context_, [this] { leaving_ = true; });
        if (!leaving_ && (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0) {
            SDL_RestoreWindow(window_);
        }
    }

    void frame(double seconds) {
        input_.pump(context_);
        render::Size size;
        render::Size pixels;
        SDL_GetWindowSize(window_, &size.width, &size.height);
        SDL_GL_GetDrawableSize(window_, &pixels.width, &pixels.height);
        if ((SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0 || size.width < 1) {
            return;
        }
        const double pixelRatio = static_cast<double>(pixels.width) / size.width;
        chooseScale(size, pixelRatio);
        graphics_.beginFrame(context_.settings.light, scale_, static_cast<float>(pixelRatio));
        input_.tellImGui();
        landmarks_.clear();
        context_.state<Readouts>().clear();
        testbed_.compose({.size = fromIm(ImGui::GetIO().DisplaySize),
                          .pixelRatio = pixelRatio,
                          .seconds = seconds,
                          .keys = input_.sceneKeys()});
        testbed_.draw();
        SDL_GL_SwapWindow(window_);
        context_.state<Recorder>().serve(testbed_, seconds);
        serveRequests();
        showTitle();
        if ((SDL_GetWindowFlags(window_) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) == 0) {
            context_.settings.window = size;
        }
        writeStatus();
    }

    /// It waits for a drag to end, or the size's own slider would move under the pointer.
    void chooseScale(render::Size size, double pixelRatio) {
        if (scale_ == 0 || !ImGui::GetIO().MouseDown[0]) {
            const double room = std::min(static_cast<double>(size.width) / smallestWindow.width,
                                         static_cast<double>(size.height) / smallestWindow.height);
            const double wanted = context_.settings.uiSize * displayScale(window_, pixelRatio);
            scale_ =
                static_cast<float>(std::max(std::min(wanted, std::floor(16 * room) / 16), 0.5));
        }
    }

    void serveRequests() {
        Requests& requests = context_.requests;
        if (const auto shot = std::exchange(requests.screenshot, Requests::Shot::None);
            shot != Requests::Shot::None) {
            context_.attempt([&] {
                const bool withPanels = shot == Requests::Shot::WithPanels;
                saveCapture(
                    context_, "png",
                    render::encodePng(screenshotOf(graphics_, testbed_, withPanels, scale_)));
            });
        }
        if (std::exchange(requests.fullScreen, false)) {
            const bool full = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
            SDL_SetWindowFullscreen(window_, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
        }
    }

    void showTitle() {
        const std::string& name = context_.session.source().name;
        const std::string title =
            name.empty() ? "Fulcrum"
                         : name + (context_.session.unsaved() ? "*" : "") + " - Fulcrum";
        if (title != SDL_GetWindowTitle(window_)) {
            SDL_SetWindowTitle(window_, title.c_str());
        }
    }

    void writeStatus() const {
        if (statusPath_.empty()) {
            return;
        }
        const std::filesystem::path draft = statusPath_.string() + ".new";
        std::ofstream(draft) << statusText(context_, landmarks_);
        std::error_code ignored; // whoever asked for it will see that it is missing
        std::filesystem::rename(draft, statusPath_, ignored);
    }

    void save() {
        Settings& settings = context_.settings;
        settings.scene = context_.session.source().key;
        settings.tunings = context_.session.tunings();
        if (settingsPath_.empty() || settings == saved_) {
            return;
        }
        try {
            saveSettings(settings, settingsPath_);
            saved_ = settings;
        } catch (const Error& error) {
            const std::string text =
                fmt::format("Settings will not be remembered: {}", error.what());
            fmt::print(stderr, "fulcrum: warning: {}\n", text);
            context_.notify(host::Notice::Level::Warning, text);
            settingsPath_.clear();
        }
    }

    Graphics& graphics_;
    SDL_Window* window_;
    Testbed& testbed_;
    Context& context_;
    std::filesystem::path settingsPath_;
    std::filesystem::path statusPath_;
    Settings saved_;
    Autosave autosave_;
    InputQueue input_;
    Landmarks landmarks_;
    float scale_ = 0;
    bool leaving_ = false;
};

} // namespace

void runWindow(Graphics& graphics, Testbed& testbed, const std::filesystem::path& settingsPath) {
    WindowLoop(graphics, testbed, settingsPath).run();
}

} // namespace fulcrum::ui
