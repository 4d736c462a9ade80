#include "godot/document.hpp"

#include <fmt/core.h>

namespace fulcrum::formats::godot {
namespace {

constexpr bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
constexpr bool isOpener(char c) { return c == '(' || c == '[' || c == '{'; }
constexpr bool isCloser(char c) { return c == ')' || c == ']' || c == '}'; }
constexpr bool isWordy(char c) {
    return !isBlank(c) && !isOpener(c) && !isCloser(c) && c != '"' && c != ',' && c != ':' &&
           c != ';' && c != '=';
}

/// Finds where things end, in some span of a document.
class Scanner {
public:
    Scanner(const Document* document, std::string_view span,
            std::size_t depth = std::numeric_limits<std::size_t>::max())
        : document_(document), at_(span.data()), end_(span.data() + span.size()), depth_(depth) {}

    [[nodiscard]] const char* at() const { return at_; }
    [[nodiscard]] bool sees(char c) const { return at_ != end_ && *at_ == c; }

    bool take(char c) {
        const bool seen = sees(c);
        at_ += seen ? 1 : 0;
        return seen;
    }

    /// Skips blanks and comments. False at the end.
    bool more() {
        while (at_ != end_ && (isBlank(*at_) || *at_ == ';')) {
            at_ = *at_ == ';' ? std::find(at_, end_, '\n') : at_ + 1;
        }
        return at_ != end_;
    }

    std::string_view word() {
        const char* const start = at_;
        while (at_ != end_ && isWordy(*at_)) {
            ++at_;
        }
        return {start, at_};
    }

    /// Up to an equals sign, which it takes.
    std::string_view key() {
        const char* const start = at_;
        const bool quoted = sees('"');
        if (quoted) {
            skipString();
        }
        while (at_ != end_ && *at_ != '=' && *at_ != '\n') {
            ++at_;
        }
        const std::string_view found = trimmed({start, at_});
        if (found.empty() || !take('=')) {
            fail(start, "expected a key, \"=\" and a value");
        }
        return quoted ? found.substr(1, found.size() - 2) : found;
    }

    std::string_view value() {
        more();
        const char* const start = at_;
        const std::string_view name = word();
        if (sees('"')) {
            skipString();
        } else if (at_ != end_ && isOpener(*at_)) {
            skipBrackets();
        }
        // The arguments of `Array[int](…)`, or of `Vector2 (…)`.
        const char* const next = std::find_if(at_, end_, [](char c) { return c != ' '; });
        if (!name.empty() && next != end_ && *next == '(') {
            at_ = next;
            skipBrackets();
        }
        if (at_ == start) {
            fail(start, "expected a value");
        }
        return {start, at_};
    }

    /// Moves past the bracket that opens a value's items. False if it has none.
    bool enter() {
        if (!word().empty() && sees('[')) {
            skipBrackets();
        }
        return more() && (take('(') || take('[') || take('{'));
    }

    /// Empty after the last.
    std::string_view item() {
        while (more() && (take(',') || take(':'))) {
        }
        return at_ == end_ || isCloser(*at_) ? std::string_view{} : value();
    }

    [[noreturn]] void fail(const char* where, std::string_view cause) const {
        throw Error(fmt::format("{}: {}", document_->placeOf({where, end_}), cause));
    }

private:
    void skipString() {
        const char* const start = at_++;
        while (!take('"')) {
            take('\\');
            if (at_ == end_) {
                fail(start, "a string is never closed");
            }
            ++at_;
        }
    }

    void skipBrackets() {
        const char* const start = at_;
        std::string closers;
        do {
            if (!more()) {
                fail(start, fmt::format("a \"{}\" is never closed", *start));
            }
            if (sees('"')) {
                skipString();
            } else if (isOpener(*at_)) {
                closers += *at_ == '(' ? ')' : *at_ == '[' ? ']' : '}';
                if (closers.size() > depth_) {
                    fail(at_, fmt::format("values nest deeper than the limit of {}", depth_));
                }
                ++at_;
            } else if (take(closers.back())) {
                closers.pop_back();
            } else if (isCloser(*at_)) {
                fail(at_, fmt::format("expected \"{}\", not \"{}\"", closers.back(), *at_));
            } else if (word().empty()) {
                ++at_;
            }
        } while (!closers.empty());
    }

    const Document* document_;
    const char* at_;
    const char* end_;
    std::size_t depth_;
};

/// Godot writes other characters as they are.
std::string unescaped(std::string_view literal) {
    std::string text;
    for (std::size_t i = literal.find('"') + 1; i + 1 < literal.size(); ++i) {
        const bool escape = literal[i] == '\\';
        const char c = literal[escape ? ++i : i];
        text += escape && c == 'n' ? '\n' : escape && c == 't' ? '\t' : c;
    }
    return text;
}

std::vector<double> exactly(std::size_t count, const Variant& value) {
    std::vector<double> numbers = value.numbers();
    if (numbers.size() != count) {
        value.refuse(fmt::format("{} numbers", count));
    }
    return numbers;
}

} // namespace

void Variant::refuse(std::string_view wanted) const {
    throw Error(fmt::format("{} must be {}, not {}", key, wanted, cited(source)));
}

double Variant::number(double missing) const {
    const std::optional<double> read = *this ? numberFrom<double>(source) : missing;
    // Godot's own numbers have 32 bits.
    if (!read || !(std::abs(*read) <= std::numeric_limits<float>::max())) {
        refuse("a finite number");
    }
    return *read;
}

std::int64_t Variant::whole(std::int64_t missing) const {
    const double read = number(static_cast<double>(missing));
    if (read != std::floor(read) || std::abs(read) > allLayers) {
        refuse("a whole number of 32 bits");
    }
    return static_cast<std::int64_t>(read);
}

bool Variant::flag(bool missing) const {
    if (*this && source != "true" && source != "false" && !numberFrom<double>(source)) {
        refuse("true or false");
    }
    return *this ? source == "true" || numberFrom<double>(source).value_or(0) != 0 : missing;
}

std::string Variant::text() const {
    Scanner scanner(document, source);
    const std::string_view literal = scanner.enter() ? scanner.item() : source;
    return literal.ends_with('"') ? unescaped(literal) : std::string(*this ? literal : "");
}

Vec2 Variant::vector(Vec2 missing) const {
    if (!*this) {
        return missing;
    }
    const std::vector<double> n = exactly(2, *this);
    return {n[0], n[1]};
}

Bounds Variant::rectangle() const {
    const std::vector<double> n = *this ? exactly(4, *this) : std::vector<double>(4);
    return n[2] > 0 && n[3] > 0 ? Bounds{{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}} : Bounds{};
}

Affine Variant::transform(const Affine& missing) const {
    if (!*this) {
        return missing;
    }
    const std::vector<double> n = exactly(6, *this);
    return {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
}

std::vector<double> Variant::numbers() const {
    Scanner scanner(document, source);
    if (*this && !scanner.enter()) {
        refuse("a list of numbers");
    }
    std::vector<double> all;
    for (std::string_view item; *this && !(item = scanner.item()).empty();) {
        all.push_back(Variant{document, key, item}.number());
    }
    return all;
}

std::vector<Vec2> Variant::points() const {
    const std::vector<double> n = numbers();
    if (n.size() % 2 != 0) {
        refuse("pairs of numbers");
    }
    std::vector<Vec2> all;
    for (std::size_t i = 0; i < n.size(); i += 2) {
        all.push_back({n[i], n[i + 1]});
    }
    return all;
}

std::string_view Variant::constructor() const {
    return source.ends_with(')') ? Scanner(document, source).word() : std::string_view{};
}

std::vector<Variant> Variant::items() const {
    Scanner scanner(document, source);
    std::vector<Variant> all;
    if (scanner.enter()) {
        for (std::string_view item; !(item = scanner.item()).empty();) {
            all.push_back({document, key, item});
        }
    }
    const bool typedArray = constructor() == "Array" && all.size() == 1;
    return typedArray && all[0].source.starts_with('[') ? all[0].items() : all;
}

Variant Variant::operator[](std::string_view wanted) const {
    const std::vector<Variant> all = source.starts_with('{') ? items() : std::vector<Variant>{};
    for (std::size_t i = 0; i + 1 < all.size(); i += 2) {
        if (all[i].text() == wanted) {
            return {document, wanted, all[i + 1].source};
        }
    }
    return {};
}

Variant Section::attribute(std::string_view key) const {
    const auto found = std::ranges::find(attributes, key, &Variant::key);
    return found == attributes.end() ? Variant{} : *found;
}

Variant Section::operator[](std::string_view key) const {
    const auto same = std::ranges::equal_range(properties, key, {}, &Variant::key);
    return same.empty() ? Variant{} : same.back();
}

std::span<const Variant> Section::startingWith(std::string_view prefix) const {
    const auto start = [&](const Variant& each) { return each.key.substr(0, prefix.size()); };
    const auto found = std::ranges::equal_range(properties, prefix, {}, start);
    return {found.begin(), found.end()};
}

Document::Document(std::string text, std::filesystem::path file, const SceneLimits& limits)
    : text_(std::move(text)), file_(std::move(file)), sections_(1) {
    constexpr std::size_t mostEntries = 4'000'000;
    const std::size_t most = std::min(mostEntries, limits.values);
    std::size_t entries = 0;
    Scanner scanner(this, withoutPreamble(text_), limits.depth);
    const auto count = [&] {
        if (++entries > most) {
            scanner.fail(scanner.at(), fmt::format("more than the limit of {} entries", most));
        }
    };
    const auto entry = [&] {
        count();
        const std::string_view key = scanner.key();
        return Variant{this, key, scanner.value()};
    };
    const char* start = scanner.at();
    while (scanner.more()) {
        if (scanner.take('[')) {
            count();
            start = scanner.at() - 1;
            sections_.push_back({.tag = scanner.word()});
            while (!scanner.more() || !scanner.take(']')) {
                sections_.back().attributes.push_back(entry());
            }
        } else {
            sections_.back().properties.push_back(entry());
        }
        sections_.back().source = {start, scanner.at()};
    }
    for (Section& each : sections_) {
        std::ranges::stable_sort(each.properties, {}, &Variant::key);
        firstByTag_.emplace(each.tag, &each);
        if (const Variant id = each.attribute("id")) {
            resources_[{each.tag, id.text()}] = &each;
        }
    }
}

const Section& Document::section(std::string_view tag) const {
    static const Section none;
    const auto found = firstByTag_.find(tag);
    return found == firstByTag_.end() ? none : *found->second;
}

const Section* Document::referent(const Variant& reference) const {
    const std::string_view kind = reference.constructor();
    if (kind != "SubResource" && kind != "ExtResource") {
        return nullptr;
    }
    const std::string_view tag = kind == "SubResource" ? "sub_resource" : "ext_resource";
    const auto found = resources_.find({tag, reference.text()});
    return found == resources_.end() ? nullptr : found->second;
}

std::string Document::placeOf(std::string_view span) const {
    const std::string_view before(text_.data(), std::to_address(span.begin()));
    return fmt::format("{}:{}", file_.string(), 1 + std::ranges::count(before, '\n'));
}

std::string_view withoutPreamble(std::string_view text) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    Scanner scanner(nullptr, text.substr(text.starts_with(byteOrderMark) ? 3 : 0));
    scanner.more();
    return {scanner.at(), text.data() + text.size()};
}

} // namespace fulcrum::formats::godot
