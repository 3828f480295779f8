// Carries a tab's settings to and from JavaScript. page/types.d.ts describes the objects.
#pragma once

#include "playground/tab.hpp"

#include <emscripten/val.h>

#include <string>

namespace web {

/// Returns an array with an object for each field.
emscripten::val fields_of(const playground::Tab& tab);

/// `value` has the form that `fields_of` gives for that field.
whipcord::Error set_field(const playground::Tab& tab, const std::string& path, const emscripten::val& value);

} // namespace web
