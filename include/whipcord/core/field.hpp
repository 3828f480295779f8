// The visitor over the named fields of settings and state, for serialisers, tuning panels and validation.
//
// A struct lists its fields once, and every use follows from that list:
//
//     template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
//         visit({"range", units::metres, {0.1f, 1000.0f}}, self.range);
//         visit({"spring"}, self.spring);
//     }
#pragma once

#include "error.hpp"
#include "fixed_vector.hpp"
#include "unit.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace whipcord {

/// What a vector must be, besides within its range.
enum class FieldRule : std::uint8_t {
    none,        ///< It only has to be within its range.
    unit_length, ///< It is a direction, of length 1. A rotation always has this rule.
};

/// Describes one value that `visit_fields` visits.
struct Field {
    const char* name = "";         ///< The member's name, or "" for an element of a list.
    Unit unit{};                   ///< The SI unit that `range` is in.
    Range range{};                 ///< For each number in the field. The default is any usable value.
    FieldRule rule{};              ///< What else the value must be.
    const Field* parent = nullptr; ///< The struct or list around it; valid during the visit only.
    int index = -1;                ///< Its place in that list, or -1.
};

/// Returns the field's name as C++ would reach it, such as "modes[2].frequency".
inline FieldPath path_of(const Field& field) {
    FieldPath path = field.parent != nullptr ? path_of(*field.parent) : FieldPath();
    if (field.index >= 0) {
        return path.append("[").append_number(field.index).append("]");
    }
    return path.append(path.empty() ? "" : ".").append(field.name);
}

namespace detail {

struct AnyVisitor;
template <class T, class = void> inline constexpr bool has_fields = false;
template <class T>
inline constexpr bool has_fields<T, decltype(T::fields(std::declval<T&>(), std::declval<AnyVisitor&>()))> = true;

template <class T, class = void> inline constexpr bool has_names = false;
template <class T> inline constexpr bool has_names<T, std::void_t<decltype(name_of(T{}))>> = true;

template <class T> inline constexpr bool is_array = false;
template <class T, std::size_t N> inline constexpr bool is_array<std::array<T, N>> = true;

template <class T> inline constexpr bool is_fixed_vector = false;
template <class T, std::size_t N, class S> inline constexpr bool is_fixed_vector<FixedVector<T, N, S>> = true;

/// Opens structs and lists until it reaches the values that a visitor understands.
template <class Visitor> class FieldWalker {
public:
    FieldWalker(Visitor& visitor, const Field* parent) : visitor_(&visitor), parent_(parent) {}

    template <class T> void operator()(Field field, T& value) const {
        using Plain = std::remove_const_t<T>;
        field.parent = parent_;
        if constexpr (is_array<Plain> || is_fixed_vector<Plain>) {
            walk_list(field, value);
        } else if constexpr (has_fields<Plain>) {
            FieldWalker inner(*visitor_, &field);
            Plain::fields(value, inner);
        } else if constexpr (std::is_enum_v<Plain> && !has_names<Plain>) {
            walk_id(field, value);
        } else {
            (*visitor_)(static_cast<const Field&>(field), value);
        }
    }

private:
    template <class List> void walk_list(const Field& field, List& list) const {
        const FieldWalker inner(*visitor_, &field);
        if constexpr (is_fixed_vector<std::remove_const_t<List>>) {
            inner({"size", units::none, {0.0f, static_cast<float>(List::capacity())}}, list.raw_size());
        }
        int index = 0;
        for (auto& item : list) {
            inner({"", field.unit, field.range, field.rule, nullptr, index++}, item);
        }
    }

    /// An id is shown as its integer.
    template <class Id> void walk_id(const Field& field, Id& id) const {
        using Number = std::underlying_type_t<std::remove_const_t<Id>>;
        std::conditional_t<std::is_const_v<Id>, const Number, Number> number = static_cast<Number>(id);
        (*visitor_)(field, number);
        if constexpr (!std::is_const_v<Id>) {
            id = static_cast<Id>(number);
        }
    }

    Visitor* visitor_;
    const Field* parent_;
};

} // namespace detail

/// Calls `visitor(const Field&, value&)` for every value inside `object`, always in the same order. A value is a
/// float, a double, a bool, an integer, a glm::vec3, a glm::quat, or an enum that `name_of` names. It is const if
/// `object` is. A list of variable length gives its "size" first, so a reader can set that and fill the rest.
template <class Object, class Visitor> void visit_fields(Object& object, Visitor&& visitor) {
    detail::FieldWalker<std::remove_reference_t<Visitor>> walker(visitor, nullptr);
    std::remove_const_t<Object>::fields(object, walker);
}

} // namespace whipcord
