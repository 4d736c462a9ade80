// Values as they are typed into a field or an option.
#include "expression/measures.hpp"
#include "expression/tokens.hpp"

#include <fulcrum/expression.hpp>
#include <fulcrum/property.hpp>
#include <fulcrum/text.hpp>

#include <fmt/core.h>

namespace fulcrum {
namespace {

using detail::Token;
using schema::trimmed;

/// `3/4 in` and `pi/2 rad` have one unit, which is meant for all that stands before it.
std::optional<std::string> withUnitForAll(std::string_view text) {
    const std::vector<Token> tokens = detail::tokensOf(text);
    const auto unit = std::ranges::find_if(tokens, [](const Token& token) {
        return token.kind == Token::Kind::Word && detail::unitNamed(token.text, 1);
    });
    if (unit == tokens.end() || unit == tokens.begin()) {
        return {};
    }
    return fmt::format("({}){}", text.substr(0, unit->begin), text.substr(unit->begin));
}

double finiteValue(std::string_view text, const Expression::Context& context) {
    const double value = Expression(text, context).evaluate();
    const bool open = text.ends_with("inf") || text.ends_with("∞");
    if (std::isnan(value) || (std::isinf(value) && !open)) {
        throw Error("it has no finite value");
    }
    return value;
}

/// The place of the bracket that closes the one at the start.
std::size_t closingBracket(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        depth += text[at] == '[' || text[at] == '('   ? 1
                 : text[at] == ']' || text[at] == ')' ? -1
                                                      : 0;
        if (depth == 0) {
            return at;
        }
    }
    return text.size();
}

} // namespace

double parseQuantity(std::string_view text, const std::optional<std::string>& unit,
                     double pixelsPerMetre) {
    text = trimmed(text);
    // A number in the field's own unit keeps its bits, and may have a k or an M.
    std::string_view digits = text;
    if (unit && digits.ends_with(*unit)) {
        digits = trimmed(digits.substr(0, digits.size() - unit->size()));
    }
    const double factor = digits.ends_with('k') ? 1e3 : digits.ends_with('M') ? 1e6 : 1;
    if (const auto number = parseNumber(digits.substr(0, digits.size() - (factor > 1 ? 1 : 0)))) {
        return factor * *number;
    }
    const Expression::Context context{unit, pixelsPerMetre};
    try {
        return finiteValue(text, context);
    } catch (const Error& first) {
        try {
            if (const auto other =
                    text.size() <= Expression::longest ? withUnitForAll(text) : std::nullopt) {
                return finiteValue(*other, context);
            }
        } catch (const Error&) {
            throw first;
        }
        throw;
    }
}

std::vector<std::string_view> listItems(std::string_view text) {
    text = trimmed(text);
    if (text.size() > 1 && closingBracket(text) == text.size() - 1) {
        text = text.substr(1, text.size() - 2);
    }
    const auto splitAt = [text](char mark) {
        std::vector<std::string_view> items;
        std::size_t begin = 0;
        for (std::size_t at = 0; at < text.size(); at += closingBracket(text.substr(at)) + 1) {
            if (text[at] == mark) {
                items.push_back(trimmed(text.substr(begin, at - begin)));
                begin = at + 1;
            }
        }
        items.push_back(trimmed(text.substr(begin)));
        return items;
    };
    std::vector<std::string_view> items = splitAt(';');
    return items.size() > 1 ? items : splitAt(',');
}

std::string quotedForExpression(std::string_view name) {
    if (detail::isPlainName(name)) {
        return std::string(name);
    }
    // Only the part before the field needs them, unless the field is odd too.
    const std::size_t dot = name.find('.');
    const std::size_t end =
        dot != std::string_view::npos && detail::isPlainName(name.substr(dot + 1)) ? dot
                                                                                   : name.size();
    std::string quoted = "`";
    for (const char letter : name.substr(0, end)) {
        quoted.append(letter == '`' ? 2 : 1, letter);
    }
    return quoted.append("`").append(name.substr(end));
}

} // namespace fulcrum
