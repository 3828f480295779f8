// An OpenXR session that draws nothing, and reads the headset and two controllers.
#pragma once

#include <whipcord/vr/tracking.hpp>

#include <openxr/openxr.h>

#include <memory>
#include <string>

namespace xr {

/// The devices at one moment.
struct Frame {
    whipcord::VrPoses poses{};
    whipcord::VrPair<float> squeeze{};
    double time = 0.0;      ///< In seconds on the runtime's clock.
    bool recentred = false; ///< Whether the reference space has just changed.
    bool ended = false;     ///< Whether the runtime has asked the program to stop.
};

/// Every call throws std::runtime_error with the name of the OpenXR function that failed.
class Session {
public:
    explicit Session(XrReferenceSpaceType reference);

    [[nodiscard]] std::string runtime_name() const;
    Frame read();

private:
    struct Destroy {
        void operator()(XrInstance instance) const { xrDestroyInstance(instance); }
    };

    void start(XrReferenceSpaceType reference);
    void bind_actions();
    void poll(Frame& frame);
    [[nodiscard]] XrPath path(const std::string& text) const;
    [[nodiscard]] XrTime now() const;

    std::unique_ptr<XrInstance_T, Destroy> instance_; ///< Destroying it destroys every other handle.
    XrSession session_ = XR_NULL_HANDLE;
    XrSpace floor_ = XR_NULL_HANDLE;
    XrSpace view_ = XR_NULL_HANDLE;
    XrActionSet actions_ = XR_NULL_HANDLE;
    whipcord::VrPair<XrAction> squeezes_{};
    whipcord::VrPair<XrSpace> grips_{};
    XrTime recentre_time_ = 0; ///< When an announced change of the reference space takes effect, or 0.
    bool running_ = false;
};

} // namespace xr
