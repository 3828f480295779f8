// How every call says that it refused something. A refused call has changed nothing.
#pragma once

#include "scalar.hpp"
#include "text.hpp"

#include <cstdint>

namespace whipcord {

/// Says what kind of fault made a call refuse its input.
enum class ErrorCode : std::uint8_t {
    none,             ///< There is no error.
    not_finite,       ///< NaN or infinity.
    out_of_range,     ///< Outside the field's range, or beyond `max_magnitude`.
    not_unit,         ///< A rotation or a direction whose length is not 1.
    degenerate,       ///< Geometry with no answer, such as a direction of length zero.
    contradiction,    ///< Values that are fine alone but not together.
    wrong_size,       ///< A buffer or a list of the wrong length.
    not_found,        ///< An id or an index that names nothing.
    bad_query_result, ///< The host's CollisionQuery broke its contract.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(ErrorCode code) {
    return detail::enumerator_name(code, {"none", "not_finite", "out_of_range", "not_unit", "degenerate",
                                          "contradiction", "wrong_size", "not_found", "bad_query_result"});
}

/// The values that a field may take, both ends included.
struct Range {
    float low = -max_magnitude; ///< The smallest value allowed.
    float high = max_magnitude; ///< The largest value allowed.
};

/// A field's name with those of the structs around it, such as "modes[2].frequency".
using FieldPath = Text<56>;

/// Says why a call was refused. It tests true when there is an error: `if (const Error error =
/// hook.configure(settings)) log(error.message());`
class [[nodiscard]] Error {
public:
    using Message = Text<224>; ///< The text that `message` returns.

    /// Makes the value that means no error.
    Error() = default;

    /// Makes an error. `reason` is a string literal that continues the field's name: "mass", "must be positive".
    Error(ErrorCode code, const char* field, const char* reason) : reason_(reason), field_(field), code_(code) {}

    /// Makes the error for a field that is outside `range`, which is in the host's units.
    Error(const char* field, const Range& range) : range_(range), field_(field), code_(ErrorCode::out_of_range) {}

    /// Tells whether there is an error.
    explicit operator bool() const { return code_ != ErrorCode::none; }

    /// Returns the kind of fault.
    [[nodiscard]] ErrorCode code() const { return code_; }

    /// Returns the name of the field or argument at fault.
    [[nodiscard]] const FieldPath& field() const { return field_; }

    /// Returns one line for a log, such as "stiffness must be from 1 to 1e+06". It is empty when there is no error.
    [[nodiscard]] Message message() const {
        Message text(field_.c_str());
        if (reason_ != nullptr) {
            text.append(" ").append(reason_);
        } else if (code_ != ErrorCode::none) {
            text.append(" must be from ").append_number(static_cast<double>(range_.low));
            text.append(" to ").append_number(static_cast<double>(range_.high));
        }
        return text;
    }

private:
    const char* reason_ = nullptr;
    Range range_;
    FieldPath field_;
    ErrorCode code_ = ErrorCode::none;
};

} // namespace whipcord
