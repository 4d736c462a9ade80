#include "ui/shell/window.hpp"

#include "platform/display.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/shell/autosave.hpp"
#include "ui/shell/input.hpp"
#include "ui/shell/recorder.hpp"
#include "ui/shell/status_file.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <thread>
#include <utility>

namespace fulcrum::ui {
namespace {

class WindowLoop {
public:
    WindowLoop(Graphics& graphics, Testbed& testbed, std::filesystem::path settingsPath)
        : graphics_(graphics), window_(graphics.window()), testbed_(testbed),
          context_(testbed.context()), settingsPath_(std::move(settingsPath)),
          saved_(context_.settings), settingsWatch_(settingsPath_),
          autosave_(context_,
                    settingsPath_.empty() ? "" : settingsPath_.parent_path() / "unsaved") {
        // A signal ends it with no question asked, and leaves unsaved work to be recovered.
        platform::catchEndSignals();
        if (const char* file = std::getenv("FULCRUM_STATUS")) {
            statusPath_ = file;
            noteLandmarksIn(&landmarks_);
        }
    }
    ~WindowLoop() { noteLandmarksIn(nullptr); }

    /// A frame, and the wait that follows it. False once the window has closed.
    bool turn() {
        if (leaving_ || platform::askedToEnd()) {
            leaving_ ? autosave_.discard() : autosave_.flush();
            save();
            return false;
        }
        if (resting()) {
            return true;
        }
        const auto now = Clock::now();
        const double seconds = std::chrono::duration<double>(now - last_).count();
        frame(timePasses() ? std::min(seconds, 0.1) : seconds);
        last_ = now;
        if (std::exchange(context_.requests.quit, false)) {
            askToQuit();
        }
        autosave_.tick();
        if (now - lastSave_ > std::chrono::seconds(2)) {
            lastSave_ = now;
            save();
        }
        restsUntil_ = now > wakefulUntil_ ? Clock::now() + restAfter(Clock::now() - now) : now;
        // Where the driver will not wait for the display, the frame rate needs a cap.
        if (!platform::inBrowser) {
            std::this_thread::sleep_until(now + framePeriod() *
                                                    (SDL_GL_GetSwapInterval() == 0 ? 10 : 9) / 10);
        }
        return true;
    }

    void keep() {
        if (!leaving_) {
            autosave_.flush();
            save();
        }
    }

    [[nodiscard]] std::string sceneToShare() const {
        const host::Document& document = context_.document;
        return document.source().name + '\n' +
               simulationText(document.source(), document.start(), document.edits()).text;
    }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::chrono::microseconds framePeriod() const {
        SDL_DisplayMode mode{};
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
        return std::chrono::microseconds(1'000'000 / std::max(mode.refresh_rate, 60));
    }

    [[nodiscard]] bool timePasses() const {
        return !context_.player.paused() && context_.world().def().timeScale > 0;
    }

    void stayAwake(std::chrono::milliseconds time) {
        wakefulUntil_ = std::max(wakefulUntil_, Clock::now() + time);
    }

    /// A window at rest still lays out a few frames a second, and so sees a file change or work on
    /// another thread end. A large scene does so less often.
    static std::chrono::milliseconds restAfter(Clock::duration frameTook) {
        using namespace std::chrono;
        return std::clamp(duration_cast<milliseconds>(50 * frameTook), 333ms, 1000ms);
    }

    /// Input ends a rest. A desktop waits for that here, and a page, which may not, looks again.
    bool resting() {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(restsUntil_ - Clock::now());
        if (left.count() <= 0) {
            return false;
        }
        const int wait = platform::inBrowser ? 0 : static_cast<int>(left.count());
        if (SDL_WaitEventTimeout(nullptr, wait) == 0) {
            return platform::inBrowser;
        }
        last_ = Clock::now() - framePeriod();
        return false;
    }

    /// A frame that looks as the last did is not drawn.
    void show(bool afterInput) {
        const std::size_t digest = timePasses() ? 0 : testbed_.digest();
        if (std::exchange(shown_, digest) != digest || timePasses() || afterInput) {
            testbed_.draw();
            SDL_GL_SwapWindow(window_);
            ++drawn_;
            stayAwake(std::chrono::milliseconds(100));
        }
    }

    void askToQuit() {
        leaveScene(context_, [this] { leaving_ = true; });
        if (!leaving_ && (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0) {
            SDL_RestoreWindow(window_);
        }
    }

    void frame(double seconds) {
        const bool input = input_.pump(context_);
        if (input) {
            stayAwake(std::chrono::seconds(1)); // long enough for a tooltip to show
        }
        render::Size size;
        render::Size pixels;
        SDL_GetWindowSize(window_, &size.width, &size.height);
        SDL_GL_GetDrawableSize(window_, &pixels.width, &pixels.height);
        if ((SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0 || size.width < 1) {
            return;
        }
        const double pixelRatio = static_cast<double>(pixels.width) / size.width;
        chooseScale(size);
        graphics_.beginFrame(context_.settings.light, scale_, static_cast<float>(pixelRatio));
        input_.tellImGui();
        landmarks_.clear();
        context_.readouts.clear();
        testbed_.compose({.size = fromIm(ImGui::GetIO().DisplaySize),
                          .pixelRatio = pixelRatio,
                          .seconds = seconds,
                          .keys = input_.sceneKeys()});
        show(input);
        recorder_.serve(testbed_, seconds);
        serveRequests();
        showTitle();
        if ((SDL_GetWindowFlags(window_) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) == 0) {
            context_.settings.window = size;
        }
        writeStatus();
    }

    /// It waits for a drag to end, or the size's own slider would move under the pointer.
    void chooseScale(render::Size size) {
        if (scale_ == 0 || !ImGui::GetIO().MouseDown[0]) {
            const double room = std::min(static_cast<double>(size.width) / smallestWindow.width,
                                         static_cast<double>(size.height) / smallestWindow.height);
            const double wanted = context_.settings.uiSize * platform::desktopScale(window_);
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
                context_.saveCapture("png", render::encodePng(screenshotOf(graphics_, testbed_,
                                                                           withPanels, scale_)));
            });
        }
        if (std::exchange(requests.fullScreen, false)) {
            const bool full = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
            SDL_SetWindowFullscreen(window_, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
        }
    }

    void showTitle() {
        const std::string& name = context_.document.source().name;
        const std::string title =
            name.empty() ? "Fulcrum"
                         : name + (context_.document.unsaved() ? "*" : "") + " - Fulcrum";
        if (title != SDL_GetWindowTitle(window_)) {
            SDL_SetWindowTitle(window_, title.c_str());
        }
    }

    void writeStatus() const {
        if (statusPath_.empty()) {
            return;
        }
        const std::filesystem::path draft = statusPath_.string() + ".new";
        std::ofstream(draft) << statusText(context_, landmarks_, drawn_,
                                           Clock::now() > wakefulUntil_);
        std::error_code ignored; // whoever asked for it will see that it is missing
        std::filesystem::rename(draft, statusPath_, ignored);
    }

    /// So that a scene opens with the values that another window has tuned meanwhile.
    void takeOthersTunings() {
        // One that cannot be read is put aside by the next save.
        text::succeeds([&] {
            context_.document.setTunings(loadSettings(settingsPath_).tunings);
            saved_.tunings = context_.settings.tunings = context_.document.tunings();
        });
    }

    void save() {
        Settings& settings = context_.settings;
        settings.scene = context_.document.source().key;
        settings.tunings = context_.document.tunings();
        try {
            if (!settingsPath_.empty() && settings != saved_) {
                saveSettings(settings, settingsPath_, saved_);
                saved_ = settings;
            }
            if (!settingsPath_.empty() && settingsWatch_.changed()) {
                takeOthersTunings();
            }
        } catch (const Error& error) {
            const std::string text =
                fmt::format("Settings will not be remembered: {}", error.what());
            platform::printMessage("warning: " + text);
            context_.warn(text);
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
    platform::FileWatch settingsWatch_;
    Autosave autosave_;
    InputQueue input_;
    Recorder recorder_;
    Landmarks landmarks_;
    Clock::time_point last_ = Clock::now() - framePeriod(); ///< when the last frame began
    Clock::time_point lastSave_ = last_;
    Clock::time_point wakefulUntil_;
    Clock::time_point restsUntil_;
    std::size_t shown_ = 0; ///< the digest of the frame on the screen
    std::uint64_t drawn_ = 0;
    float scale_ = 0;
    bool leaving_ = false;
};

} // namespace

void runWindow(Graphics& graphics, Testbed& testbed, const std::filesystem::path& settingsPath,
               const std::shared_ptr<void>& owner) {
    const auto loop = std::make_shared<WindowLoop>(graphics, testbed, settingsPath);
    platform::runFrames({.next = [owner, loop] { return loop->turn(); },
                         .keep = [loop] { loop->keep(); },
                         .typing = [] { return ImGui::GetIO().WantTextInput; },
                         .scene = [loop] { return loop->sceneToShare(); }});
}

} // namespace fulcrum::ui
