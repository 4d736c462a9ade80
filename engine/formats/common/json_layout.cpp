#include "common/json_layout.hpp"

#include <fulcrum/text.hpp>

#include <algorithm>

namespace fulcrum::formats {
namespace {

constexpr std::string_view jsonBlanks = " \t\r\n";

bool hasComment(std::string_view blanks) { return blanks.find('/') != std::string_view::npos; }

/// Takes the pieces of a text from its front.
class JsonScanner {
public:
    explicit JsonScanner(std::string_view text) : text_(text) {}

    [[nodiscard]] char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    [[nodiscard]] std::size_t at() const { return at_; }
    [[nodiscard]] std::string_view since(std::size_t from) const {
        return text_.substr(from, at_ - from);
    }
    void skip() { ++at_; }

    /// With the comments among them.
    std::string_view blanks(std::string_view which = jsonBlanks) {
        const std::size_t from = at_;
        while (next() == '/' || which.find(next()) != std::string_view::npos) {
            next() == '/' ? skipComment() : skip();
        }
        return since(from);
    }

    /// The comments up to the end of the line, if nothing else is on it.
    std::string_view remark() {
        const std::size_t from = at_;
        if (!hasComment(blanks(" \t")) || (next() != '\r' && next() != '\n')) {
            at_ = from;
        }
        return since(from);
    }

    std::string_view value() {
        const std::size_t from = at_;
        if (next() == '"') {
            skipString();
        } else if (next() == '[' || next() == '{') {
            skipBrackets();
        } else {
            skipTo(text_.find_first_of(" \t\r\n,]}/", at_));
        }
        return since(from);
    }

private:
    void skipTo(std::size_t place) { at_ = std::min(place, text_.size()); }

    void skipComment() {
        const bool line = text_.substr(at_).starts_with("//");
        skipTo(line ? text_.find_first_of("\r\n", at_) : text_.find("*/", at_ + 2) + 2);
    }

    void skipString() {
        for (skip(); next() != '"'; skip()) {
            at_ += next() == '\\' ? 1 : 0;
        }
        skip();
    }

    void skipBrackets() {
        int depth = 0;
        do {
            const char letter = next();
            depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
            letter == '"' ? skipString() : letter == '/' ? skipComment() : skip();
        } while (depth > 0);
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

} // namespace

std::string_view rootValue(std::string_view text) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    JsonScanner scanner(text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
    scanner.blanks();
    return scanner.value();
}

JsonLayout layoutOf(std::string_view value) {
    JsonLayout layout;
    if (!value.starts_with('[') && !value.starts_with('{')) {
        return layout;
    }
    JsonScanner scanner(value.substr(1, value.size() - 2));
    for (layout.tail = scanner.blanks(); scanner.next() != '\0'; layout.tail = scanner.blanks()) {
        JsonItem& item = layout.items.emplace_back(JsonItem{.lead = layout.tail});
        if (const std::size_t from = scanner.at(); value.starts_with('{')) {
            scanner.value();
            scanner.blanks();
            scanner.skip();
            scanner.blanks();
            item.label = scanner.since(from);
        }
        item.value = scanner.value();
        JsonScanner ahead = scanner;
        if (const std::string_view trail = ahead.blanks(); ahead.next() == ',') {
            item.trail = trail;
            scanner = ahead;
            scanner.skip();
        }
        item.remark = scanner.remark();
    }
    return layout;
}

std::string labelLike(const JsonItem& neighbour, std::string_view key) {
    const std::string_view colon = neighbour.label.substr(neighbour.label.rfind('"') + 1);
    const bool plain = colon.find(':') != std::string_view::npos &&
                       colon.find_first_not_of(": ") == std::string_view::npos;
    return schema::jsonString(key).append(plain ? colon : ": ");
}

JsonRewriter::JsonRewriter(std::string_view value, const JsonLayout& layout,
                           std::string_view newline)
    : layout_(&layout), newline_(newline), gap_(" "), closer_(value.back()), out_(1, value.front()),
      commented_(hasComment(layout.tail)) {
    const std::string_view lead = layout.items.empty() ? layout.tail : layout.items.back().lead;
    if (const std::size_t line = lead.rfind('\n'); line != std::string_view::npos) {
        const std::string_view indent = lead.substr(line + 1);
        gap_.assign(newline).append(indent.substr(0, indent.find_first_not_of(" \t")));
    }
}

void JsonRewriter::putBlanks(std::string_view blanks) {
    if (lineTaken_ && !blanks.starts_with('\n') && !blanks.starts_with('\r')) {
        out_ += newline_;
    }
    out_ += blanks;
    commented_ = commented_ || hasComment(blanks);
    // After the last line end, or from the start if there is none.
    lineTaken_ = blanks.find("//", blanks.find_last_of("\r\n") + 1) != std::string_view::npos;
}

void JsonRewriter::separate() {
    if (count_++ > 0) {
        out_.insert(commaAt_, ",");
    }
}

void JsonRewriter::keep(const JsonItem& item, std::string_view value) {
    const std::string_view first = layout_->items.front().lead;
    const bool plain = !hasComment(item.lead) && !hasComment(first);
    const bool movedBack = count_ > 0 && &item == layout_->items.data();
    putBlanks(plain && count_ == 0 ? first : plain && movedBack ? gap_ : item.lead);
    separate();
    out_.append(item.label).append(value).append(item.trail);
    commaAt_ = out_.size();
    lineTaken_ = false;
    putBlanks(item.remark);
}

void JsonRewriter::drop(const JsonItem& item) {
    for (std::string_view blanks : {item.lead, item.trail, item.remark}) {
        if (hasComment(blanks)) {
            blanks = blanks.substr(0, blanks.find_last_not_of(jsonBlanks) + 1);
            putBlanks(gap_ + std::string(blanks.substr(blanks.find('/'))));
        }
    }
}

void JsonRewriter::add(std::string_view label, std::string_view value) {
    putBlanks(count_ == 0 && gap_ == " " ? "" : gap_);
    separate();
    out_.append(label).append(value);
    commaAt_ = out_.size();
}

std::string JsonRewriter::finish() {
    putBlanks(bare() && !layout_->items.empty() ? "" : layout_->tail);
    return std::move(out_) + closer_;
}

} // namespace fulcrum::formats
