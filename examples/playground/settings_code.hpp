// Writes any settings as C++, through their field visitor.
#pragma once

#include <whipcord/core/field.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace playground {

/// The member of the settings that a field is, or is inside.
inline std::string_view root_name(const whipcord::Field& field) {
    return field.parent != nullptr ? root_name(*field.parent) : field.name;
}

/// The value of any enumeration that has `name_of`.
struct Choice {
    int index = 0;
    std::vector<const char*> names;
};

template <class Enumeration> Choice choice_of(Enumeration value) {
    Choice choice{static_cast<int>(value), {}};
    for (int i = 0; *name_of(static_cast<Enumeration>(i)) != '\0'; ++i) {
        choice.names.push_back(name_of(static_cast<Enumeration>(i)));
    }
    return choice;
}

/// The fewest digits that read back as the same number.
inline std::string float_literal(float value) {
    std::array<char, 32> digits{};
    const std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
    return text + (text.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

inline std::string float_literals(const glm::vec3& v) {
    return "{" + float_literal(v.x) + ", " + float_literal(v.y) + ", " + float_literal(v.z) + "}";
}

template <class Value> std::string literal_for(const std::string& target, const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
        return "decltype(" + target + ")::" + name_of(value);
    } else if constexpr (std::is_same_v<Value, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_integral_v<Value>) {
        return std::to_string(value) + (std::is_unsigned_v<Value> ? "U" : "");
    } else if constexpr (std::is_same_v<Value, glm::quat>) {
        return "glm::quat(" + float_literal(value.w) + ", glm::vec3" + float_literals({value.x, value.y, value.z}) +
               ")";
    } else if constexpr (std::is_same_v<Value, glm::vec3>) {
        return float_literals(value);
    } else {
        return float_literal(value);
    }
}

/// Statements that make a variable `settings` of the named type, equal to these.
template <class Settings> std::string settings_code(const char* type, const Settings& settings) {
    std::string code = std::string("whipcord::") + type + " settings;\n";
    whipcord::visit_fields(settings, [&](const whipcord::Field& field, const auto& value) {
        const bool is_length = field.parent != nullptr && std::string_view(field.name) == "size";
        const std::string path = whipcord::path_of(is_length ? *field.parent : field).c_str();
        const std::string target = "settings." + path + (is_length ? ".raw_size()" : "");
        if (root_name(field) != "space") {
            code += target + " = " + literal_for(target, value) + ";\n";
        }
    });
    return code;
}

} // namespace playground
