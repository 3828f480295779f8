// Views of memory that the caller owns. None is kept after the call that takes it.
#pragma once

#include <glm/vec3.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace whipcord {

/// A view of items that lie side by side: a C array, or anything with data() and size().
template <class T> class Span {
    template <class Container> using Item = std::remove_pointer_t<decltype(std::declval<Container&>().data())>;

    template <class Container>
    using IfViewable = std::enable_if_t<std::is_same_v<Item<Container>, T> || std::is_same_v<const Item<Container>, T>>;

public:
    /// Views nothing.
    Span() = default;

    /// Views `size` items from `data`.
    Span(T* data, std::size_t size) : data_(data), size_(size) {}

    /// Views a C array.
    template <std::size_t Size>
    Span(T (&items)[Size]) : data_(items), size_(Size) {} // NOLINT(modernize-avoid-c-arrays): callers have them

    /// Views a container, such as a std::vector or a std::array.
    template <class Container, class = IfViewable<Container>>
    Span(Container&& items) : data_(items.data()), size_(items.size()) {}

    [[nodiscard]] T* data() const { return data_; }                               ///< Points to the items.
    [[nodiscard]] std::size_t size() const { return size_; }                      ///< Returns the number of items.
    [[nodiscard]] bool empty() const { return size_ == 0; }                       ///< Tells whether there are no items.
    [[nodiscard]] T* begin() const { return data_; }                              ///< Points to the first item.
    [[nodiscard]] T* end() const { return data_ + size_; }                        ///< Points past the last item.
    [[nodiscard]] T& operator[](std::size_t index) const { return data_[index]; } ///< Returns an item.

private:
    T* data_ = nullptr;
    std::size_t size_ = 0;
};

/// One attribute in the host's own vertex layout: `size` groups of floats, `stride` bytes apart.
/// `Float` is float or const float. For example `StridedSpan<float>(&mesh[0].position.x, count, sizeof(Vertex))`.
template <class Float> class StridedSpan {
public:
    /// Views nothing.
    StridedSpan() = default;

    /// Views `size` groups, of which the first starts at `first`.
    StridedSpan(Float* first, std::size_t size, std::size_t stride) : first_(first), size_(size), stride_(stride) {}

    /// A writable view serves as a read-only one.
    template <class Other, class = std::enable_if_t<std::is_same_v<const Other, Float>>>
    StridedSpan(const StridedSpan<Other>& other) : StridedSpan(other.data(), other.size(), other.stride()) {}

    [[nodiscard]] Float* data() const { return first_; }         ///< Points to the first float.
    [[nodiscard]] std::size_t size() const { return size_; }     ///< Returns the number of groups.
    [[nodiscard]] bool empty() const { return size_ == 0; }      ///< Tells whether there are no groups.
    [[nodiscard]] std::size_t stride() const { return stride_; } ///< Returns the bytes from one group to the next.

    /// Tells whether there is memory behind it, with room for `floats` aligned floats in each group.
    [[nodiscard]] bool holds(std::size_t floats) const {
        return empty() || (first_ != nullptr && stride_ >= floats * sizeof(float) && stride_ % sizeof(float) == 0);
    }

    /// Points to the first float of a group.
    [[nodiscard]] Float* operator[](std::size_t index) const { return first_ + index * (stride_ / sizeof(float)); }

    /// Reads the first three floats of a group.
    [[nodiscard]] glm::vec3 read(std::size_t index) const {
        const Float* group = (*this)[index];
        return {group[0], group[1], group[2]};
    }

    /// Writes the first three floats of a group.
    void write(std::size_t index, const glm::vec3& value) const {
        Float* group = (*this)[index];
        group[0] = value.x;
        group[1] = value.y;
        group[2] = value.z;
    }

private:
    Float* first_ = nullptr;
    std::size_t size_ = 0;
    std::size_t stride_ = 0;
};

} // namespace whipcord
