#include "playground/course_tabs.hpp"

#include <algorithm>

namespace playground {
namespace course_tabs {

using namespace whipcord;

/// Every mode with its frequency, and its damping, so many times what it was.
BridgeSettings retuned(BridgeSettings settings, float frequency, float damping) {
    const auto retune = [&](BridgeMode& mode) {
        mode.frequency *= frequency;
        mode.damping_ratio *= damping;
    };
    std::for_each(settings.vertical.begin(), settings.vertical.end(), retune);
    std::for_each(settings.lateral.begin(), settings.lateral.end(), retune);
    retune(settings.roll);
    return settings;
}

Tab rope_tab(WrappingGrapple& grapple) {
    using Rope = WrappingGrappleSettings;
    return make_tab("Rope", "WrappingGrappleSettings", grapple.settings(), grapple,
                    {{"start", grapple.settings()},
                     {"elastic", Rope::elastic()},
                     {"rigid", Rope::rigid()},
                     {"bungee", Rope::bungee()},
                     {"arcade", Rope::arcade()}});
}

Tab bridge_tab(Session& session) {
    const BridgeSettings& live = session.game().mechanics().bridge.settings();
    return make_tab("Bridge", "BridgeSettings", live, session,
                    {{"start", live}, {"rickety", retuned(live, 0.85f, 0.35f)}, {"taut", retuned(live, 2.0f, 2.0f)}});
}

Tab trail_tab(Trail& trail) {
    TrailSettings comet = trail.settings();
    comet.lifetime = 0.9f;
    comet.width = TrailCurve::line(1.0f, 0.1f);
    return make_tab("Trail", "TrailSettings", trail.settings(), trail, {{"start", trail.settings()}, {"comet", comet}});
}

Tab rules_tab(tour::Rules& rules) {
    return {"Rules", [&rules](const Editor& editor) {
                tour::Rules next = rules;
                edit_field(editor, {"jump_speed", units::metres_per_second, {0.0f, 12.0f}}, next.jump_speed);
                edit_field(editor, {"wind_speed", units::metres_per_second, {0.0f, 30.0f}}, next.wind_speed);
                edit_field(editor, {"rope_wraps_round_masonry"}, next.on.wrapping);
                edit_field(editor, {"bridge_moves"}, next.on.bridge);
                edit_field(editor, {"its_colliders_follow"}, next.on.deck);
                edit_field(editor, {"foot_ik"}, next.on.feet);
                edit_field(editor, {"blade_hits"}, next.on.blade);
                if (!(next.jump_speed >= 0.0f && next.jump_speed <= 12.0f)) {
                    return Error{ErrorCode::out_of_range, "jump_speed", "must be from 0 to 12"};
                }
                if (!(next.wind_speed >= 0.0f && next.wind_speed <= 30.0f)) {
                    return Error{ErrorCode::out_of_range, "wind_speed", "must be from 0 to 30"};
                }
                rules = next;
                return Error{};
            }};
}

} // namespace course_tabs

std::vector<Tab> tabs_of(Session& session, std::size_t scene) {
    using namespace course_tabs;
    tour::Mechanics& live = session.game().mechanics();
    Exhibit* exhibit = session.exhibit_of(scene);
    std::vector<Tab> tabs = exhibit != nullptr ? exhibit->tabs() : std::vector<Tab>{};
    if (exhibit != nullptr && exhibit->subject()) {
        return tabs;
    }
    tabs.push_back(rope_tab(live.grapple));
    if (exhibit == nullptr) {
        SlackRope& slack = session.drawn_rope();
        tabs.push_back(make_tab("Slack", "SlackRopeSettings", slack.settings(), slack, {{"start", slack.settings()}}));
        if (session.game().course().has_bridge) {
            tabs.push_back(bridge_tab(session));
        }
        tabs.push_back(make_tab("Feet", "FeetSettings", live.feet.settings(), live.feet,
                                {{"start", live.feet.settings()}, {"distant", FeetSettings::distant()}}));
        tabs.push_back(make_tab("Blade", "BladeSettings", live.blade.settings(), live.blade,
                                {{"sword", live.blade.settings()}, {"fist", BladeSettings::fist()}}));
        tabs.push_back(trail_tab(live.trail));
    }
    tabs.push_back(rules_tab(session.game().rules()));
    return tabs;
}

} // namespace playground
