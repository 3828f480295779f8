// What a VR runtime reports: the headset and two controllers, in the play space.
//
// Poses follow OpenXR. The view looks along its own -Z with +Y up. A hand is a grip pose: its -Z runs through the fist
// from little finger to thumb, and its +Y towards the wrist. In a left-handed space the same holds, and X is mirrored.
#pragma once

#include "../core/pose.hpp"
#include "../core/rotation.hpp"
#include "../core/text.hpp"
#include "../core/vector.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>

namespace whipcord {

/// A side of the player's body.
enum class VrSide : std::uint8_t {
    left,  ///< The player's own left.
    right, ///< The player's own right.
};

/// Returns the enumerator's name.
inline const char* name_of(VrSide side) { return detail::enumerator_name(side, {"left", "right"}); }

/// Both sides, for a loop.
inline constexpr std::array<VrSide, 2> vr_sides{VrSide::left, VrSide::right};

/// Returns the other side.
constexpr VrSide opposite(VrSide side) { return side == VrSide::left ? VrSide::right : VrSide::left; }

/// One of something for each side of the body.
template <class T> struct VrPair {
    T left{};  ///< The one on the left.
    T right{}; ///< The one on the right.

    /// Returns the one on that side.
    T& operator[](VrSide side) { return side == VrSide::left ? left : right; }

    /// Returns the one on that side.
    const T& operator[](VrSide side) const { return side == VrSide::left ? left : right; }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"left"}, self.left);
        visit({"right"}, self.right);
    }
};

/// Whether the runtime knows where a device is.
enum class VrTracking : std::uint8_t {
    tracked, ///< Its position and its rotation are both valid.
    lost,    ///< It is hidden, switched off or absent.
};

/// Returns the enumerator's name.
inline const char* name_of(VrTracking tracking) { return detail::enumerator_name(tracking, {"tracked", "lost"}); }

/// A headset, a controller or a tracker, as the runtime reports it.
struct VrDevice {
    /// Its pose in the play space. The rotation's length may be up to 1% from 1, as OpenXR allows. While tracking is
    /// lost the pose is ignored, and may hold anything.
    Pose pose{};
    VrTracking tracking = VrTracking::tracked; ///< Whether the pose is valid.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"pose"}, self.pose);
        visit({"tracking"}, self.tracking);
    }
};

/// The headset and the controllers at one moment.
///
/// The play space has the host's units and up axis, and its origin is on the player's real floor. In OpenXR that is
/// the `STAGE` or the `LOCAL_FLOOR` reference space. It is not `LOCAL`, whose origin is at the head.
struct VrPoses {
    Pose play_space{};        ///< The play space in the world. A joystick, a snap turn or a vehicle moves only this.
    VrDevice head{};          ///< The view, between the eyes.
    VrPair<VrDevice> hands{}; ///< The grip poses of the controllers.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"play_space"}, self.play_space);
        visit({"head"}, self.head);
        visit({"hands"}, self.hands);
    }
};

/// Converts devices that do not follow OpenXR's conventions. Each offset is shorter than a metre.
struct VrOffsets {
    Pose head{};          ///< The view in the headset's own frame.
    VrPair<Pose> hands{}; ///< The grip pose in each controller's own frame.

    /// Returns the offsets of devices that have OpenXR's positions but look along their own unit `forward`, with the
    /// unit `up` at right angles to it. In Unity they are +Z and +Y; in Unreal, +X and +Z.
    static VrOffsets from_axes(const glm::vec3& forward, const glm::vec3& up) {
        const Pose turn{glm::vec3(0.0f), rotation_from_axes(cross(forward, up), up, -forward)};
        return {turn, {turn, turn}};
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"head"}, self.head);
        visit({"hands"}, self.hands);
    }
};

} // namespace whipcord
