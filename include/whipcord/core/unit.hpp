// The physical units of named fields, which say how each scales with the host's unit of length.
#pragma once

namespace whipcord {

/// The physical unit of a field.
struct Unit {
    const char* symbol = ""; ///< Its symbol in SI, such as "m/s".
    int length_power = 0;    ///< A value scales by units_per_metre to this power.
};

/// The units that the library's fields use.
namespace units {

inline constexpr Unit none{"", 0};                           ///< A plain number.
inline constexpr Unit metres{"m", 1};                        ///< A length.
inline constexpr Unit metres_per_second{"m/s", 1};           ///< A speed.
inline constexpr Unit metres_per_second_squared{"m/s^2", 1}; ///< An acceleration.
inline constexpr Unit seconds{"s", 0};                       ///< A time.
inline constexpr Unit per_second{"1/s", 0};                  ///< A rate.
inline constexpr Unit hertz{"Hz", 0};                        ///< A frequency.
inline constexpr Unit radians{"rad", 0};                     ///< An angle.
inline constexpr Unit radians_per_second{"rad/s", 0};        ///< An angular speed.
inline constexpr Unit kilograms{"kg", 0};                    ///< A mass.
inline constexpr Unit newtons{"N", 1};                       ///< A force.
inline constexpr Unit newton_seconds{"N s", 1};              ///< An impulse.
inline constexpr Unit newtons_per_metre{"N/m", 0};           ///< A stiffness.
inline constexpr Unit newton_seconds_per_metre{"N s/m", 0};  ///< A damping.

} // namespace units
} // namespace whipcord
