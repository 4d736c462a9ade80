#include "ui/shell/recorder.hpp"

#include "platform/task.hpp"
#include "render/pictures/clip.hpp"

#include <condition_variable>
#include <deque>
#include <utility>

namespace fulcrum::ui {
namespace {

constexpr int clipRate = render::ClipEncoder::framesPerSecond;
constexpr double longestClip = 300; // seconds

/// Scaled to fit and centred, for a view that has changed its size since the clip began.
render::Image letterboxed(const render::Image& image, render::Size size, Colour border) {
    const double shrink =
        std::max({1.0, 1.0 * image.size.width / size.width, 1.0 * image.size.height / size.height});
    const auto source = [shrink](int at, int side, int sourceSide) {
        return static_cast<int>(std::floor((at - side / 2.0) * shrink + sourceSide / 2.0));
    };
    render::Image fitted{size};
    for (int row = 0; row < size.height; ++row) {
        const int y = source(row, size.height, image.size.height);
        for (int column = 0; column < size.width; ++column) {
            const int x = source(column, size.width, image.size.width);
            if (x < 0 || y < 0 || x >= image.size.width || y >= image.size.height) {
                fitted.pixels.insert(fitted.pixels.end(), {border.r, border.g, border.b});
            } else {
                const auto pixel = image.pixels.begin() + 3 * (y * image.size.width + x);
                fitted.pixels.insert(fitted.pixels.end(), pixel, pixel + 3);
            }
        }
    }
    return fitted;
}

} // namespace

class Recorder::Clip {
public:
    explicit Clip(Testbed& testbed)
        : withPanels_(testbed.context().settings.clipPanels), shown_(testbed.capture(withPanels_)) {
        const Context& context = testbed.context();
        const bool mp4 = context.settings.mp4;
        task_.emplace([this, mp4, folder = context.captures, stem = context.captureStem(),
                       encoder = mp4 ? render::makeMp4Encoder(shown_.size)
                                     : render::makeGifEncoder(shown_.size)](
                          const platform::Turn& turn) -> std::optional<std::filesystem::path> {
            while (const std::optional<Still> still = next(!turn.end)) {
                encoder->add(still->image, still->frames);
                if (turn.over()) {
                    return {};
                }
            }
            if (!ended_) {
                return {};
            }
            return platform::writeNewFile(folder, stem, mp4 ? "mp4" : "gif", encoder->finish());
        });
    }
    ~Clip() { end(); }

    [[nodiscard]] double seconds() const { return 1.0 * (sent_ + frames_) / clipRate; }
    /// It is saved, or has failed.
    [[nodiscard]] bool over() const { return task_->done(); }
    /// Throws Error if it has failed.
    std::filesystem::path file() { return task_->take(); }

    void pass(Testbed& testbed, double seconds) {
        owed_ += seconds * clipRate;
        const int due = static_cast<int>(owed_);
        if (due == 0) {
            return;
        }
        owed_ -= due;
        // A wait in which nothing moves is cut to a second.
        frames_ = std::min(frames_ + due, clipRate);
        if (behind()) {
            return;
        }
        render::Image image = testbed.capture(withPanels_);
        if (image.size != shown_.size) {
            image = letterboxed(image, shown_.size, theme().world.background);
        }
        if (image.pixels != shown_.pixels) {
            send(std::exchange(shown_, std::move(image)));
        }
    }

    void end() {
        if (!ended_) {
            send(std::move(shown_), true);
        }
    }

private:
    struct Still {
        render::Image image{};
        int frames = 1;
    };

    bool behind() {
        constexpr std::size_t mostWaiting = 16;
        const std::scoped_lock lock(mutex_);
        return waiting_.size() >= mostWaiting;
    }

    void send(render::Image image, bool last = false) {
        const int frames = std::max(std::exchange(frames_, 0), 1);
        sent_ += frames;
        const std::scoped_lock lock(mutex_);
        waiting_.push_back({std::move(image), frames});
        ended_ = last;
        news_.notify_one();
    }

    std::optional<Still> next(bool wait) {
        std::unique_lock lock(mutex_);
        news_.wait(lock, [&] { return !wait || ended_ || !waiting_.empty(); });
        if (waiting_.empty()) {
            return std::nullopt;
        }
        Still still = std::move(waiting_.front());
        waiting_.pop_front();
        return still;
    }

    bool withPanels_;
    render::Image shown_; ///< it is sent once it is known for how long
    int frames_ = 0;
    int sent_ = 0;
    double owed_ = 0;

    std::mutex mutex_;
    std::condition_variable news_;
    std::deque<Still> waiting_;
    bool ended_ = false;
    std::optional<platform::Task<std::filesystem::path>> task_;
};

Recorder::Recorder() = default;
Recorder::~Recorder() = default;

void Recorder::serve(Testbed& testbed, double seconds) {
    Context& context = testbed.context();
    if (context.recording && !clip_) {
        context.recording = context.attempt([&] { clip_ = std::make_unique<Clip>(testbed); });
    } else if (clip_ && context.recording && !clip_->over() && clip_->seconds() < longestClip) {
        clip_->pass(testbed, seconds);
    } else if (clip_) {
        context.recording = false;
        clip_->end();
        saving_.push_back(std::move(clip_));
    }
    context.clipSeconds = clip_ ? clip_->seconds() : 0;
    if (!saving_.empty() && saving_.front()->over()) {
        context.attempt(
            [&] { context.inform("Saved " + platform::shortPath(saving_.front()->file())); });
        saving_.erase(saving_.begin());
    }
}

} // namespace fulcrum::ui
