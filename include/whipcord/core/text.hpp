// Short strings with no heap, for the names of fields and the messages of errors.
#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <initializer_list>

namespace whipcord {

/// A string of up to Capacity - 1 characters that never allocates. What does not fit is cut off.
template <std::size_t Capacity> class Text {
public:
    /// Makes an empty string.
    Text() = default;

    /// Copies a C string.
    explicit Text(const char* text) { append(text); }

    /// Adds a C string at the end.
    Text& append(const char* text) {
        for (std::size_t end = std::strlen(c_str()); *text != '\0' && end + 1 < Capacity; ++end, ++text) {
            characters_[end] = *text;
        }
        return *this;
    }

    /// Adds a number at the end, as printf's `%g` writes it.
    Text& append_number(double number) {
        std::array<char, 32> digits{};
        return std::snprintf(digits.data(), digits.size(), "%g", number) > 0 ? append(digits.data()) : *this;
    }

    /// Returns it as a C string.
    [[nodiscard]] const char* c_str() const { return characters_.data(); }

    /// Tells whether it has no characters.
    [[nodiscard]] bool empty() const { return characters_[0] == '\0'; }

    /// Tells whether it equals a C string.
    [[nodiscard]] bool operator==(const char* text) const { return std::strcmp(c_str(), text) == 0; }

private:
    std::array<char, Capacity> characters_{};
};

namespace detail {

/// The body of every `name_of`. Enumerators count up from zero, and a value past the last is named "".
template <class Enum> const char* enumerator_name(Enum value, std::initializer_list<const char*> names) {
    const auto index = static_cast<std::size_t>(value);
    return index < names.size() ? names.begin()[index] : "";
}

} // namespace detail
} // namespace whipcord
