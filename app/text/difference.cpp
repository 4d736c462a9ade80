#include "text/difference.hpp"

#include <fulcrum/text.hpp>

#include <algorithm>
#include <utility>

namespace fulcrum::text {
namespace {

struct Piece {
    std::string_view text{};
    std::size_t line = 0;
    bool operator==(const Piece& other) const { return text == other.text; }
};

std::vector<Piece> piecesOf(std::string_view text) {
    constexpr std::size_t longest = 200;
    std::vector<Piece> pieces;
    for (std::size_t line = 1; !text.empty(); ++line) {
        std::string_view rest = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        text.remove_prefix(rest.size());
        for (const bool split = rest.size() > longest; !rest.empty();
             rest.remove_prefix(pieces.back().text.size())) {
            pieces.push_back({rest.substr(0, split ? std::min(rest.find(','), rest.size() - 1) + 1
                                                   : rest.size()),
                              line});
        }
    }
    return pieces;
}

/// Such as Godot's `[node name="Wheel"]`, or an XML element with a name.
bool isHeading(std::string_view line) {
    return line.starts_with('[') || line.find("name=\"") != std::string_view::npos;
}

using Pieces = std::span<const Piece>;

/// How few of each must be passed over for the two to agree again. A rewrite only replaces and
/// inserts a line or two at a time, so the nearest such place is the right one.
std::pair<std::size_t, std::size_t> toAgreement(Pieces before, Pieces after) {
    const auto next = [](Pieces all, std::size_t from) {
        return all.subspan(from, std::min<std::size_t>(all.size() - from, 2));
    };
    for (std::size_t sum = 1;; ++sum) {
        for (std::size_t old = sum - std::min(sum, after.size());
             old <= std::min(sum, before.size()); ++old) {
            if (std::ranges::equal(next(before, old), next(after, sum - old))) {
                return {old, sum - old};
            }
        }
    }
}

} // namespace

std::vector<ChangedLine> changedLines(std::string_view before, std::string_view after) {
    const std::vector<Piece> oldPieces = piecesOf(before);
    const std::vector<Piece> newPieces = piecesOf(after);
    std::vector<ChangedLine> lines;
    const auto add = [&](ChangedLine::Kind kind, const Piece& piece) {
        const std::string_view whole = piece.text.substr(0, piece.text.find_first_of("\r\n"));
        lines.push_back({kind, piece.line, std::string(schema::trimmed(whole))});
    };
    std::optional<Piece> above;
    bool headed = false;
    for (Pieces old = oldPieces, now = newPieces; !old.empty() || !now.empty();) {
        std::pair<std::size_t, std::size_t> passed{1, 1};
        if (old.empty() || now.empty() || old.front() != now.front()) {
            passed = toAgreement(old, now);
            if (above) {
                add(ChangedLine::Kind::Same, *std::exchange(above, {}));
            }
            std::ranges::for_each(old.first(passed.first),
                                  std::bind_front(add, ChangedLine::Kind::Removed));
            std::ranges::for_each(now.first(passed.second),
                                  std::bind_front(add, ChangedLine::Kind::Added));
        } else if (isHeading(old.front().text) || !headed) {
            headed = isHeading(old.front().text);
            above = old.front();
        }
        old = old.subspan(passed.first);
        now = now.subspan(passed.second);
    }
    return lines;
}

} // namespace fulcrum::text
