// Saves any settings or state as text, field by field, and loads it again.
#pragma once

#include <whipcord/core/field.hpp>
#include <whipcord/core/pose.hpp>

#include <iomanip>
#include <locale>
#include <map>
#include <sstream>
#include <string>
#include <type_traits>

namespace saving {

using File = std::map<std::string, std::string>; ///< From a field's path to its numbers.

template <class Value> void write(std::ostream& out, const Value& value) {
    if constexpr (std::is_same_v<Value, glm::vec3>) {
        out << value.x << ' ' << value.y << ' ' << value.z;
    } else if constexpr (std::is_same_v<Value, glm::quat>) {
        out << value.w << ' ' << value.x << ' ' << value.y << ' ' << value.z;
    } else if constexpr (std::is_enum_v<Value>) {
        out << static_cast<int>(value);
    } else {
        out << +value; // The plus prints a byte as a number.
    }
}

template <class Value> void read(std::istream& in, Value& value) {
    if constexpr (std::is_same_v<Value, glm::vec3>) {
        in >> value.x >> value.y >> value.z;
    } else if constexpr (std::is_same_v<Value, glm::quat>) {
        in >> value.w >> value.x >> value.y >> value.z;
    } else if constexpr (std::is_enum_v<Value> || sizeof(Value) == 1) {
        int number = 0;
        in >> number;
        value = static_cast<Value>(number);
        in.setstate(static_cast<int>(value) == number ? std::ios::goodbit : std::ios::failbit);
    } else if (std::is_unsigned_v<Value> && (in >> std::ws).peek() == '-') {
        in.setstate(std::ios::failbit); // A stream would wrap it round.
    } else {
        in >> value;
    }
}

template <class Object> File save(const Object& object) {
    File file;
    whipcord::visit_fields(object, [&](const whipcord::Field& field, const auto& value) {
        std::ostringstream text;
        text.imbue(std::locale::classic());
        write(text << std::setprecision(17), value);
        file[path_of(field).c_str()] = text.str();
    });
    return file;
}

/// Returns what is wrong with the file, or "" once it is loaded. A field that the file lacks keeps its value.
template <class Object> std::string load(const File& file, Object& object) {
    Object loaded = object;
    std::string fault;
    whipcord::visit_fields(loaded, [&](const whipcord::Field& field, auto& value) {
        if (const auto found = file.find(path_of(field).c_str()); found != file.end() && fault.empty()) {
            std::istringstream text(found->second);
            text.imbue(std::locale::classic());
            read(text, value);
            if (std::string rest; text.fail() || text >> rest) {
                fault = found->first + " cannot be '" + found->second + "': write numbers like 1200 or 0.3";
            }
        }
    });
    object = fault.empty() ? loaded : object;
    return fault;
}

/// Loads a whole mechanic, or returns what is wrong and leaves the mechanic as it was.
template <class Mechanic> std::string load(const File& settings_file, const File& state_file, Mechanic& mechanic) {
    typename Mechanic::Settings settings;
    typename Mechanic::State state;
    Mechanic loaded;
    std::string fault = load(settings_file, settings);
    fault = fault.empty() ? load(state_file, state) : fault;
    fault = fault.empty() ? loaded.configure(settings).message().c_str() : fault;
    fault = fault.empty() ? loaded.restore(state).message().c_str() : fault;
    mechanic = fault.empty() ? loaded : mechanic;
    return fault;
}

} // namespace saving
