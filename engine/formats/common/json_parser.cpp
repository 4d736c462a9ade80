// Builds a JsonDocument from the events of nlohmann's parser.
#include "common/json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <utility>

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

} // namespace

class JsonBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    JsonBuilder(JsonDocument& document, std::string_view text, const SceneLimits& limits)
        : document_(&document), text_(text), limits_(limits) {}

    void parse() {
        nlohmann::json::sax_parse(TrackedChar(text_, 0, &reached_),
                                  TrackedChar(text_, text_.size(), &reached_), this,
                                  nlohmann::json::input_format_t::json, true, true);
    }

    bool null() override { return add(JsonType::Null); }
    bool boolean(bool flag) override { return add(JsonType::Flag, flag ? 1 : 0); }
    bool number_integer(number_integer_t number) override { return addWhole(number); }
    bool number_unsigned(number_unsigned_t number) override { return addWhole(number); }
    bool number_float(number_float_t number, const string_t& /*text*/) override {
        return add(JsonType::Number, number);
    }
    bool string(string_t& text) override { return add(JsonType::Text, 0, text); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool key(string_t& text) override {
        key_ = document_->keep(text);
        return true;
    }
    bool start_object(std::size_t /*size*/) override { return open(JsonType::Object); }
    bool start_array(std::size_t /*size*/) override { return open(JsonType::List); }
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
        throw Error(
            fmt::format("{}:{}:{}: {}", document_->file_, at, reached_ - lineStart_ + 1, cause));
    }

    [[nodiscard]] std::uint32_t count() const {
        return static_cast<std::uint32_t>(document_->nodes_.size());
    }

    bool add(JsonType type, double number = 0, std::string_view text = {}) {
        if (count() >= limits_.values) {
            refuse(fmt::format("the file holds more than the limit of {} values", limits_.values));
        }
        document_->nodes_.push_back(JsonDocument::Node{.number = number,
                                                       .key = std::exchange(key_, 0),
                                                       .text = document_->keep(text),
                                                       .end = count() + 1,
                                                       .line = static_cast<std::uint32_t>(line()),
                                                       .type = type});
        return true;
    }

    /// Keeps the digits of a number that a double may round, such as a seed in a section.
    template <class Whole> bool addWhole(Whole whole) {
        const auto number = static_cast<double>(whole);
        return add(JsonType::Number, number, std::abs(number) < 1e15 ? "" : std::to_string(whole));
    }

    bool open(JsonType type) {
        if (open_.size() >= limits_.depth) {
            refuse(fmt::format("nesting is deeper than the limit of {} levels", limits_.depth));
        }
        open_.push_back(count());
        return add(type);
    }

    bool close() {
        document_->nodes_[open_.back()].end = count();
        open_.pop_back();
        return true;
    }

    JsonDocument* document_;
    std::string_view text_;
    SceneLimits limits_;
    std::vector<std::uint32_t> open_;
    std::uint32_t key_ = 0;
    std::size_t reached_ = 0;
    std::size_t counted_ = 0;
    std::size_t line_ = 1;
    std::size_t lineStart_ = 0;
};

JsonDocument::JsonDocument(std::string_view text, std::string file, const SceneLimits& limits)
    : file_(std::move(file)), strings_(sizeof(std::uint32_t), '\0') {
    // Strings are found by 32-bit offsets, and with their lengths may take twice the file's bytes.
    const std::size_t most = std::min<std::size_t>(limits.bytes, 2'000'000'000);
    if (text.size() > most) {
        throw Error(fmt::format("{}: the file is larger than the limit of {} bytes", file_, most));
    }
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        throw Error(fmt::format("{}: the file is empty", file_));
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw Error(fmt::format("{}: the file is UTF-16 text; save it as UTF-8", file_));
    }
    JsonBuilder(*this, text, limits).parse();
}

} // namespace fulcrum::formats
