// Fills nlohmann's tree from its parser's events, which adds limits and lines, and keeps a key that
// is given twice.
#include "common/json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace fulcrum::formats {
namespace {

/// Tells how far the parser has read, which it does not say itself.
class TrackedChar {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    TrackedChar(std::string_view text, std::size_t at, std::size_t* reached)
        : text_(text), at_(at), reached_(reached) {}
    /// The parser would take a zero byte for the end, and pass over whatever follows.
    char operator*() const { return text_[at_] == '\0' ? '\1' : text_[at_]; }
    TrackedChar& operator++() {
        *reached_ = at_++;
        return *this;
    }
    bool operator==(const TrackedChar& other) const { return at_ == other.at_; }

private:
    std::string_view text_;
    std::size_t at_;
    std::size_t* reached_;
};

/// The parser's message, less its own numbering and its echo of the input.
std::string_view syntaxCause(std::string_view message) {
    const std::size_t dash = message.find(" - ");
    message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
    if (message.starts_with("number overflow")) {
        return "a number is too large to be finite";
    }
    if (message.starts_with("invalid literal")) {
        return "expected a finite number, quoted text, true, false or null";
    }
    return message.substr(0, message.find("; last read"));
}

class JsonBuilder final : public nlohmann::json_sax<JsonTree> {
public:
    JsonBuilder(std::string_view text, std::string_view file, const SceneLimits& limits,
                std::vector<std::uint32_t>& lines)
        : text_(text), file_(file), limits_(limits), lines_(&lines) {}

    JsonTree parse() {
        JsonTree::sax_parse(TrackedChar(text_, 0, &reached_),
                            TrackedChar(text_, text_.size(), &reached_), this,
                            JsonTree::input_format_t::json, true, true);
        return std::move(values_.front());
    }

    bool null() override { return add(nullptr); }
    bool boolean(bool flag) override { return add(flag); }
    bool number_integer(number_integer_t number) override { return add(number); }
    bool number_unsigned(number_unsigned_t number) override { return add(number); }
    bool number_float(number_float_t number, const string_t& /*text*/) override {
        return add(number);
    }
    bool string(string_t& text) override { return add(text); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool key(string_t& text) override {
        keys_.push_back(text);
        return true;
    }
    bool start_object(std::size_t /*size*/) override { return open(JsonTree::object()); }
    bool start_array(std::size_t /*size*/) override { return open(JsonTree::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        refuse(fmt::format("not valid JSON: {}", syntaxCause(error.what())));
    }

private:
    std::size_t line() {
        for (; counted_ < reached_; ++counted_) {
            if (text_[counted_] == '\n') {
                ++line_;
                lineStart_ = counted_ + 1;
            }
        }
        return line_;
    }

    [[noreturn]] void refuse(std::string_view cause) {
        const std::size_t at = line();
        throw Error(fmt::format("{}:{}:{}: {}", file_, at, reached_ - lineStart_ + 1, cause));
    }

    bool add(JsonTree value) {
        if (lines_->size() >= limits_.values) {
            refuse(fmt::format("the file holds more than the limit of {} values", limits_.values));
        }
        lines_->push_back(static_cast<std::uint32_t>(line()));
        values_.push_back(std::move(value));
        return true;
    }

    bool open(JsonTree empty) {
        if (open_.size() >= limits_.depth) {
            refuse(fmt::format("nesting is deeper than the limit of {} levels", limits_.depth));
        }
        open_.push_back(values_.size());
        return add(std::move(empty));
    }

    /// An object is filled only now, as one that grows copies all that is in it.
    bool close() {
        const auto children = std::span(values_).subspan(open_.back() + 1);
        JsonTree& parent = values_[open_.back()];
        if (auto* members = parent.get_ptr<JsonTree::object_t*>()) {
            members->reserve(children.size());
            auto name = keys_.end() - std::ssize(children);
            for (JsonTree& child : children) {
                members->emplace_back(std::move(*name++), std::move(child));
            }
            keys_.resize(keys_.size() - children.size());
        } else {
            parent.get_ref<JsonTree::array_t&>().assign(std::move_iterator(children.begin()),
                                                        std::move_iterator(children.end()));
        }
        values_.resize(open_.back() + 1);
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    std::string_view file_;
    SceneLimits limits_;
    std::vector<std::uint32_t>* lines_;
    std::vector<JsonTree> values_; ///< each list or object that is open, and then its children
    std::vector<std::string> keys_;
    std::vector<std::size_t> open_; ///< places in `values_`
    std::size_t reached_ = 0;
    std::size_t counted_ = 0;
    std::size_t line_ = 1;
    std::size_t lineStart_ = 0;
};

} // namespace

JsonDocument::JsonDocument(std::string_view text, std::string file, const SceneLimits& limits)
    : file_(std::move(file)) {
    if (text.size() > limits.bytes) {
        throw Error(
            fmt::format("{}: the file is larger than the limit of {} bytes", file_, limits.bytes));
    }
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        throw Error(fmt::format("{}: the file is empty", file_));
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw Error(fmt::format("{}: the file is UTF-16 text; save it as UTF-8", file_));
    }
    tree_ = std::make_shared<JsonTree>(JsonBuilder(text, file_, limits, lines_).parse());
}

} // namespace fulcrum::formats
