// A function that the game gives to a blade. It allocates nothing, and a temporary never leaves it dangling.
#pragma once

#include "../core/function_ref.hpp"

#include <array>
#include <cstddef>
#include <new>
#include <type_traits>

namespace whipcord {

/// A lambda or a function object with a given signature.
template <class Signature> class BladeCallback;

/// Borrows a callable that has a name, which must outlive it, and keeps its own copy of a temporary one.
/// A temporary that is larger than `capacity`, or not trivially copyable, does not compile: give it a name.
template <class Result, class... Arguments> class BladeCallback<Result(Arguments...)> {
public:
    static constexpr std::size_t capacity = 192; ///< The size in bytes of the largest temporary that it can hold.

    /// Tells whether a type is a lambda or a function object with this signature.
    template <class T>
    static constexpr bool is_callable =
        std::conjunction_v<std::is_class<T>, std::negation<std::is_same<T, BladeCallback>>,
                           std::is_invocable_r<Result, const T&, Arguments...>>;

    /// Tells whether a temporary of a type can be held.
    template <class T>
    static constexpr bool fits = std::is_trivially_copy_constructible_v<T>&& std::is_trivially_destructible_v<T> &&
                                 sizeof(T) <= capacity && alignof(T) <= alignof(std::max_align_t);

    /// Is `void` for the type of a temporary that is callable but cannot be held.
    template <class T> using IfOnlyBorrowed = std::enable_if_t<is_callable<std::remove_const_t<T>> && !fits<T>>;

    /// Refers to nothing, and tests false.
    BladeCallback() = default;

    /// Borrows a callable that has a name.
    template <class T, std::enable_if_t<is_callable<T>, int> = 0> BladeCallback(const T& callable) {
        hold([address = &callable](Arguments... arguments) -> Result { return (*address)(arguments...); });
    }

    /// Copies a temporary callable.
    template <class T, std::enable_if_t<is_callable<T> && fits<T>, int> = 0> BladeCallback(const T&& callable) {
        hold(callable);
    }

    /// Refuses a temporary that it cannot hold, since it would dangle.
    template <class T, std::enable_if_t<is_callable<T> && !fits<T>, int> = 0> BladeCallback(const T&&) = delete;

    /// Tells whether there is anything to call.
    explicit operator bool() const { return call_ != nullptr; }

    /// Calls it. It must not be empty.
    Result operator()(Arguments... arguments) const { return call_(bytes_.data(), arguments...); }

    /// Refers to whatever `reference` does, which may be nothing.
    BladeCallback(FunctionRef<Result(Arguments...)> reference) {
        if (reference) {
            hold(reference);
        }
    }

private:
    template <class T> void hold(const T& callable) {
        ::new (static_cast<void*>(bytes_.data())) T(callable);
        call_ = [](const void* held, Arguments... arguments) -> Result {
            return (*static_cast<const T*>(held))(arguments...);
        };
    }

    alignas(std::max_align_t) std::array<unsigned char, capacity> bytes_{};
    Result (*call_)(const void*, Arguments...) = nullptr;
};

} // namespace whipcord
