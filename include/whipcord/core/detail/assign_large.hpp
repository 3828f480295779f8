// Keeps large copies clear of a fault in g++.
//
// On x86-64, g++ 12 copies over 256 bytes with `rep movsq`, after it has moved both pointers to align the destination.
// It can then lose track of a source that is on the stack, and remove the stores that filled it, so that stale bytes
// are copied. In a function of its own the copy cannot see those stores. `alignas` is no cure: a type that ends in
// padding is copied as unaligned bytes.
#pragma once

namespace whipcord::detail {

#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__)
template <class T> [[gnu::noinline]] void assign_out_of_line(T& to, const T& from) { to = from; }
#else
template <class T> void assign_out_of_line(T& to, const T& from) { to = from; }
#endif

/// Does `to = from`. Use it where `from` may be a large local variable or temporary, such as a mechanic's next state.
template <class T> void assign_large(T& to, const T& from) {
    constexpr unsigned largest_plain_copy = 256;
    if constexpr (sizeof(T) > largest_plain_copy) { // NOLINT(bugprone-sizeof-expression): T may be a pointer
        assign_out_of_line(to, from);
    } else {
        to = from;
    }
}

} // namespace whipcord::detail
