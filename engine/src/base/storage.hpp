// Arrays of records that grow without ever being held twice, as a std::vector's are.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <utility>
#include <vector>

namespace fulcrum::detail {

/// Plain records, side by side. The allocator can grow a large block by remapping it.
template <class Record> class Flat {
public:
    using value_type = Record;

    Flat() = default;
    Flat(std::initializer_list<Record> records) { assign(records.begin(), records.size()); }
    Flat(const Flat& other) { assign(other.data_, other.size_); }
    Flat(Flat&& other) noexcept { swap(other); }
    Flat& operator=(const Flat& other) {
        if (this != &other) {
            assign(other.data_, other.size_);
        }
        return *this;
    }
    Flat& operator=(Flat&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Flat() { std::free(block_); }

    [[nodiscard]] std::size_t size() const { return size_; }
    Record* data() { return data_; }
    [[nodiscard]] const Record* data() const { return data_; }
    Record* begin() { return data_; }
    Record* end() { return data_ + size_; }
    [[nodiscard]] const Record* begin() const { return data_; }
    [[nodiscard]] const Record* end() const { return data_ + size_; }
    Record& operator[](std::size_t i) { return data_[checked(i)]; }
    const Record& operator[](std::size_t i) const { return data_[checked(i)]; }

    void resize(std::size_t count) {
        if (count > capacity_) {
            reserve(std::max(count, capacity_ + capacity_ / 8 + 8));
        }
        for (; size_ < count; ++size_) {
            std::construct_at(data_ + size_);
        }
        size_ = count;
    }

private:
    static_assert(std::is_trivially_copyable_v<Record>);

    [[nodiscard]] std::size_t checked(std::size_t i) const {
#if defined(_GLIBCXX_ASSERTIONS)
        if (i >= size_) {
            std::abort();
        }
#endif
        return i;
    }

    void assign(const Record* records, std::size_t count) {
        size_ = 0;
        if (count > capacity_) {
            reserve(count);
        }
        std::uninitialized_copy_n(records, count, data_);
        size_ = count;
    }

    // realloc knows nothing of the records' alignment, so they may have to move within the block.
    void reserve(std::size_t count) {
        const auto offset = reinterpret_cast<std::byte*>(data_) - static_cast<std::byte*>(block_);
        std::size_t bytes = count * sizeof(Record) + alignof(Record);
        void* start = std::realloc(block_, bytes);
        if (start == nullptr) {
            throw std::bad_alloc();
        }
        block_ = start;
        data_ =
            static_cast<Record*>(std::align(alignof(Record), count * sizeof(Record), start, bytes));
        if (const void* old = static_cast<std::byte*>(block_) + offset; old != start) {
            std::memmove(start, old, size_ * sizeof(Record));
        }
        capacity_ = count;
    }

    void swap(Flat& other) noexcept {
        std::swap(block_, other.block_);
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    void* block_ = nullptr;
    Record* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// Records that own memory, in pages. It only grows.
template <class Record> class Paged {
public:
    using value_type = Record;

    Paged() = default;
    Paged(std::initializer_list<Record> records) {
        resize(records.size());
        for (std::size_t i = 0; i < size_; ++i) {
            (*this)[i] = records.begin()[i];
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    Record& operator[](std::size_t i) { return pages_[i / pageSize][i % pageSize]; }
    const Record& operator[](std::size_t i) const { return pages_[i / pageSize][i % pageSize]; }

    void resize(std::size_t count) {
        for (; size_ < count; ++size_) {
            if (size_ % pageSize == 0) {
                pages_.emplace_back().reserve(size_ == 0 ? 0 : pageSize);
            }
            pages_.back().emplace_back();
        }
    }

private:
    static constexpr std::size_t pageSize = 64;

    std::vector<std::vector<Record>> pages_;
    std::size_t size_ = 0;
};

} // namespace fulcrum::detail
