#include "session.hpp"

#include "devices.hpp"

#include <array>
#include <cstdio>
#include <ctime>
#include <stdexcept>
#include <vector>

#define XR_USE_TIMESPEC
#include <openxr/openxr_platform.h>

namespace xr {
namespace session_parts {

void insist(XrResult result, const char* function) {
    if (XR_FAILED(result)) {
        throw std::runtime_error(std::string(function) + " failed with XrResult " + std::to_string(result));
    }
}

template <class Info> Info info_of(XrStructureType type) {
    Info info{};
    info.type = type;
    return info;
}

constexpr XrPosef identity{{0.0f, 0.0f, 0.0f, 1.0f}, {0.0f, 0.0f, 0.0f}};

XrAction make_action(XrActionSet set, XrActionType type, const std::string& name) {
    auto info = info_of<XrActionCreateInfo>(XR_TYPE_ACTION_CREATE_INFO);
    info.actionType = type;
    std::snprintf(info.actionName, sizeof info.actionName, "%s", name.c_str());
    std::snprintf(info.localizedActionName, sizeof info.localizedActionName, "%s", name.c_str());
    XrAction action = XR_NULL_HANDLE;
    insist(xrCreateAction(set, &info, &action), "xrCreateAction");
    return action;
}

XrSpace make_space(XrSession session, XrReferenceSpaceType type) {
    auto info = info_of<XrReferenceSpaceCreateInfo>(XR_TYPE_REFERENCE_SPACE_CREATE_INFO);
    info.referenceSpaceType = type;
    info.poseInReferenceSpace = identity;
    XrSpace space = XR_NULL_HANDLE;
    insist(xrCreateReferenceSpace(session, &info, &space), "xrCreateReferenceSpace");
    return space;
}

} // namespace session_parts

using session_parts::info_of;
using session_parts::insist;

Session::Session(XrReferenceSpaceType reference) {
    const std::array extensions{XR_MND_HEADLESS_EXTENSION_NAME, XR_KHR_CONVERT_TIMESPEC_TIME_EXTENSION_NAME};
    auto info = info_of<XrInstanceCreateInfo>(XR_TYPE_INSTANCE_CREATE_INFO);
    std::snprintf(info.applicationInfo.applicationName, XR_MAX_APPLICATION_NAME_SIZE, "Whipcord");
    info.applicationInfo.apiVersion = XR_MAKE_VERSION(1, 0, 0);
    info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
    info.enabledExtensionNames = extensions.data();
    XrInstance instance = XR_NULL_HANDLE;
    if (XR_FAILED(xrCreateInstance(&info, &instance))) {
        throw std::runtime_error("no OpenXR runtime with XR_MND_headless is running. tests/openxr/run starts one");
    }
    instance_.reset(instance);
    start(reference);
    bind_actions();
}

void Session::start(XrReferenceSpaceType reference) {
    auto system = info_of<XrSystemGetInfo>(XR_TYPE_SYSTEM_GET_INFO);
    system.formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY;
    auto info = info_of<XrSessionCreateInfo>(XR_TYPE_SESSION_CREATE_INFO);
    insist(xrGetSystem(instance_.get(), &system, &info.systemId), "xrGetSystem");
    insist(xrCreateSession(instance_.get(), &info, &session_), "xrCreateSession");
    floor_ = session_parts::make_space(session_, reference);
    view_ = session_parts::make_space(session_, XR_REFERENCE_SPACE_TYPE_VIEW);
}

void Session::bind_actions() {
    auto set = info_of<XrActionSetCreateInfo>(XR_TYPE_ACTION_SET_CREATE_INFO);
    std::snprintf(set.actionSetName, sizeof set.actionSetName, "hands");
    std::snprintf(set.localizedActionSetName, sizeof set.localizedActionSetName, "Hands");
    insist(xrCreateActionSet(instance_.get(), &set, &actions_), "xrCreateActionSet");

    // Every runtime maps its controllers to this profile. A game suggests one for each controller that it knows too.
    std::vector<XrActionSuggestedBinding> bindings;
    for (const whipcord::VrSide side : whipcord::vr_sides) {
        const std::string name = name_of(side);
        auto space = info_of<XrActionSpaceCreateInfo>(XR_TYPE_ACTION_SPACE_CREATE_INFO);
        space.action = session_parts::make_action(actions_, XR_ACTION_TYPE_POSE_INPUT, name + "_grip");
        space.poseInActionSpace = session_parts::identity;
        insist(xrCreateActionSpace(session_, &space, &grips_[side]), "xrCreateActionSpace");
        squeezes_[side] = session_parts::make_action(actions_, XR_ACTION_TYPE_FLOAT_INPUT, name + "_squeeze");
        bindings.push_back({space.action, path("/user/hand/" + name + "/input/grip/pose")});
        bindings.push_back({squeezes_[side], path("/user/hand/" + name + "/input/select/click")});
    }
    auto profile = info_of<XrInteractionProfileSuggestedBinding>(XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING);
    profile.interactionProfile = path("/interaction_profiles/khr/simple_controller");
    profile.countSuggestedBindings = static_cast<std::uint32_t>(bindings.size());
    profile.suggestedBindings = bindings.data();
    insist(xrSuggestInteractionProfileBindings(instance_.get(), &profile), "xrSuggestInteractionProfileBindings");

    auto attach = info_of<XrSessionActionSetsAttachInfo>(XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO);
    attach.countActionSets = 1;
    attach.actionSets = &actions_;
    insist(xrAttachSessionActionSets(session_, &attach), "xrAttachSessionActionSets");
}

std::string Session::runtime_name() const {
    auto properties = info_of<XrInstanceProperties>(XR_TYPE_INSTANCE_PROPERTIES);
    insist(xrGetInstanceProperties(instance_.get(), &properties), "xrGetInstanceProperties");
    return properties.runtimeName;
}

XrPath Session::path(const std::string& text) const {
    XrPath result = XR_NULL_PATH;
    insist(xrStringToPath(instance_.get(), text.c_str(), &result), "xrStringToPath");
    return result;
}

// A game that draws uses the predicted display time from xrWaitFrame instead.
XrTime Session::now() const {
    PFN_xrVoidFunction function = nullptr;
    insist(xrGetInstanceProcAddr(instance_.get(), "xrConvertTimespecTimeToTimeKHR", &function),
           "xrGetInstanceProcAddr");
    timespec clock{};
    clock_gettime(CLOCK_MONOTONIC, &clock);
    XrTime time = 0;
    insist(reinterpret_cast<PFN_xrConvertTimespecTimeToTimeKHR>(function)(instance_.get(), &clock, &time),
           "xrConvertTimespecTimeToTimeKHR");
    return time;
}

void Session::poll(Frame& frame) {
    for (;;) {
        union {
            XrEventDataBuffer buffer;
            XrEventDataSessionStateChanged session;
            XrEventDataReferenceSpaceChangePending space;
        } event{info_of<XrEventDataBuffer>(XR_TYPE_EVENT_DATA_BUFFER)};
        if (xrPollEvent(instance_.get(), &event.buffer) != XR_SUCCESS) {
            return;
        }
        if (event.buffer.type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) {
            recentre_time_ = event.space.changeTime;
        } else if (event.buffer.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
            if (event.session.state == XR_SESSION_STATE_READY) {
                auto info = info_of<XrSessionBeginInfo>(XR_TYPE_SESSION_BEGIN_INFO);
                info.primaryViewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;
                insist(xrBeginSession(session_, &info), "xrBeginSession");
                running_ = true;
            }
            frame.ended = frame.ended || event.session.state >= XR_SESSION_STATE_STOPPING;
        }
    }
}

Frame Session::read() {
    Frame frame;
    poll(frame);
    const XrTime time = now();
    frame.time = seconds_of(time);
    frame.recentred = recentre_time_ != 0 && time >= recentre_time_;
    recentre_time_ = frame.recentred ? 0 : recentre_time_;
    if (running_ && !frame.ended) {
        const XrActiveActionSet active{actions_, XR_NULL_PATH};
        auto sync = info_of<XrActionsSyncInfo>(XR_TYPE_ACTIONS_SYNC_INFO);
        sync.countActiveActionSets = 1;
        sync.activeActionSets = &active;
        insist(xrSyncActions(session_, &sync), "xrSyncActions");
    }
    frame.poses.head = locate(view_, floor_, time);
    for (const whipcord::VrSide side : whipcord::vr_sides) {
        frame.poses.hands[side] = locate(grips_[side], floor_, time);
        auto info = info_of<XrActionStateGetInfo>(XR_TYPE_ACTION_STATE_GET_INFO);
        info.action = squeezes_[side];
        auto state = info_of<XrActionStateFloat>(XR_TYPE_ACTION_STATE_FLOAT);
        insist(xrGetActionStateFloat(session_, &info, &state), "xrGetActionStateFloat");
        frame.squeeze[side] = state.isActive == XR_TRUE ? whipcord::saturate(state.currentState) : 0.0f;
    }
    return frame;
}

} // namespace xr
