// A list with its storage inside it, so that whatever holds one stays a plain value.
#pragma once

#include "detail/assign_large.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace whipcord {

/// A list of up to `Capacity` items that never allocates.
template <class T, std::size_t Capacity, class Storage = std::array<T, Capacity>> class FixedVector {
public:
    /// Returns the most items that it can hold.
    [[nodiscard]] static constexpr std::size_t capacity() { return Capacity; }

    /// Returns the number of items.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Tells whether it has no items.
    [[nodiscard]] bool empty() const { return size_ == 0; }

    /// Tells whether it has no room left.
    [[nodiscard]] bool full() const { return size_ >= Capacity; }

    [[nodiscard]] T* data() { return items_.data(); }                                    ///< Points to the items.
    [[nodiscard]] const T* data() const { return items_.data(); }                        ///< Points to the items.
    [[nodiscard]] T* begin() { return data(); }                                          ///< Points to the first item.
    [[nodiscard]] const T* begin() const { return data(); }                              ///< Points to the first item.
    [[nodiscard]] T* end() { return data() + stored(); }                                 ///< Points past the last item.
    [[nodiscard]] const T* end() const { return data() + stored(); }                     ///< Points past the last item.
    [[nodiscard]] T& operator[](std::size_t index) { return items_[index]; }             ///< Returns an item.
    [[nodiscard]] const T& operator[](std::size_t index) const { return items_[index]; } ///< Returns an item.
    [[nodiscard]] T& back() { return items_[size_ - 1]; }                                ///< Returns the last item.
    [[nodiscard]] const T& back() const { return items_[size_ - 1]; }                    ///< Returns the last item.

    /// Adds an item at the end. A full list returns false and does not change.
    bool push_back(const T& item) { return insert(size_, item); }

    /// Puts `item` before the one at `index`. It returns false and does not change if it is full or `index` is past the
    /// end.
    bool insert(std::size_t index, T item) {
        if (full() || index > size_) {
            return false;
        }
        for (std::size_t i = size_; i > index; --i) {
            items_[i] = items_[i - 1];
        }
        detail::assign_large(items_[index], item);
        ++size_;
        return true;
    }

    /// Inserts into a list kept in the order of `before`. A full list drops whichever item comes last, and returns
    /// false. What it keeps therefore does not depend on the order in which the items arrived.
    template <class Before> bool insert_sorted(const T& item, Before before) {
        std::size_t index = stored();
        while (index > 0 && before(item, items_[index - 1])) {
            --index;
        }
        const bool had_room = !full();
        if (!had_room && index < size_) {
            --size_;
        }
        insert(index, item);
        return had_room;
    }

    /// Removes the item at `index`, if there is one, and keeps the order of the rest.
    void erase(std::size_t index) {
        if (index >= stored()) {
            return;
        }
        for (std::size_t i = index + 1; i < stored(); ++i) {
            items_[i - 1] = items_[i];
        }
        --size_;
    }

    /// Removes all items.
    void clear() { size_ = 0; }

    /// Returns the stored length, for the field visitor: a serialiser writes it, and `restore()` checks it.
    [[nodiscard]] std::uint32_t& raw_size() { return size_; }

    /// Returns the stored length.
    [[nodiscard]] const std::uint32_t& raw_size() const { return size_; }

private:
    /// A corrupt length must not lead a loop outside the storage.
    [[nodiscard]] std::size_t stored() const { return size_ < Capacity ? size_ : Capacity; }

    Storage items_{};
    std::uint32_t size_ = 0;
};

namespace detail {

/// Room for items that is left as it is found. It is typed: with bytes, g++'s alias analysis loses track of the items.
template <class T, std::size_t Capacity> union RawItems {
    RawItems() {} // NOLINT(modernize-use-equals-default): a defaulted one would be deleted

    [[nodiscard]] T* data() { return items.data(); }
    [[nodiscard]] const T* data() const { return items.data(); }
    [[nodiscard]] T& operator[](std::size_t index) { return items[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return items[index]; }

    std::array<T, Capacity> items;
};

} // namespace detail

/// A FixedVector that costs nothing to make, for a long list that a step makes afresh and seldom fills. What lies past
/// its size is garbage. Declare it without braces, which would zero it.
template <class T, std::size_t Capacity>
using LazyVector = FixedVector<
    T, Capacity,
    std::conditional_t<std::is_trivially_copyable_v<T>, detail::RawItems<T, Capacity>, std::array<T, Capacity>>>;

} // namespace whipcord
