// Measurements to fit a scene to.
#pragma once

#include "host/analysis/measure.hpp"
#include "host/run/simulation.hpp"
#include "text/csv_table.hpp"

namespace fulcrum::host {

struct MeasuredColumn {
    std::string path{};
    std::vector<Sample> samples{}; ///< in SI and in order of time; never empty
};

/// A table whose first column is time, unless another is headed so.
class Measurements {
public:
    /// Throws Error, as do the others, with the row and the cause.
    explicit Measurements(std::string_view csv);

    /// Of the columns of values, each with any unit that it has.
    [[nodiscard]] std::vector<std::string> headings() const;
    /// The place among those of one that is called so, with or without its unit.
    [[nodiscard]] std::size_t find(std::string_view heading) const;
    /// The path that a heading is meant for, or nothing if it is not of that form.
    [[nodiscard]] std::string pathNamedBy(std::size_t column) const;
    [[nodiscard]] MeasuredColumn read(std::size_t column, const Simulation& simulation,
                                      const std::string& path) const;

private:
    struct Heading {
        std::size_t column = 0;
        std::string text{};
        std::string name{};
        std::string unit{};
    };

    void readHeadings(const text::CsvTable::Row& header, const text::CsvTable::Row& units);
    void checkRows(const text::CsvTable::Row& header);

    std::vector<text::CsvTable::Row> rows_;
    Heading time_;
    std::vector<Heading> headings_;
};

/// Throws Error, naming the file.
Measurements loadMeasurements(const std::filesystem::path& file);

} // namespace fulcrum::host
