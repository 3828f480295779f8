// Any settings struct as a Resource. Its properties, with their ranges, units and choices, come from `visit_fields`.
#pragma once

#include "convert.hpp"

#include <whipcord/core/field.hpp>
#include <whipcord/core/space.hpp>

#include <algorithm>
#include <limits>
#include <string_view>

namespace whipcord_godot {

/// Returns a field's name as a property, such as "vertical/0/frequency". The inspector makes a section of each part.
inline std::string property_name(const wc::Field& field) {
    return (field.parent != nullptr ? property_name(*field.parent) + "/" : "") +
           (field.index >= 0 ? std::to_string(field.index) : field.name);
}

/// Visits the fields that a Godot user sets. The space is always Godot's, and a bridge's node places its ends.
template <class Settings, class Visitor> void visit_properties(Settings& settings, Visitor visit) {
    wc::visit_fields(settings, [&](const wc::Field& field, auto& value) {
        const std::string name = property_name(field);
        if (name.rfind("space/", 0) != 0 && name != "start" && name != "end") {
            visit(name, field, value);
        }
    });
}

template <class T> gd::Variant property_value(const T& value) {
    if constexpr (std::is_enum_v<T>) {
        return static_cast<int>(value);
    } else {
        return value;
    }
}

/// A whole number that does not fit becomes the largest that does, so that `configure` refuses it.
template <class T> void assign(T& field, const gd::Variant& value) {
    if constexpr (std::is_enum_v<T>) {
        std::underlying_type_t<T> number{};
        assign(number, value);
        field = static_cast<T>(number);
    } else if constexpr (gd::type_of<T>() == gd::type_of<int>()) {
        const bool fits = static_cast<std::int64_t>(value.as<T>()) == value.as<std::int64_t>();
        field = fits ? value.as<T>() : std::numeric_limits<T>::max();
    } else {
        field = value.as<T>();
    }
}

inline std::string range_hint(const wc::Field& field, const char* step) {
    const std::string_view unit = field.unit.symbol;
    const std::string limits = std::to_string(field.range.low) + "," + std::to_string(field.range.high) + ",";
    if (unit == wc::units::radians.symbol) {
        const float degrees = 180.0f / wc::pi;
        // The ends are rounded inwards, or the slider's own end would be out of range.
        return std::to_string(std::ceil(field.range.low * degrees)) + "," +
               std::to_string(std::floor(field.range.high * degrees + 1e-4f)) + ",0.1,radians_as_degrees";
    }
    return limits + step + (unit.empty() ? "" : ",suffix:" + std::string(unit));
}

template <class T> gd::Property describe(const std::string& name, const wc::Field& field) {
    if constexpr (std::is_enum_v<T>) {
        std::string choices = name_of(T{});
        for (int i = 1; *name_of(static_cast<T>(i)) != '\0'; ++i) {
            choices.append(",").append(name_of(static_cast<T>(i)));
        }
        return {name, gd::type_of<int>(), gd::Hint::choice, choices};
    } else if constexpr (std::is_same_v<T, wc::LayerMask>) {
        const bool layers = name.find("layers") != std::string::npos; // A seed and a tag have the same type.
        return {name, gd::type_of<int>(), layers ? gd::Hint::physics_layers : gd::Hint::none};
    } else if constexpr (std::is_same_v<T, bool>) {
        return {name, gd::type_of<bool>()};
    } else {
        return {name, gd::type_of<T>(), gd::Hint::range, range_hint(field, std::is_integral_v<T> ? "1" : "0.00001")};
    }
}

/// It holds any values. They are checked together when a node takes them, since one setting may depend on another.
template <class Settings, Settings (*Preset)(const wc::Space&) = Settings::defaults>
class SettingsResource : public gd::Instance {
public:
    [[nodiscard]] std::vector<gd::Property> properties() const override {
        std::vector<gd::Property> list;
        visit_properties(settings_, [&](const std::string& name, const wc::Field& field, const auto& value) {
            list.push_back(describe<std::decay_t<decltype(value)>>(name, field));
        });
        return list;
    }

    [[nodiscard]] gd::Variant get(const std::string& wanted) const override {
        gd::Variant found;
        visit_properties(settings_, [&](const std::string& name, const wc::Field& /*field*/, const auto& value) {
            if (name == wanted) {
                found = property_value(value);
            }
        });
        return found;
    }

    bool set(const std::string& wanted, const gd::Variant& value) override {
        bool found = false;
        bool resized = false;
        visit_properties(settings_, [&](const std::string& name, const wc::Field& field, auto& stored) {
            if (name == wanted) {
                assign(stored, value);
                found = true;
                resized = std::string_view(field.name) == "size";
            }
        });
        if (resized) {
            self().call("notify_property_list_changed");
        }
        if (found) {
            self().call("emit_changed");
        }
        return found;
    }

private:
    Settings settings_ = Preset({});
};

/// Returns the settings that a resource holds, or `settings` as they are if the resource is null.
template <class Settings> Settings settings_from(const gd::Object& resource, Settings settings) {
    visit_properties(settings, [&](const std::string& name, const wc::Field& /*field*/, auto& stored) {
        const gd::Variant value = resource ? resource[name] : gd::Variant();
        if (value.type() != gd::type_of<void>()) {
            assign(stored, value);
        }
    });
    return settings;
}

} // namespace whipcord_godot
