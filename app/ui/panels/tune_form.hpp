// What the Tune panel asks for, as it is typed.
#pragma once

#include "host/analysis/tune.hpp"
#include "ui/context/context.hpp"

namespace fulcrum::ui {

class TuneForm {
public:
    /// The buttons that add lines, on the present one.
    void drawButtons(Context& context);
    /// With the values of `best` beside them, if that is of this very plan.
    void drawLines(Context& context, const host::Tuned* best);
    void vary(const Context& context, const std::vector<Path>& paths);

    [[nodiscard]] bool empty() const { return varied_.empty() && goals_.empty() && !table_; }
    /// Grows with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// With no duration. Throws Error for a line that will not do.
    [[nodiscard]] host::TunePlan plan(const host::Simulation& simulation) const;

private:
    struct Varied {
        std::vector<std::string> paths{""};
        Slider range{0, 1};
    };

    struct Goal {
        host::Metric metric{host::findMeasure("final")};
        host::TunePlan::Goal::Kind kind = host::TunePlan::Goal::Kind::Equal;
        std::string value{};
    };

    void variedLine(Context& context, std::size_t i, const host::Tuned* best);
    void goalLine(Context& context, std::size_t i, const host::Tuned* best);
    void dataLines(Context& context, const host::Tuned* best);
    void load(const Context& context, const std::filesystem::path& file);
    /// Ends a line with its result, and a button that removes it, which it returns.
    bool endLine(const std::string& name, const std::string& result);

    std::vector<Varied> varied_;
    std::vector<Goal> goals_;
    std::optional<host::Measurements> table_;
    std::string tableName_;
    std::vector<std::string> columns_; ///< the path that each measures, if any
    std::uint64_t revision_ = 0;
};

} // namespace fulcrum::ui
