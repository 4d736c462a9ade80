#include "host/analysis/measured.hpp"

#include "text/unicode.hpp"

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

/// A unit as a row of them has it: `cm`, `(cm)` or `[cm]`.
std::string unitIn(std::string_view cell) {
    const auto [bare, bracketed] = nameAndUnit(cell);
    const std::string_view unit = bare.empty() ? bracketed : bare;
    return std::string(isBlank(unit) ? "" : unit);
}

/// Such as `s, m, m`, under the names.
bool isRowOfUnits(const Row& row) {
    return std::ranges::all_of(row.cells,
                               [](const std::string& cell) {
                                   return text::succeeds(
                                       [&] { parseQuantity("1 " + unitIn(cell), {}); });
                               }) &&
           std::ranges::any_of(row.cells, [](const std::string& cell) {
               return unitIn(cell) == "s" || unitIn(cell) == "ms" || cell.starts_with('(') ||
                      cell.starts_with('[');
           });
}

std::optional<double> numberIn(std::string_view cell) {
    constexpr std::string_view minus = "−";
    const std::string plain =
        cell.starts_with(minus) ? '-' + std::string(cell.substr(minus.size())) : std::string(cell);
    // A date such as 1/2 is no fraction.
    const std::optional<double> number =
        plain.find('/') == std::string::npos ? parseNumber(plain) : std::nullopt;
    return number && std::isfinite(*number) ? number : std::nullopt;
}

/// It has two cells or more, and no number.
bool couldBeHeader(const Row& row) {
    return row.cells.size() > 1 + static_cast<std::size_t>(std::ranges::count(row.cells, "")) &&
           std::ranges::none_of(row.cells,
                                [](const std::string& cell) { return numberIn(cell).has_value(); });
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
        const std::optional<double> value = numberIn(cell);
        if (!value) {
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
        return *value;
    }

private:
    double pixelsPerMetre_;
    std::string_view marked_; ///< the first cell that had a decimal mark
};

} // namespace
} // namespace measuring

Measurements::Measurements(std::string_view csv) {
    text::CsvTable table = text::parseCsv(csv);
    const auto last =
        std::find_if(table.head.rbegin(), table.head.rend(), measuring::couldBeHeader).base();
    if (last == table.head.begin()) {
        throw Error("it has no row of headings above its numbers");
    }
    // A row under the header that lacks some of its numbers is still one of the table's.
    rows_.assign(last, table.head.end());
    std::ranges::move(table.body, std::back_inserter(rows_));
    const auto lowest = std::prev(last);
    const bool hasUnits = lowest != table.head.begin() && measuring::isRowOfUnits(*lowest) &&
                          measuring::couldBeHeader(*std::prev(lowest));
    const measuring::Row& header = hasUnits ? *std::prev(lowest) : *lowest;
    readHeadings(header, hasUnits ? *lowest : measuring::Row{});
    checkRows(header);
}

void Measurements::readHeadings(const text::CsvTable::Row& header,
                                const text::CsvTable::Row& units) {
    using namespace measuring;
    for (std::size_t i = 0; i < header.cells.size(); ++i) {
        if (const auto [name, unit] = nameAndUnit(header.cells[i]); !header.cells[i].empty()) {
            headings_.push_back({i, header.cells[i], std::string(name),
                                 unit.empty() ? unitIn(cellAt(units, i)) : std::string(unit)});
        }
    }
    const auto named = std::ranges::find_if(headings_, [](const Heading& each) {
        return text::lowered(each.name) == "t" || text::lowered(each.name) == "time";
    });
    const auto time = named == headings_.end() ? headings_.begin() : named;
    time_ = *time;
    headings_.erase(time);
}

/// Notes and totals under the table are no part of it.
void Measurements::checkRows(const text::CsvTable::Row& header) {
    using namespace measuring;
    std::erase_if(rows_, [&](const Row& row) {
        return row.cells == header.cells || isBlank(cellAt(row, time_.column));
    });
    while (rows_.size() > 1 && !numberIn(cellAt(rows_.back(), time_.column))) {
        rows_.pop_back();
    }
    for (const Row& row : rows_) {
        if (row.cells.size() > header.cells.size()) {
            throw Error(
                fmt::format("row {} has more cells than there are headings; with decimal commas, "
                            "part the cells with semicolons",
                            row.number));
        }
    }
}

std::vector<std::string> Measurements::headings() const {
    std::vector<std::string> all;
    std::ranges::transform(headings_, std::back_inserter(all), &Heading::text);
    return all;
}

std::size_t Measurements::find(std::string_view heading) const {
    const auto matches = [&](const Heading& each) {
        return each.text == heading || each.name == heading;
    };
    if (const auto count = std::ranges::count_if(headings_, matches); count != 1) {
        throw Error(fmt::format("{} column of values is headed {}; there are {}",
                                count == 0 ? "no" : "more than one", schema::cited(heading),
                                schema::joined(headings(), schema::cited)));
    }
    return static_cast<std::size_t>(std::ranges::find_if(headings_, matches) - headings_.begin());
}

std::string Measurements::pathNamedBy(std::size_t column) const {
    const std::string& name = headings_.at(column).name;
    const std::size_t dot = name.find('.');
    return dot != std::string::npos && dot > 0 && dot + 1 < name.size() && name[dot + 1] != ' '
               ? name
               : "";
}

MeasuredColumn Measurements::read(std::size_t column, const Simulation& simulation,
                                  const std::string& path) const {
    using namespace measuring;
    const Heading& heading = headings_.at(column);
    return text::within("column " + cited(heading.text), [&] {
        CellReader cells(pixelsPerMetre(simulation.world()));
        const double second = cells.factor(time_.unit, "s");
        const double factor =
            cells.factor(heading.unit, simulation.unitOf(simulation.numberPath(path)));
        MeasuredColumn found{path};
        for (const Row& row : rows_) {
            if (!isBlank(cellAt(row, heading.column))) {
                found.samples.push_back({second * cells.read(row, time_.column),
                                         factor * cells.read(row, heading.column)});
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
