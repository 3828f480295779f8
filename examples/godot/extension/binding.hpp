// All that this extension knows of Godot's C interface: a Variant, and a way to register classes.
//
// Godot is called by name through Variants, so nothing here depends on the method hashes of one version.
#pragma once

#include <whipcord/core/span.hpp>

#include <gdextension_interface.h>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace gd {

/// Godot's Transform3D. Godot stores a basis by rows, so `rows` is the transpose of the matrix.
struct Transform {
    glm::mat3 rows{1.0f};
    glm::vec3 origin{0.0f};
};

/// Godot's Basis, by rows.
using Basis = glm::mat3;

/// Godot's Quaternion, as x, y, z and w.
using Quaternion = std::array<float, 4>;

/// The id of something in one of Godot's servers.
enum class Rid : std::uint64_t {};

class Array;
class Dictionary;
class Object;

/// The Variant type that stands for a C++ type. For any other type it is nil.
template <class T> constexpr GDExtensionVariantType type_of() {
    using std::is_same_v;
    return is_same_v<T, bool>            ? GDEXTENSION_VARIANT_TYPE_BOOL
           : std::is_integral_v<T>       ? GDEXTENSION_VARIANT_TYPE_INT
           : std::is_floating_point_v<T> ? GDEXTENSION_VARIANT_TYPE_FLOAT
           : is_same_v<T, std::string>   ? GDEXTENSION_VARIANT_TYPE_STRING
           : is_same_v<T, glm::vec3>     ? GDEXTENSION_VARIANT_TYPE_VECTOR3
           : is_same_v<T, Quaternion>    ? GDEXTENSION_VARIANT_TYPE_QUATERNION
           : is_same_v<T, Basis>         ? GDEXTENSION_VARIANT_TYPE_BASIS
           : is_same_v<T, Transform>     ? GDEXTENSION_VARIANT_TYPE_TRANSFORM3D
           : is_same_v<T, Rid>           ? GDEXTENSION_VARIANT_TYPE_RID
           : is_same_v<T, Object>        ? GDEXTENSION_VARIANT_TYPE_OBJECT
           : is_same_v<T, Dictionary>    ? GDEXTENSION_VARIANT_TYPE_DICTIONARY
           : is_same_v<T, Array>         ? GDEXTENSION_VARIANT_TYPE_ARRAY
                                         : GDEXTENSION_VARIANT_TYPE_NIL;
}

/// Any value of Godot's.
class Variant {
    /// Godot's own numbers all have 64 bits.
    template <class T>
    using Stored = std::conditional_t<std::is_floating_point_v<T>, double,
                                      std::conditional_t<type_of<T>() == type_of<int>(), std::int64_t, T>>;

public:
    Variant() = default;
    Variant(const Variant& other);
    Variant(Variant&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
    Variant& operator=(Variant other) noexcept {
        std::swap(bytes_, other.bytes_);
        return *this;
    }
    ~Variant();

    Variant(const char* text);
    Variant(const std::string& text) : Variant(text.c_str()) {}
    template <class T, class = std::enable_if_t<type_of<T>() != type_of<void>() && !std::is_base_of_v<Variant, T>>,
              class = std::enable_if_t<std::is_trivially_copyable_v<T>>>
    Variant(const T& value) {
        auto stored = static_cast<Stored<T>>(value);
        *this = wrap(type_of<T>(), &stored);
    }

    /// Copies a value that is in Godot's own layout.
    static Variant wrap(GDExtensionVariantType type, const void* value);
    static Variant packed(whipcord::Span<const glm::vec3> points);
    static Variant packed(whipcord::Span<const std::int32_t> numbers);

    [[nodiscard]] GDExtensionVariantType type() const;

    /// Tells whether GDScript would take it as true. An empty container and a freed object are false.
    explicit operator bool() const;

    /// Returns the value as a T, or T's default if Godot would not convert it.
    template <class T> [[nodiscard]] T as() const {
        if constexpr (std::is_base_of_v<Variant, T>) {
            return T(*this);
        } else if constexpr (std::is_same_v<T, std::string>) {
            return text();
        } else {
            Stored<T> value{};
            unwrap(type_of<T>(), &value);
            return static_cast<T>(value);
        }
    }

    /// Returns a property, an entry or an item. It is nil if there is none.
    Variant operator[](const Variant& key) const;
    void set(const Variant& key, const Variant& value);

    /// Calls a method. A call that fails prints an error and returns nil.
    template <class... Arguments> Variant call(const char* method, const Arguments&... arguments) const {
        const std::array<Variant, sizeof...(Arguments)> values{Variant(arguments)...};
        std::array<const void*, sizeof...(Arguments)> pointers{};
        for (std::size_t i = 0; i != values.size(); ++i) {
            pointers[i] = &values[i];
        }
        return call_with(method, pointers);
    }

protected:
    explicit Variant(GDExtensionVariantType type);

private:
    void unwrap(GDExtensionVariantType wanted, void* value) const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Variant call_with(const char* method, whipcord::Span<const void* const> arguments) const;

    std::array<std::uint64_t, 3> bytes_{}; ///< Its size in a Godot of single precision. All zero is nil.
};

class Array : public Variant {
public:
    Array() : Variant(type_of<Array>()) {}
    explicit Array(Variant value) : Variant(std::move(value)) {}
    [[nodiscard]] int size() const { return call("size").as<int>(); }
    void push_back(const Variant& item) const { call("push_back", item); }
};

class Dictionary : public Variant {
public:
    Dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);
    explicit Dictionary(Variant value) : Variant(std::move(value)) {}
};

class Object : public Variant {
public:
    Object() = default;
    explicit Object(Variant value) : Variant(std::move(value)) {}
    static Object singleton(const char* name);
    static Object make(const char* class_name) { return Object(singleton("ClassDB").call("instantiate", class_name)); }

    /// Returns the object with this instance id. It is nil once the object is freed.
    static Object with_id(std::uint64_t id);

    [[nodiscard]] std::uint64_t id() const { return call("get_instance_id").as<std::uint64_t>(); }
    [[nodiscard]] bool is(const char* class_name) const { return *this && call("is_class", class_name); }
};

/// Godot's PropertyHint, as far as it is used here.
enum class Hint : std::uint32_t { none = 0, range = 1, choice = 2, physics_layers = 11 };

/// A property as the inspector shows it.
struct Property {
    std::string name;
    GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_NIL;
    Hint hint = Hint::none;
    std::string hint_text{};
};

/// The C++ half of an object of one of our classes. A Resource overrides these to have properties.
class Instance {
public:
    virtual ~Instance() = default;
    [[nodiscard]] virtual std::vector<Property> properties() const { return {}; }

    /// Returns a property's value, or nil if there is no such property.
    [[nodiscard]] virtual Variant get(const std::string& /*name*/) const { return {}; }

    /// Sets a property, and tells whether there is one of that name.
    virtual bool set(const std::string& /*name*/, const Variant& /*value*/) { return false; }

    /// Returns Godot's half.
    [[nodiscard]] Object self() const { return Object(Variant::wrap(type_of<Object>(), &object)); }

    GDExtensionObjectPtr object = nullptr;
};

/// Registers a class with Godot, and then its methods.
class Class {
    template <class... Arguments> using Names = const std::array<const char*, sizeof...(Arguments)>&;

public:
    template <class T> static Class of(const char* name, const char* parent = "RefCounted") {
        return {name, parent, []() -> Instance* { return new T; }};
    }

    template <class T, class Result, class... Arguments>
    Class& method(const char* name, Result (T::*function)(Arguments...), Names<Arguments...> names = {}) {
        return bind<T, Result, std::decay_t<Arguments>...>(name, function, names,
                                                           std::index_sequence_for<Arguments...>{});
    }

    template <class T, class Result, class... Arguments>
    Class& method(const char* name, Result (T::*function)(Arguments...) const, Names<Arguments...> names = {}) {
        return bind<T, Result, std::decay_t<Arguments>...>(name, function, names,
                                                           std::index_sequence_for<Arguments...>{});
    }

    using Call = std::function<Variant(Instance&, const Variant* const*)>;

private:
    Class(const char* name, const char* parent, Instance* (*make)());
    Class& add(const char* name, GDExtensionVariantType result, std::vector<Property> arguments, Call call);

    template <class T, class Result, class... Arguments, class Function, std::size_t... Index>
    Class& bind(const char* name, Function function, [[maybe_unused]] Names<Arguments...> names,
                std::index_sequence<Index...> /*indices*/) {
        const auto call = [function](Instance& instance, [[maybe_unused]] const Variant* const* arguments) -> Variant {
            if constexpr (std::is_void_v<Result>) {
                (static_cast<T&>(instance).*function)(arguments[Index]->template as<Arguments>()...);
                return {};
            } else {
                return (static_cast<T&>(instance).*function)(arguments[Index]->template as<Arguments>()...);
            }
        };
        return add(name, type_of<Result>(), {Property{names[Index], type_of<Arguments>()}...}, call);
    }

    const char* name_;
};

/// Registers every class. The extension defines it, and the binding calls it when Godot is ready.
void register_classes();

} // namespace gd
