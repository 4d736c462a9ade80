// A parsed JSON file: nlohmann's tree, in the file's order, seen through values that know their
// place, for messages.
#pragma once

#include <fulcrum/scene_file.hpp>
#include <fulcrum/schema.hpp>
#include <fulcrum/text.hpp>

#include <nlohmann/json_fwd.hpp>

namespace fulcrum::formats {

using namespace schema;

using JsonTree = nlohmann::ordered_json;

enum class JsonType : std::uint8_t { Missing, Null, Flag, Number, Text, List, Object };

class Json;

class JsonDocument {
public:
    /// Takes comments and a byte-order mark. Throws Error with the file, the line and the cause.
    JsonDocument(std::string_view text, std::string file, const SceneLimits& limits);
    JsonDocument(JsonDocument&&) = delete; // its values point to it

    [[nodiscard]] Json root() const;

private:
    friend class Json;

    std::string file_;
    std::shared_ptr<const JsonTree> tree_; ///< an object keeps a key that is given twice
    std::vector<std::uint32_t> lines_;     ///< of each value, in the order of the text
};

/// A value in a document, or one that is missing from it.
class Json {
public:
    struct Iterator {
        const Json* parent;
        std::size_t position;

        Json operator*() const { return parent->at(position); }
        void operator++() { ++position; }
        friend bool operator==(const Iterator&, const Iterator&) = default;
    };

    Json() = default;
    Json(const JsonDocument* document, const JsonTree* value, std::string_view key = {})
        : document_(document), value_(value), key_(key) {}

    [[nodiscard]] JsonType type() const;
    [[nodiscard]] bool is(JsonType wanted) const { return type() == wanted; }
    explicit operator bool() const { return document_ != nullptr; }
    /// Compares identity, not content.
    friend bool operator==(const Json& a, const Json& b) { return a.value_ == b.value_; }
    friend bool operator<(const Json& a, const Json& b) { return std::less()(a.value_, b.value_); }

    // These give false, 0 or nothing for a value of another type.
    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view key() const { return key_; }

    /// The items of a list or the members of an object, in the file's order.
    [[nodiscard]] Iterator begin() const { return {this, 0}; }
    [[nodiscard]] Iterator end() const { return {this, size()}; }
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Json at(std::size_t position) const;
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
    const JsonDocument* document_ = nullptr;
    const JsonTree* value_ = nullptr;
    std::string_view key_;
};

/// The whole of a file, if it is no longer than `limit` bytes.
std::string readWholeFile(const std::filesystem::path& file, std::size_t limit);

} // namespace fulcrum::formats
