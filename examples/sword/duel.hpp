// A user's character attacks a copy of itself, at 20 and at 240 Hz.
#pragma once

#include "common/requests.hpp"

#include <string>

namespace sword {

/// Prints the hits, writes a PNG, and tells whether both rates agree. It throws if the character is unsuitable.
bool play_duel(const common::CharacterRequest& request, const std::string& picture);

} // namespace sword
