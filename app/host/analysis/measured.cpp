#include "host/analysis/measured.hpp"

#include <fulcrum/files.hpp>
#include <fulcrum/text.hpp>

#include <fmt/core.h>

namespace fulcrum::host {
namespace measuring {
namespace {

using Row = text::CsvTable::Row;
using schema::cited;

std::string_view cellAt(const Row& row, std::size_t column) {
    return column < row.cells.size() ? std::string_view(row.cells[column]) : "";
}

/// How spreadsheets and loggers write that there is no value.
bool isBlank(std::string_view cell) {
    constexpr std::array marks{"", "-", "nan", "NaN", "NA", "N/A", "n/a", "#N/A", "null"};
    return std::ranges::count(marks, cell) > 0;
}

/// `x (cm)` or `x [cm]`, as a name and a unit.
std::pair<std::string_view, std::string_view> nameAndUnit(std::string_view heading) {
    const std::size_t open = heading.find_last_of("([");
    if (open == std::string_view::npos || (!heading.ends_with(')') && !heading.ends_with(']'))) {
        return {heading, {}};
    }
    return {schema::trimmed(heading.substr(0, open)),
            heading.substr(open + 1, heading.size() - open - 2)};
}

/// Such as `s, m, m`, under the names.
bool isRowOfUnits(const Row& row, std::size_t timeColumn) {
    const auto [name, unit] = nameAndUnit(cellAt(row, timeColumn));
    const std::string_view ofTime = name.empty() ? unit : name;
    return ofTime == "s" || ofTime == "ms";
}

/// Reads cells in a unit, and sees to it that they all have the same decimal mark.
class CellReader {
public:
    explicit CellReader(double pixelsPerMetre) : pixelsPerMetre_(pixelsPerMetre) {}

    [[nodiscard]] double factor(const std::string& given,
                                const std::optional<std::string>& wanted) const {
        return given.empty() ? 1 : text::within("the unit " + cited(given), [&] {
            return parseQuantity("1 " + given, wanted, pixelsPerMetre_);
        });
    }

    double read(const Row& row, std::size_t column) {
        const std::string_view cell = cellAt(row, column);
        // A date such as 1/2 is no fraction.
        const double value = cell.find('/') == std::string_view::npos
                                 ? parseNumber(cell).value_or(infinity)
                                 : infinity;
        if (!std::isfinite(value)) {
            throw Error(fmt::format("row {}: {} is not a number", row.number, cited(cell)));
        }
        if (const std::size_t mark = cell.find_first_of(".,"); mark != std::string_view::npos) {
            marked_ = marked_.empty() ? cell : marked_;
            if (marked_.find(cell[mark]) == std::string_view::npos) {
                throw Error(
                    fmt::format("row {}: {} and {} have different decimal marks, so one may be a "
                                "thousands separator; save it without those",
                                row.number, cited(cell), cited(marked_)));
            }
        }
        return value;
    }

private:
    double pixelsPerMetre_;
    std::string_view marked_; ///< the first cell that had a decimal mark
};

} // namespace
} // namespace measuring

Measurements::Measurements(std::string_view csv) : table_(text::parseCsv(csv)) {
    const std::vector<std::string>& first = table_.body.front().cells;
    timeColumn_ = static_cast<std::size_t>(std::ranges::find_if_not(first, &std::string::empty) -
                                           first.begin());
    readHeadings();
    checkRows();
}

void Measurements::readHeadings() {
    using namespace measuring;
    std::vector<Row>& head = table_.head;
    // A first row with only its time, or a note of one cell, is not the header.
    std::erase_if(head, [&](const Row& row) {
        return row.cells.size() < timeColumn_ + 2 || parseNumber(cellAt(row, timeColumn_));
    });
    if (head.empty()) {
        throw Error("it has no row of headings above its numbers");
    }
    const bool hasUnits = head.size() > 1 && isRowOfUnits(head.back(), timeColumn_);
    const Row& header = head[head.size() - (hasUnits ? 2 : 1)];
    for (std::size_t i = timeColumn_; i < header.cells.size(); ++i) {
        const auto [name, unit] = nameAndUnit(header.cells[i]);
        const auto [bare, bracketed] = nameAndUnit(hasUnits ? cellAt(head.back(), i) : "");
        headings_.push_back({header.cells[i], std::string(name),
                             std::string(!unit.empty()  ? unit
                                         : bare.empty() ? bracketed
                                                        : bare)});
    }
    std::erase_if(table_.body, [&](const Row& row) { return row.cells == header.cells; });
}

/// Notes and totals under the table are no part of it.
void Measurements::checkRows() {
    using namespace measuring;
    while (!parseNumber(cellAt(table_.body.back(), timeColumn_)) && table_.body.size() > 1) {
        table_.body.pop_back();
    }
    for (const Row& row : table_.body) {
        if (row.cells.size() > timeColumn_ + headings_.size()) {
            throw Error(
                fmt::format("row {} has more cells than there are headings; with decimal commas, "
                            "part the cells with semicolons",
                            row.number));
        }
    }
}

std::vector<std::string> Measurements::headings() const {
    std::vector<std::string> all;
    std::ranges::transform(std::span(headings_).subspan(1), std::back_inserter(all),
                           &Heading::text);
    return all;
}

std::size_t Measurements::find(std::string_view heading) const {
    const auto others = std::span(headings_).subspan(1);
    const auto matches = [&](const Heading& each) {
        return each.text == heading || each.name == heading;
    };
    if (const auto count = std::ranges::count_if(others, matches); count != 1) {
        throw Error(fmt::format("{} column after the first is headed {}; there are {}",
                                count == 0 ? "no" : "more than one", schema::cited(heading),
                                schema::joined(headings(), schema::cited)));
    }
    return static_cast<std::size_t>(std::ranges::find_if(others, matches) - others.begin());
}

std::string Measurements::pathNamedBy(std::size_t column) const {
    const std::string& name = headings_.at(column + 1).name;
    const std::size_t dot = name.find('.');
    return dot != std::string::npos && dot > 0 && dot + 1 < name.size() && name[dot + 1] != ' '
               ? name
               : "";
}

MeasuredColumn Measurements::read(std::size_t column, const Simulation& simulation,
                                  const std::string& path) const {
    using namespace measuring;
    const Heading& heading = headings_.at(column + 1);
    return text::within("column " + cited(heading.text), [&] {
        CellReader cells(pixelsPerMetre(simulation.world()));
        const double second = cells.factor(headings_.front().unit, "s");
        const double factor =
            cells.factor(heading.unit, simulation.unitOf(simulation.numberPath(path)));
        MeasuredColumn found{path};
        for (const Row& row : table_.body) {
            if (!isBlank(cellAt(row, timeColumn_ + column + 1))) {
                found.samples.push_back({second * cells.read(row, timeColumn_),
                                         factor * cells.read(row, timeColumn_ + column + 1)});
                if (found.samples.back().time < 0) {
                    throw Error(fmt::format("row {}: its time is before the scene's start, at 0",
                                            row.number));
                }
            }
        }
        if (found.samples.empty()) {
            throw Error("it has no numbers");
        }
        std::ranges::stable_sort(found.samples, {}, &Sample::time);
        return found;
    });
}

Measurements loadMeasurements(const std::filesystem::path& file) {
    if (std::error_code unknown;
        std::filesystem::file_size(file, unknown) > text::CsvTable::mostBytes && !unknown) {
        throw Error(fmt::format("{}: it is larger than {} bytes", file.string(),
                                text::CsvTable::mostBytes));
    }
    const std::string csv = readFile(file);
    return text::within(file.string(), [&] { return Measurements(csv); });
}

} // namespace fulcrum::host
