#include "text/csv_table.hpp"

#include <fulcrum/property.hpp>
#include <fulcrum/text.hpp>

#include <csv.h>
#include <fmt/core.h>
#include <iconv.h>

#include <utility>

namespace fulcrum::text {
namespace {

/// A spreadsheet's "Unicode text". The C library takes the byte order from its mark.
std::string fromUtf16(std::string bytes) {
    std::string out(2 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = out.data();
    std::size_t unread = bytes.size();
    std::size_t room = out.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    if (unread > 0) {
        throw Error("it starts as UTF-16 text, and is not that to its end");
    }
    return out.substr(0, out.size() - room);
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
        wide ? fromUtf16(std::string(bytes))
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
