// The settings of one mechanic, in a form that any panel can show. It is made from their field visitor.
#pragma once

#include "playground/settings_code.hpp"

#include <whipcord/core/error.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace playground {

using Setting = std::variant<bool, float, glm::vec3, glm::quat, Choice, std::int64_t, std::uint64_t>;

/// Shows one field, and returns whether it changed the value.
using Editor = std::function<bool(const whipcord::Field&, Setting&)>;

/// Each function that changes settings returns the mechanic's refusal, after which they are as they were.
struct Tab {
    struct Preset {
        const char* name;
        std::function<whipcord::Error()> choose;
    };

    const char* name = "";
    std::function<whipcord::Error(const Editor&)> edit;
    std::function<std::string()> code{}; ///< Empty for what is not the library's.
    std::vector<Preset> presets{};
};

template <class Value> bool edit_field(const Editor& editor, const whipcord::Field& field, Value& value) {
    if constexpr (std::is_enum_v<Value>) {
        Setting setting = choice_of(value);
        const bool changed = editor(field, setting);
        value = static_cast<Value>(std::get<Choice>(setting).index);
        return changed;
    } else {
        using Whole = std::conditional_t<std::is_signed_v<Value>, std::int64_t, std::uint64_t>;
        using Shown = std::conditional_t<std::is_integral_v<Value> && !std::is_same_v<Value, bool>, Whole, Value>;
        Setting setting = static_cast<Shown>(value);
        const bool changed = editor(field, setting);
        value = static_cast<Value>(std::get<Shown>(setting));
        return changed;
    }
}

template <class Settings> using Presets = std::vector<std::pair<const char*, Settings>>;

/// `live` is read each time, and `target.configure` takes each change. Both must outlive the tab.
template <class Settings, class Target>
Tab make_tab(const char* name, const char* type, const Settings& live, Target& target,
             const Presets<Settings>& presets) {
    const auto edit = [&live, &target](const Editor& editor) {
        Settings settings = live;
        bool changed = false;
        whipcord::visit_fields(settings, [&](const whipcord::Field& field, auto& value) {
            changed = edit_field(editor, field, value) || changed;
        });
        return changed ? target.configure(settings) : whipcord::Error{};
    };
    Tab tab{name, edit, [type, &live] { return settings_code(type, live); }};
    for (const auto& preset : presets) {
        tab.presets.push_back({preset.first, [&target, chosen = preset.second] { return target.configure(chosen); }});
    }
    return tab;
}

} // namespace playground
