#include "text/csv_table.hpp"

#include <fulcrum/property.hpp>
#include <fulcrum/text.hpp>

#include <csv.h>
#include <fmt/core.h>

#include <filesystem>
#include <utility>

namespace fulcrum::text {
namespace {

/// A spreadsheet's "Unicode text", whose mark gives the byte order.
std::string fromUtf16(std::string_view bytes) {
    const std::size_t high = bytes.starts_with('\xFE') ? 0 : 1;
    const auto byteAt = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        units += static_cast<char16_t>(256 * byteAt(i + high) + byteAt(i + 1 - high));
    }
    // A path is the one converter that every standard library has.
    std::string text;
    try {
        text = std::filesystem::path(units + u'.').string(); // so that half a pair cannot end it
    } catch (const std::runtime_error&) {
        text.clear();
    }
    if (bytes.size() % 2 != 0 || text.empty() || !schema::isUtf8(text)) {
        throw Error("it starts as UTF-16 text, and is not that to its end");
    }
    text.pop_back();
    return text;
}

struct CsvSplit {
    std::vector<CsvTable::Row> rows{};
    CsvTable::Row next{1};
    bool afterReturn = false;
    bool overflowed = false;

    void addCell(std::string_view cell) {
        overflowed = overflowed || next.cells.size() == CsvTable::mostColumns ||
                     rows.size() == CsvTable::mostRows;
        if (!overflowed) {
            next.cells.emplace_back(schema::trimmed(cell));
        }
    }

    void endRow(int mark) {
        if (std::exchange(afterReturn, mark == '\r') && mark == '\n' && next.cells.empty()) {
            return;
        }
        while (!next.cells.empty() && next.cells.back().empty()) {
            next.cells.pop_back();
        }
        CsvTable::Row done = std::exchange(next, {next.number + 1});
        if (!done.cells.empty()) {
            rows.push_back(std::move(done));
        }
    }
};

CsvSplit splitCsv(std::string_view text, char delimiter) {
    const auto onCell = [](void* cell, std::size_t size, void* split) {
        static_cast<CsvSplit*>(split)->addCell({static_cast<const char*>(cell), size});
    };
    const auto onRow = [](int mark, void* split) { static_cast<CsvSplit*>(split)->endRow(mark); };
    CsvSplit split;
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
    csv_set_blk_size(&parser, text.size() + 1);
    csv_parse(&parser, text.data(), text.size(), onCell, onRow, &split);
    csv_fini(&parser, onCell, onRow, &split);
    csv_free(&parser);
    return split;
}

/// Its first cell that has anything is a number, and so is another.
bool holdsNumbers(const CsvTable::Row& row) {
    const auto isNumber = [](const std::string& cell) { return parseNumber(cell).has_value(); };
    const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
    return isNumber(*first) && std::any_of(first + 1, row.cells.end(), isNumber);
}

} // namespace

CsvTable parseCsv(std::string_view bytes) {
    if (bytes.size() > CsvTable::mostBytes) {
        throw Error(fmt::format("it is larger than {} bytes", CsvTable::mostBytes));
    }
    const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    const std::string text =
        wide ? fromUtf16(bytes)
             : std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    CsvSplit best;
    std::ptrdiff_t most = 0;
    // With decimal commas, the comma seems to part numbers too, so it comes last.
    for (const char delimiter : {'\t', ';', ','}) {
        CsvSplit split = splitCsv(text, delimiter);
        const std::ptrdiff_t count = std::ranges::count_if(split.rows, holdsNumbers);
        if (count > 2 * most || (most == 0 && split.overflowed)) {
            most = count;
            best = std::move(split);
        }
    }
    if (best.overflowed) {
        throw Error(fmt::format("the limits are {} rows and {} columns", CsvTable::mostRows,
                                CsvTable::mostColumns));
    }
    if (most == 0) {
        throw Error("it has no row of two or more numbers, parted by commas, semicolons or tabs");
    }
    const auto first = std::ranges::find_if(best.rows, holdsNumbers);
    return {{best.rows.begin(), first}, {first, best.rows.end()}};
}

} // namespace fulcrum::text
