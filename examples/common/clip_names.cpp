// Finds a character's clips by name.
#include "common/character.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace common {
namespace clip_words {

using Words = std::vector<std::string>;

std::string lower_case(std::string text) {
    std::transform(text.begin(), text.end(), text.begin(),
                   [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    return text;
}

/// "Armature|WalkFwd_01" gives "walk" and "fwd".
Words words_of(const std::string& name) {
    Words words;
    unsigned char previous = ' ';
    for (const char each : name.substr(name.find_last_of('|') + 1)) {
        const auto letter = static_cast<unsigned char>(each);
        if (std::isalpha(letter) != 0) {
            if (std::isalpha(previous) == 0 || (std::islower(previous) != 0 && std::isupper(letter) != 0)) {
                words.emplace_back();
            }
            words.back() += static_cast<char>(std::tolower(letter));
        }
        previous = letter;
    }
    return words;
}

/// Best first.
Words words_for(ClipRole role) {
    switch (role) {
    case ClipRole::idle: return {"idle", "survey", "breathing", "stand"};
    case ClipRole::walk: return {"walk", "walking"};
    case ClipRole::run: return {"run", "running", "jog", "jogging", "sprint", "gallop", "trot"};
    case ClipRole::attack: break;
    }
    return {"slash", "slice", "attack", "chop", "melee", "swing", "strike", "punch", "bite", "kick"};
}

/// Words that leave a clip the plain one of its kind.
bool is_plain(const std::string& word) {
    static const Words plain{"loop", "cycle", "fwd", "forward", "forwards", "in", "place", "sword", "anim"};
    return word.size() == 1 || std::count(plain.begin(), plain.end(), word) > 0;
}

} // namespace clip_words

bool is_named_for(const Clip& clip, ClipRole role) {
    const clip_words::Words wanted = clip_words::words_for(role);
    const clip_words::Words words = clip_words::words_of(clip.name);
    return std::find_first_of(wanted.begin(), wanted.end(), words.begin(), words.end()) != wanted.end();
}

const Clip* pick_clip(const Character& character, ClipRole role) {
    const clip_words::Words wanted = clip_words::words_for(role);
    const Clip* best = nullptr;
    std::array<std::size_t, 3> best_cost{};
    for (const Clip& clip : character.clips) {
        const clip_words::Words words = clip_words::words_of(clip.name);
        const auto match = std::find_first_of(wanted.begin(), wanted.end(), words.begin(), words.end());
        const auto others = std::count_if(words.begin(), words.end(), [&](const std::string& word) {
            return !clip_words::is_plain(word) && std::count(wanted.begin(), wanted.end(), word) == 0;
        });
        const bool has_sword = std::count(words.begin(), words.end(), "sword") > 0;
        const std::array<std::size_t, 3> cost{static_cast<std::size_t>(others),
                                              has_sword == (role == ClipRole::attack) ? 0U : 1U,
                                              static_cast<std::size_t>(match - wanted.begin())};
        if (match != wanted.end() && clip.duration > 0.0f && (best == nullptr || cost < best_cost)) {
            best = &clip;
            best_cost = cost;
        }
    }
    return best;
}

const Clip* Character::find_clip(const std::string& clip_name) const {
    const Clip* found = nullptr;
    for (const Clip& clip : clips) {
        if (clip.name == clip_name) {
            return &clip;
        }
        if (found == nullptr && clip_words::lower_case(clip.name) == clip_words::lower_case(clip_name)) {
            found = &clip;
        }
    }
    return found;
}

std::string Character::clip_names() const {
    std::string text;
    for (const Clip& clip : clips) {
        text += (text.empty() ? "" : ", ") + clip.name;
    }
    return text.empty() ? "none" : text;
}

} // namespace common
