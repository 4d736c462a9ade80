// Many runs of one scene, each with values of its own. Sweeps and tunes are both made of them.
#pragma once

#include "host/analysis/measure.hpp"
#include "host/document/session.hpp"
#include "platform/task.hpp"

namespace fulcrum::host {

/// Puts a session of the run's own at its start. It is called on several threads at once.
using Preparation = std::function<void(Session&, std::span<const double> values)>;

/// Each run starts as Restart would, and is given the keys and drags that the session has recorded.
/// `paths` has, for each value, the paths that take it.
Preparation replaying(const Session& session, std::vector<std::vector<std::string>> paths);
/// Throws Error for a path that the scene does not have.
std::vector<SetValue> settingsFor(const Simulation& simulation,
                                  std::span<const std::vector<std::string>> paths,
                                  std::span<const double> values);

/// A value of a metric as it is typed, such as `45°`. Throws Error with the cause.
double parseMeasured(const Simulation& simulation, const Metric& metric, std::string_view text);

struct Trial {
    struct Break {
        std::string joint{};
        double time = 0;
    };

    std::vector<std::vector<Sample>> traces{};
    std::optional<Break> firstBreak{};
    /// With nothing traced: the greatest force in a joint that can break, or else in any, up to the
    /// first break.
    double greatestLoad = 0;
};

class Experiment {
public:
    /// One run, which may be left and taken up again. It can be on any thread.
    class Run {
    public:
        /// Throws as the preparation does.
        Run(const Experiment& experiment, std::span<const double> values);

        /// Nothing if the turn is over or stopped first. Throws as Player::stepOrThrow.
        std::optional<Trial> goOn(const platform::Turn& turn);

    private:
        void sample();

        Player player_;
        Duration duration_;
        std::vector<Path> paths_;
        Trial trial_;
        Peaks peaks_;
    };

    /// Each run's session is made of copies of the document and the player.
    Experiment(Document document, Player player, Preparation prepare, Duration duration,
               std::vector<std::string> traced);

    /// The scene at the start of a run.
    [[nodiscard]] Player start(std::span<const double> values) const;

private:
    Document document_;
    Player player_;
    Preparation prepare_;
    Duration duration_;
    std::vector<std::string> traced_;
};

/// Calls work(i) for each i below `count`, on so many threads, or 0 for one for each core. After a
/// call has thrown no other begins, and this throws the same.
void inParallel(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

} // namespace fulcrum::host
