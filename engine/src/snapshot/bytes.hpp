// Values as little-endian bytes of fixed widths. One list of a record's fields serves both ways:
// `io(a, b)` writes them with a ByteWriter, and reads them with a ByteReader.
#pragma once

#include "state/claims.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <span>
#include <string>

namespace fulcrum::detail {

static_assert(std::endian::native == std::endian::little);

template <class Value>
concept PlainNumber = std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>;

/// What the two ways share. A record is taken apart by an overload of `transfer(io, record)`, and
/// an enum needs one of `lastOf`.
template <class Way> class ByteStream {
public:
    template <class... Values> void operator()(Values&... values) { (one(values), ...); }

    /// For a field that cannot be referred to, or is narrower here: `x = io.below(2, x)`.
    template <class Value> Value below(std::size_t count, Value value) {
        auto small = static_cast<std::uint8_t>(value);
        one(small);
        requireSound(small < count);
        return static_cast<Value>(small);
    }

private:
    ByteStream() = default;
    friend Way;

    Way& way() { return static_cast<Way&>(*this); }

    template <class Value> void one(Value& value) {
        if constexpr (PlainNumber<Value>) {
            way().raw(&value, sizeof value);
        } else if constexpr (std::is_same_v<Value, bool>) {
            keep(value, below(2, value));
        } else if constexpr (std::is_enum_v<Value>) {
            keep(value, below(static_cast<std::size_t>(lastOf(value)) + 1, value));
        } else {
            transfer(way(), value);
        }
    }
    template <class Value, std::size_t Count> void one(std::array<Value, Count>& values) {
        for (Value& value : values) {
            one(value);
        }
    }
    template <class Value> void one(std::optional<Value>& value) {
        if (const bool set = below(2, value.has_value()); set != value.has_value()) {
            value = set ? std::optional(Value{}) : std::nullopt;
        }
        if (value) {
            one(*value);
        }
    }
    void one(std::string& text) { list(text); }
    template <class Value> void one(std::vector<Value>& values) { list(values); }

    /// A list grows only as its items are read, so a false count cannot ask for memory.
    template <class List> void list(List& values) {
        auto count = static_cast<std::uint32_t>(values.size());
        one(count);
        for (std::size_t i = 0; i < count; ++i) {
            if (i == values.size()) {
                values.push_back({});
            }
            one(values[i]);
        }
    }

    /// The writer must not store, even what is there: other threads may be reading the world.
    template <class Value> static void keep(Value& value, Value read) {
        if (value != read) {
            value = read;
        }
    }
};

class ByteWriter : public ByteStream<ByteWriter> {
public:
    /// It changes nothing that it is given.
    template <class... Values> void put(const Values&... values) {
        (*this)(const_cast<Values&>(values)...);
    }
    void raw(const void* from, std::size_t size) {
        if (used_ + size > bytes_.size()) {
            bytes_.resize(2 * (used_ + size));
        }
        std::memcpy(&bytes_[used_], from, size);
        used_ += size;
    }
    [[nodiscard]] std::span<const std::byte> written() const { return {bytes_.data(), used_}; }

private:
    std::vector<std::byte> bytes_;
    std::size_t used_ = 0;
};

class ByteReader : public ByteStream<ByteReader> {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : left_(bytes) {}

    template <class Value> Value get() {
        Value value{};
        (*this)(value);
        return value;
    }
    /// Of records that are to come, each of which takes a byte or more.
    std::uint32_t count() {
        const auto count = get<std::uint32_t>();
        requireSound(count <= left_.size());
        return count;
    }
    void raw(void* to, std::size_t size) {
        requireSound(size <= left_.size());
        std::memcpy(to, left_.data(), size);
        left_ = left_.subspan(size);
    }
    [[nodiscard]] bool atEnd() const { return left_.empty(); }

private:
    std::span<const std::byte> left_;
};

} // namespace fulcrum::detail
