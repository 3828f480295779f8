#include "binding.hpp"

#include <algorithm>
#include <deque>
#include <list>

namespace gd {
namespace {

GDExtensionInterfaceGetProcAddress find_function = nullptr;
GDExtensionClassLibraryPtr library = nullptr;

/// A function of the C interface. Each place that names one looks it up once.
#define GODOT(Type, name)                                                                                              \
    [] {                                                                                                               \
        static const auto function = reinterpret_cast<GDExtensionInterface##Type>(find_function(#name));               \
        return function;                                                                                               \
    }()

/// A String or a StringName, in Godot's own layout.
template <GDExtensionVariantType Type> struct Text {
    Text() = default;
    explicit Text(const char* text) {
        if constexpr (Type == GDEXTENSION_VARIANT_TYPE_STRING) {
            GODOT(StringNewWithUtf8Chars, string_new_with_utf8_chars)(this, text);
        } else {
            GODOT(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)(this, text);
        }
    }
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text() { GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor)(Type)(this); }

    void* data = nullptr;
};
using String = Text<GDEXTENSION_VARIANT_TYPE_STRING>;
using Name = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

/// Properties in the form that Godot reads, with the texts that they point to.
struct Descriptions {
    explicit Descriptions(const std::vector<Property>& properties) {
        constexpr std::uint32_t stored_and_shown = 6;
        for (const Property& property : properties) {
            infos.push_back({property.type, &names.emplace_back(property.name.c_str()), &no_class,
                             static_cast<std::uint32_t>(property.hint), &hints.emplace_back(property.hint_text.c_str()),
                             stored_and_shown});
        }
        infos.push_back({{}, this, nullptr, 0, nullptr, 0}); // Godot hands back only the list, so its end leads here.
    }

    Name no_class;
    std::deque<Name> names;
    std::deque<String> hints;
    std::vector<GDExtensionPropertyInfo> infos;
};

struct ClassRecord {
    const char* name;
    const char* parent;
    Instance* (*make)();
};

struct MethodRecord {
    std::vector<Property> arguments;
    Class::Call call;
};

// Godot keeps pointers to the records, and a list keeps its items in place.
std::list<ClassRecord> classes;
std::list<MethodRecord> methods;

Instance& instance_at(void* instance) { return *static_cast<Instance*>(instance); }

std::string text_of(GDExtensionConstStringNamePtr name) {
    return Variant::wrap(GDEXTENSION_VARIANT_TYPE_STRING_NAME, name).as<std::string>();
}

bool converts(GDExtensionVariantType from, GDExtensionVariantType to) {
    return GODOT(VariantCanConvertStrict, variant_can_convert_strict)(from, to) != 0;
}

/// Resizes a packed array, and returns the array itself in place of its Variant.
void* resized(Variant& array, std::size_t size) {
    array.call("resize", size);
    return GODOT(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)(array.type())(&array);
}

GDExtensionObjectPtr create_instance(void* data, GDExtensionBool /*notify*/) {
    const ClassRecord& record = *static_cast<const ClassRecord*>(data);
    const Name name(record.name);
    const Name parent(record.parent);
    Instance* instance = record.make();
    instance->object = GODOT(ClassdbConstructObject2, classdb_construct_object2)(&parent);
    GODOT(ObjectSetInstance, object_set_instance)(instance->object, &name, instance);
    return instance->object;
}

void call_method(void* data, void* instance, const GDExtensionConstVariantPtr* pointers, GDExtensionInt count,
                 GDExtensionVariantPtr result, GDExtensionCallError* error) {
    const MethodRecord& method = *static_cast<const MethodRecord*>(data);
    const auto* arguments = reinterpret_cast<const Variant* const*>(pointers);
    const auto wanted = static_cast<std::int32_t>(method.arguments.size());
    if (count != wanted) {
        *error = {count < wanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, wanted};
        return;
    }
    for (std::int32_t i = 0; i < wanted; ++i) {
        const GDExtensionVariantType type = method.arguments[static_cast<std::size_t>(i)].type;
        if (!converts(arguments[i]->type(), type)) {
            *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, static_cast<std::int32_t>(type)};
            return;
        }
    }
    *static_cast<Variant*>(result) = method.call(instance_at(instance), arguments);
}

} // namespace

Variant::Variant(const Variant& other) { GODOT(VariantNewCopy, variant_new_copy)(this, &other); }

Variant::~Variant() { GODOT(VariantDestroy, variant_destroy)(this); }

Variant::Variant(const char* text) {
    const String string(text);
    *this = wrap(GDEXTENSION_VARIANT_TYPE_STRING, &string);
}

Variant::Variant(GDExtensionVariantType type) {
    GDExtensionCallError error{};
    GODOT(VariantConstruct, variant_construct)(type, this, nullptr, 0, &error);
}

Variant Variant::wrap(GDExtensionVariantType type, const void* value) {
    Variant result;
    GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor)(type)(&result, const_cast<void*>(value));
    return result;
}

Variant Variant::packed(whipcord::Span<const glm::vec3> points) {
    Variant array(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY);
    if (!points.empty()) {
        void* first = GODOT(PackedVector3ArrayOperatorIndex,
                            packed_vector3_array_operator_index)(resized(array, points.size()), 0);
        std::copy(points.begin(), points.end(), static_cast<glm::vec3*>(first));
    }
    return array;
}

Variant Variant::packed(whipcord::Span<const std::int32_t> numbers) {
    Variant array(GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY);
    if (!numbers.empty()) {
        std::int32_t* first =
            GODOT(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index)(resized(array, numbers.size()), 0);
        std::copy(numbers.begin(), numbers.end(), first);
    }
    return array;
}

GDExtensionVariantType Variant::type() const { return GODOT(VariantGetType, variant_get_type)(this); }

Variant::operator bool() const { return GODOT(VariantBooleanize, variant_booleanize)(this) != 0; }

Variant Variant::operator[](const Variant& key) const {
    Variant value;
    GDExtensionBool valid = 0;
    GODOT(VariantGet, variant_get)(this, &key, &value, &valid);
    return value;
}

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool valid = 0;
    GODOT(VariantSet, variant_set)(this, &key, &value, &valid);
}

void Variant::unwrap(GDExtensionVariantType wanted, void* value) const {
    if (type() == wanted) {
        GODOT(GetVariantToTypeConstructor, get_variant_to_type_constructor)(wanted)(value, const_cast<Variant*>(this));
    } else if (converts(type(), wanted)) {
        Variant converted;
        const void* source = this;
        GDExtensionCallError error{};
        GODOT(VariantConstruct, variant_construct)(wanted, &converted, &source, 1, &error);
        if (converted.type() == wanted) {
            converted.unwrap(wanted, value);
        }
    }
}

std::string Variant::text() const {
    String string;
    GODOT(VariantStringify, variant_stringify)(this, &string);
    const auto write = GODOT(StringToUtf8Chars, string_to_utf8_chars);
    std::string result(static_cast<std::size_t>(write(&string, nullptr, 0)), '\0');
    write(&string, result.data(), static_cast<GDExtensionInt>(result.size()));
    return result;
}

Variant Variant::call_with(const char* method, whipcord::Span<const void* const> arguments) const {
    const Name name(method);
    Variant result;
    GDExtensionCallError error{};
    const auto send = GODOT(VariantCall, variant_call);
    send(const_cast<Variant*>(this), &name, arguments.data(), static_cast<int>(arguments.size()), &result, &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        const std::string message = "Whipcord could not call " + std::string(method) + " on " + text();
        GODOT(PrintError, print_error)(message.c_str(), method, __FILE__, __LINE__, 0);
    }
    return result;
}

Dictionary::Dictionary(std::initializer_list<std::pair<const char*, Variant>> entries)
    : Variant(type_of<Dictionary>()) {
    for (const auto& [key, value] : entries) {
        set(key, value);
    }
}

Object Object::singleton(const char* name) {
    const Name key(name);
    GDExtensionObjectPtr object = GODOT(GlobalGetSingleton, global_get_singleton)(&key);
    return Object(wrap(type_of<Object>(), &object));
}

Object Object::with_id(std::uint64_t id) {
    GDExtensionObjectPtr object = GODOT(ObjectGetInstanceFromId, object_get_instance_from_id)(id);
    return object != nullptr ? Object(wrap(type_of<Object>(), &object)) : Object();
}

Class::Class(const char* name, const char* parent, Instance* (*make)()) : name_(name) {
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    info.class_userdata = &classes.emplace_back(ClassRecord{name, parent, make});
    info.create_instance_func = create_instance;
    info.free_instance_func = [](void* /*record*/, void* instance) { delete &instance_at(instance); };
    info.set_func = [](void* instance, const void* property, const void* value) -> GDExtensionBool {
        return instance_at(instance).set(text_of(property), *static_cast<const Variant*>(value)) ? 1 : 0;
    };
    info.get_func = [](void* instance, const void* property, void* result) -> GDExtensionBool {
        Variant& value = *static_cast<Variant*>(result) = instance_at(instance).get(text_of(property));
        return value.type() != GDEXTENSION_VARIANT_TYPE_NIL ? 1 : 0;
    };
    info.get_property_list_func = [](void* instance, std::uint32_t* count) -> const GDExtensionPropertyInfo* {
        const auto* list = new Descriptions(instance_at(instance).properties());
        *count = static_cast<std::uint32_t>(list->names.size());
        return list->infos.data();
    };
    info.free_property_list_func = [](void* /*instance*/, const GDExtensionPropertyInfo* list, std::uint32_t count) {
        delete static_cast<Descriptions*>(list[count].name);
    };
    const Name own(name);
    const Name base(parent);
    GODOT(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)(library, &own, &base, &info);
}

Class& Class::add(const char* name, GDExtensionVariantType result, std::vector<Property> arguments, Call call) {
    Descriptions returned({{"", result}});
    Descriptions taken(arguments);
    std::vector<GDExtensionClassMethodArgumentMetadata> plain(arguments.size());
    Name method(name);
    GDExtensionClassMethodInfo info{};
    info.name = &method;
    info.call_func = call_method;
    // Godot calls a method with this flag through Variants alone, so it needs no second form for raw pointers.
    info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
    info.has_return_value = result != GDEXTENSION_VARIANT_TYPE_NIL ? 1 : 0;
    info.return_value_info = returned.infos.data();
    info.argument_count = static_cast<std::uint32_t>(arguments.size());
    info.arguments_info = taken.infos.data();
    info.arguments_metadata = plain.data();
    info.method_userdata = &methods.emplace_back(MethodRecord{std::move(arguments), std::move(call)});
    const Name own(name_);
    GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)(library, &own, &info);
    return *this;
}

#ifdef _WIN32
#define WHIPCORD_GODOT_EXPORT __declspec(dllexport)
#else
#define WHIPCORD_GODOT_EXPORT __attribute__((visibility("default")))
#endif

/// The entry point that whipcord.gdextension names.
extern "C" WHIPCORD_GODOT_EXPORT GDExtensionBool whipcord_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                                     GDExtensionClassLibraryPtr own,
                                                                     GDExtensionInitialization* initialisation) {
    find_function = find;
    library = own;
    initialisation->minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE;
    initialisation->initialize = [](void* /*data*/, GDExtensionInitializationLevel level) {
        if (level == GDEXTENSION_INITIALIZATION_SCENE) {
            register_classes();
        }
    };
    initialisation->deinitialize = [](void* /*data*/, GDExtensionInitializationLevel level) {
        for (; level == GDEXTENSION_INITIALIZATION_SCENE && !classes.empty(); classes.pop_back()) {
            const Name name(classes.back().name);
            GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)(library, &name);
        }
    };
    return 1;
}

} // namespace gd
