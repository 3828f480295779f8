// A borrowed callable: it allocates nothing, and must not outlive the call that it is passed to.
#pragma once

#include <type_traits>

namespace whipcord {

/// A borrowed callable. It allocates nothing, and must not outlive what it borrows.
template <class Signature> class FunctionRef;

/// A borrowed callable that takes `Arguments` and returns `Result`.
template <class Result, class... Arguments> class FunctionRef<Result(Arguments...)> {
    template <class Callable>
    using IfCallable = std::enable_if_t<std::is_class_v<Callable> && !std::is_same_v<Callable, FunctionRef> &&
                                        std::is_invocable_r_v<Result, const Callable&, Arguments...>>;

public:
    /// Refers to nothing, and tests false.
    FunctionRef() = default;

    /// Borrows a lambda or a function object.
    template <class Callable, class = IfCallable<Callable>>
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* object, Arguments... arguments) -> Result {
              return (*static_cast<const Callable*>(object))(arguments...);
          }) {}

    /// Tells whether it refers to something.
    explicit operator bool() const { return call_ != nullptr; }

    /// Calls what it refers to.
    Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

private:
    const void* callable_ = nullptr;
    Result (*call_)(const void*, Arguments...) = nullptr;
};

} // namespace whipcord
