// A parsed JSON file. It is one flat list of small nodes, so that a million bodies fit in memory,
// and each value knows its line and its place, for messages.
#pragma once

#include <fulcrum/scene_file.hpp>
#include <fulcrum/schema.hpp>
#include <fulcrum/text.hpp>

#include <deque>

namespace fulcrum::formats {

using namespace schema;

enum class JsonType : std::uint8_t { Missing, Null, Flag, Number, Text, List, Object };

class Json;

class JsonDocument {
public:
    /// Takes comments and a byte-order mark. Throws Error with the file, the line and the cause.
    JsonDocument(std::string_view text, std::string file, const SceneLimits& limits);
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument(JsonDocument&&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;
    JsonDocument& operator=(JsonDocument&&) = delete;
    ~JsonDocument() = default;

    [[nodiscard]] Json root() const;

private:
    friend class Json;
    friend class JsonBuilder;

    /// Children follow their parent. Strings are offsets into `strings_`.
    struct Node {
        double number = 0;
        std::uint32_t key = 0;
        std::uint32_t text = 0;
        std::uint32_t end = 0; ///< the node after its last descendant
        std::uint32_t line = 0;
        JsonType type = JsonType::Null;
    };

    std::uint32_t keep(std::string_view text);
    [[nodiscard]] std::string_view kept(std::uint32_t offset) const;

    std::string file_;
    std::deque<Node> nodes_;
    std::string strings_; ///< each after its length
};

/// A value in a document, or one that is missing from it.
class Json {
public:
    class Iterator {
    public:
        Iterator(const JsonDocument* document, std::uint32_t index)
            : document_(document), index_(index) {}
        Json operator*() const { return {document_, index_}; }
        Iterator& operator++() {
            index_ = document_->nodes_[index_].end;
            return *this;
        }
        friend bool operator==(const Iterator&, const Iterator&) = default;

    private:
        const JsonDocument* document_;
        std::uint32_t index_;
    };

    Json() = default;
    Json(const JsonDocument* document, std::uint32_t index) : document_(document), index_(index) {}

    [[nodiscard]] JsonType type() const;
    [[nodiscard]] bool is(JsonType wanted) const { return type() == wanted; }
    explicit operator bool() const { return document_ != nullptr; }
    /// Compares identity, not content.
    friend auto operator<=>(const Json&, const Json&) = default;

    // These give false, 0 or nothing for a value of another type.
    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view key() const;

    /// The items of a list or the members of an object, in the file's order.
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const;
    [[nodiscard]] std::size_t size() const;
    /// The last member with that key, which may be missing.
    [[nodiscard]] Json operator[](std::string_view wanted) const;

    /// `file:line: bodies[2].mass (in "bob")`. It takes time linear in the file's size.
    [[nodiscard]] std::string place() const;
    /// Throws Error: the place, then the cause.
    [[noreturn]] void refuse(std::string_view cause) const;
    /// Refuses it, saying what it is, unless it has that type.
    void expect(JsonType wanted, std::string_view description) const;
    /// As JSON on one line.
    [[nodiscard]] std::string dump() const;

private:
    [[nodiscard]] const JsonDocument::Node& node() const { return document_->nodes_[index_]; }

    const JsonDocument* document_ = nullptr;
    std::uint32_t index_ = 0;
};

/// The whole of a file, if it is no longer than `limit` bytes.
std::string readWholeFile(const std::filesystem::path& file, std::size_t limit);

} // namespace fulcrum::formats
