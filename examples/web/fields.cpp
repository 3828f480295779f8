#include "web/fields.hpp"

#include <whipcord/core/rotation.hpp>

#include <cstdlib>

namespace web {
namespace fields {

using emscripten::val;
using playground::Choice;

template <class Value> void describe(val& field, const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        field.set("kind", "flag");
        field.set("value", value);
    } else if constexpr (std::is_same_v<Value, float>) {
        field.set("kind", "number");
        field.set("value", value);
    } else if constexpr (std::is_same_v<Value, glm::vec3>) {
        field.set("kind", "vector");
        field.set("value", val::array(std::vector<float>{value.x, value.y, value.z}));
    } else if constexpr (std::is_same_v<Value, glm::quat>) {
        describe(field, whipcord::rotation_vector(value));
    } else if constexpr (std::is_same_v<Value, Choice>) {
        field.set("kind", "choice");
        field.set("value", value.index);
        field.set("names", val::array(std::vector<std::string>(value.names.begin(), value.names.end())));
    } else { // As text, because a mask does not fit in a JavaScript number.
        field.set("kind", "whole");
        field.set("value", std::to_string(value));
    }
}

template <class Value> void read(const val& given, Value& value) {
    if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, float>) {
        value = given.as<Value>();
    } else if constexpr (std::is_same_v<Value, glm::vec3>) {
        value = {given[0].as<float>(), given[1].as<float>(), given[2].as<float>()};
    } else if constexpr (std::is_same_v<Value, glm::quat>) {
        glm::vec3 turn(0.0f);
        read(given, turn);
        value = whipcord::is_usable(turn) ? whipcord::rotation_from_vector(turn) : value;
    } else if constexpr (std::is_same_v<Value, Choice>) {
        value.index = given.as<int>();
    } else {
        value = static_cast<Value>(std::strtoull(given.as<std::string>().c_str(), nullptr, 10));
    }
}

} // namespace fields

emscripten::val fields_of(const playground::Tab& tab) {
    using emscripten::val;
    val all = val::array();
    static_cast<void>(tab.edit([&](const whipcord::Field& field, playground::Setting& setting) {
        if (playground::root_name(field) == "space") { // The course is in metres with Y up.
            return false;
        }
        val entry = val::object();
        entry.set("path", std::string(path_of(field).c_str()));
        entry.set("group", std::string(field.parent != nullptr ? playground::root_name(field) : ""));
        entry.set("unit", std::string(field.unit.symbol));
        if (field.range.low > -whipcord::max_magnitude && field.range.high < whipcord::max_magnitude) {
            entry.set("range", val::array(std::vector<float>{field.range.low, field.range.high}));
        }
        std::visit([&](const auto& value) { fields::describe(entry, value); }, setting);
        all.call<void>("push", entry);
        return false;
    }));
    return all;
}

whipcord::Error set_field(const playground::Tab& tab, const std::string& path, const emscripten::val& value) {
    return tab.edit([&](const whipcord::Field& field, playground::Setting& setting) {
        const bool named = path == path_of(field).c_str();
        if (named) {
            std::visit([&](auto& held) { fields::read(value, held); }, setting);
        }
        return named;
    });
}

} // namespace web
