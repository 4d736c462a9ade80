#include "expression/tokens.hpp"

#include <fulcrum/property.hpp>
#include <fulcrum/text.hpp>

#include <fmt/core.h>

namespace fulcrum::detail {
namespace {

struct Spelling {
    std::string_view typed{};
    std::string_view meant{}; ///< nothing for a space
    Token::Kind kind = Token::Kind::Sign;
};

// A longer one stands before any that it starts with.
// clang-format off
constexpr auto spellings = std::to_array<Spelling>({
    {" "}, {"\t"}, {"\r"}, {"\n"}, {"\u00a0"}, {"\u2009"}, {"\u202f"},
    {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"<", "<"}, {">", ">"}, {"**", "^"},
    {"+", "+"}, {"-", "-"}, {"*", "*"}, {"/", "/"}, {"^", "^"}, {"(", "("}, {")", ")"}, {",", ","},
    {";", ","}, {"−", "-"}, {"×", "*"}, {"·", "*"}, {"÷", "/"}, {"≤", "<="}, {"≥", ">="},
    {"≠", "!="}, {"²", "²"}, {"³", "³"},
    {"%", "%", Token::Kind::Word}, {"°", "°", Token::Kind::Word}, {"∞", "inf", Token::Kind::Word},
    {"π", "pi", Token::Kind::Word},
});
// clang-format on

const Spelling* spellingAt(std::string_view rest) {
    const auto found = std::ranges::find_if(
        spellings, [&](const Spelling& each) { return rest.starts_with(each.typed); });
    return found == spellings.end() ? nullptr : &*found;
}

bool startsWithDigit(std::string_view rest) {
    return !rest.empty() && rest.front() >= '0' && rest.front() <= '9';
}

/// Any letter beyond ASCII counts, but for the signs.
bool startsWithLetter(std::string_view rest) {
    const auto byte = static_cast<unsigned char>(rest.empty() ? ' ' : rest.front());
    const unsigned lower = byte | 0x20U;
    return (lower >= 'a' && lower <= 'z') || byte == '_' ||
           (byte >= 0x80 && spellingAt(rest) == nullptr);
}

bool continuesName(std::string_view rest) {
    return startsWithLetter(rest) || startsWithDigit(rest) || rest.starts_with('.') ||
           rest.starts_with('#');
}

class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    std::vector<Token> all() {
        while (at_ < text_.size()) {
            Token token{.begin = at_};
            if (read(token)) {
                token.end = at_;
                noteBracket(token);
                tokens_.push_back(std::move(token));
            }
        }
        tokens_.push_back({.begin = at_, .end = at_});
        return std::move(tokens_);
    }

private:
    [[nodiscard]] std::string_view rest(std::size_t ahead = 0) const {
        return text_.substr(std::min(at_ + ahead, text_.size()));
    }

    /// False for a space.
    bool read(Token& token) {
        if (const Spelling* spelling = spellingAt(rest())) {
            at_ += spelling->typed.size();
            token.kind = spelling->kind;
            token.text = spelling->meant;
            return !token.text.empty();
        }
        if (startsWithDigit(rest(rest().starts_with('.') ? 1 : 0))) {
            readNumber(token);
        } else if (startsWithLetter(rest()) || rest().starts_with('`')) {
            readName(token);
        } else {
            refuseCharacter();
        }
        return true;
    }

    void noteBracket(const Token& token) {
        if (token.kind == Token::Kind::Sign && token.text == "(") {
            inCall_.push_back(inCall_.back() ||
                              (!tokens_.empty() && tokens_.back().kind == Token::Kind::Word));
        } else if (token.kind == Token::Kind::Sign && token.text == ")" && inCall_.size() > 1) {
            inCall_.pop_back();
        }
    }

    void skipWhile(std::string_view allowed) {
        at_ = std::min(text_.find_first_not_of(allowed, at_), text_.size());
    }

    /// Outside a function's brackets, a comma between digits is a decimal mark.
    void readNumber(Token& token) {
        if (rest().starts_with("0x") || rest().starts_with("0X") || rest().starts_with("0b")) {
            at_ += 2;
            skipWhile("0123456789abcdefABCDEF");
        } else {
            skipWhile("0123456789.");
            while (!inCall_.back() && rest().starts_with(',') && startsWithDigit(rest(1))) {
                ++at_;
                skipWhile("0123456789.");
            }
            const std::size_t sign = rest(1).starts_with('+') || rest(1).starts_with('-') ? 1 : 0;
            if ((rest().starts_with('e') || rest().starts_with('E')) &&
                startsWithDigit(rest(1 + sign))) {
                at_ += 1 + sign;
                skipWhile("0123456789");
            }
        }
        token.kind = Token::Kind::Number;
        token.text = text_.substr(token.begin, at_ - token.begin);
        const std::optional<double> number = parseNumber(token.text);
        if (!number) {
            throw Error(fmt::format("{} is not a number", schema::cited(token.text)));
        }
        token.number = *number;
    }

    /// Between backquotes, two of them stand for one.
    void readName(Token& token) {
        token.kind = Token::Kind::Word;
        bool quoted = false;
        for (; at_ < text_.size() && (quoted || continuesName(rest()) || text_[at_] == '`');
             ++at_) {
            const char letter = text_[at_];
            if (letter == '`' || letter == '.') {
                token.kind = Token::Kind::Name;
            }
            if (quoted && rest().starts_with("``")) {
                token.text += text_[++at_];
            } else if (letter == '`') {
                quoted = !quoted;
            } else {
                token.text += letter;
            }
        }
        if (quoted) {
            throw Error("a backquote is not closed");
        }
    }

    [[noreturn]] void refuseCharacter() const {
        const char letter = text_[at_];
        const char* advice = letter == '='                     ? "; to compare, write =="
                             : letter == '&'                   ? "; write and"
                             : letter == '|'                   ? "; write or"
                             : letter == '!'                   ? "; write not"
                             : letter == '"' || letter == '\'' ? "; a name goes in backquotes"
                                                               : "";
        throw Error(
            fmt::format("{} has no meaning here{}", schema::cited(rest().substr(0, 1)), advice));
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::vector<Token> tokens_;
    std::vector<bool> inCall_{false}; ///< for each open bracket
};

} // namespace

std::vector<Token> tokensOf(std::string_view text) { return Lexer(text).all(); }

bool isPlainName(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!continuesName(text.substr(at))) {
            return false;
        }
    }
    return startsWithLetter(text);
}

} // namespace fulcrum::detail
