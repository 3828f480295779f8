// Chooses between the header-only mode, which is the default, and the compiled mode.
//
// In the compiled mode every file of the game defines WHIPCORD_COMPILED and sees only the declarations of the large
// functions. One file also includes <whipcord/implementation.hpp>, which defines them.
//
// A public header declares such a function with WHIPCORD_INLINE, and ends by including the file that defines it:
//
//     #ifndef WHIPCORD_COMPILED
//     #include "detail/blade_inl.hpp"
//     #endif
/// \file
#pragma once

/// Marks a function that is inline in the header-only mode, and is compiled once in the compiled mode.
#ifdef WHIPCORD_COMPILED
#define WHIPCORD_INLINE
#else
#define WHIPCORD_INLINE inline
#endif

/// \cond
// Hot loops are made of small functions, which compilers stop inlining in a large file. Error paths stay out of them.
#if defined(__GNUC__)
#define WHIPCORD_FLATTEN [[gnu::flatten]]
#define WHIPCORD_COLD [[gnu::cold, gnu::noinline]]
#else
#define WHIPCORD_FLATTEN
#define WHIPCORD_COLD
#endif
/// \endcond
