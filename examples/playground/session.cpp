#include "playground/session.hpp"

#include "playground/scenery.hpp"

#include <utility>

namespace playground {
namespace session_parts {

constexpr float slow_motion = 0.2f;

/// The drawn rope is stepped by at least this many seconds, so that one which is new in a pause is still laid.
constexpr float shortest_drape = 1e-3f;

} // namespace session_parts

using namespace whipcord;

float Moment::kinetic_energy() const { return 0.5f * hosts::player_mass * length_squared(game.character.velocity); }

float Moment::potential_energy() const {
    return hosts::player_mass * -hosts::gravity.y * (game.character.position.y - tour::Course().abyss);
}

Session::Session(std::unique_ptr<hosts::Engine> engine, const Content& content)
    : engine_(*engine), game_(std::move(engine), content.moves, {},
                              content.level ? tour::course_of(*content.level) : tour::make_course()),
      performer_(content.performer), scenes_(content.level ? level_scenes() : course_scenes()) {
    if (!content.level) {
        for (const tour::Solid& stack : make_stacks()) {
            tour::add_solid(engine_, stack);
        }
    }
    for (const Scene& scene : scenes_) {
        exhibits_.push_back(scene.make_exhibit != nullptr ? scene.make_exhibit({engine_, game_, performer_}) : nullptr);
    }
    WrappingGrappleSettings grapple = WrappingGrappleSettings::recommended();
    grapple.assist_angle = 0.3f;      // A person aims less well than the autopilot.
    grapple.wrap.push_bodies = false; // The game passes on only the pull on the anchor.
    note(game_.mechanics().grapple.configure(grapple));
    TrailSettings trail = game_.mechanics().trail.settings();
    trail.pan_speed = 1.5f;
    trail.lifetime = 0.45f;
    note(game_.mechanics().trail.configure(trail));
    start(0);
}

bool Session::is_on_course(std::size_t scene) const { return game_.course().has_bridge && scene < tour::stages.size(); }

void Session::begin(Moment& moment, Driver driver) {
    Exhibit* const shown = exhibit_of(moment.scene);
    game_.place(shown != nullptr ? shown->reset() : game_.course().start_of(tour::stages[moment.scene]));
    if (driver == Driver::autopilot && is_on_course(moment.scene)) {
        moment.autopilot.emplace(game_.moves(), tour::stages[moment.scene]);
    }
    moment.continues = false;
}

void Session::start(std::size_t scene, Driver driver) {
    if (!history_.empty() && exhibit() != nullptr) {
        exhibit()->reset(); // Or its bodies would go on moving, unseen.
    }
    Moment moment;
    moment.scene = scene;
    begin(moment, driver);
    history_.clear();
    keep(std::move(moment));
    waiting_ = {};
    latch_ = {};
    fraction_ = 1.0f;
}

void Session::record(const tour::Command& command) {
    const tour::Command earlier = std::exchange(waiting_, command);
    waiting_.jump = waiting_.jump || earlier.jump;
    waiting_.attack = waiting_.attack || earlier.attack;
    static_cast<void>(latch_.record(command.grapple)); // In a pause it fills up, and then further presses are dropped.
}

void Session::advance(float seconds) {
    if (clock.paused) {
        return;
    }
    fraction_ += seconds * (clock.slow ? session_parts::slow_motion : 1.0f) * static_cast<float>(clock.rate);
    while (fraction_ > 1.0f) {
        fraction_ -= 1.0f;
        tick();
    }
}

void Session::rewind(float seconds) {
    const double target =
        shown_time() - static_cast<double>(seconds * (clock.slow ? session_parts::slow_motion : 1.0f));
    const auto earlier = [&] { return history_[history_.size() - 2].game.time; };
    while (history_.size() > 1 && earlier() >= target) {
        history_.pop_back();
    }
    fraction_ = history_.size() > 1 ? static_cast<float>((target - earlier()) / (now().game.time - earlier())) : 1.0f;
    fraction_ = saturate(fraction_);
    note(game_.restore(now().game));
    if (Exhibit* const shown = exhibit()) {
        shown->restore(now().exhibit);
        note(shown->take_error());
    }
}

void Session::step() {
    clock.paused = true;
    fraction_ = 1.0f;
    tick();
}

Error Session::configure(const BridgeSettings& settings) {
    ++bridge_revision_;
    return game_.configure(settings);
}

void Session::note(const Error& error) {
    if (error) {
        refusal_ = error.message().c_str();
    }
}

void Session::drape_rope(const glm::vec3& hand) {
    const auto elapsed = static_cast<float>(shown_time() - std::exchange(draped_at_, shown_time()));
    if (elapsed < 0.0f || !now().continues) {
        drawn_rope_.clear();
    }
    if (elapsed != 0.0f || drawn_rope_.points().empty()) {
        const SlackRopeInput input{taut_rope(game_.mechanics().grapple, hand), game_.filter()};
        note(drawn_rope_.step(engine_.query(), input, maximum(elapsed, session_parts::shortest_drape)).error);
    }
}

const Moment& Session::before() const {
    return now().continues && history_.size() > 1 ? history_[history_.size() - 2] : now();
}

double Session::shown_time() const {
    return before().game.time + (now().game.time - before().game.time) * static_cast<double>(fraction_);
}

glm::vec3 Session::shown_centre() const { return mix(before().centre, now().centre, fraction_); }

void Session::keep(Moment moment) {
    moment.game = game_.snapshot();
    moment.centre = game_.character().position;
    if (Exhibit* const shown = exhibit_of(moment.scene)) {
        moment.exhibit = shown->save();
        moment.readings = shown->readings();
        moment.centre = shown->subject().value_or(moment.centre);
        note(shown->take_error());
    }
    history_.push_back(std::move(moment));
    while (history_.front().game.time < game_.time() - history_seconds) {
        history_.pop_front();
    }
}

void Session::tick() {
    Moment moment = now();
    moment.continues = true;
    play(moment, 1.0f / static_cast<float>(clock.rate));

    // Each stage that the character reaches is where it comes back after a fall.
    const tour::Character& character = game_.character();
    for (std::size_t next = moment.scene + 1; is_on_course(next); ++next) {
        const glm::vec3 beyond = character.position - game_.course().start_of(tour::stages[next]);
        moment.scene = character.on_ground && beyond.x > -0.5f && square(beyond.z) < 4.0f ? next : moment.scene;
    }
    if (game_.fallen()) {
        begin(moment, moment.autopilot ? Driver::autopilot : Driver::player);
    }
    keep(std::move(moment));
}

void Session::play(Moment& moment, float dt) {
    tour::Command command = waiting_;
    command.grapple = latch_.take();
    waiting_.jump = waiting_.attack = false;
    if (moment.autopilot) {
        command = moment.autopilot->command(game_, dt);
    } else if (is_watched()) {
        command = {};
    }
    const double began = game_.time();
    Exhibit* const shown = exhibit();
    const tour::Tick& tick =
        game_.tick(command, dt, shown != nullptr ? shown->before_tick(command, dt) : tour::Outside{});
    if (shown != nullptr) {
        shown->after_tick(dt);
    }
    note(tick.error);
    moment.tension = tick.grapple.tension;
    moment.footsteps += game_.character().footfall != Footfall::none ? 1U : 0U;
    for (const BladeEvent& event : tick.blade.events) {
        for (std::size_t i = 0; i < tour::target_count; ++i) {
            if (event.collider.body == game_.target_body(i)) {
                moment.impacts[i] = {event, began + static_cast<double>(event.time)};
            }
        }
    }
}

} // namespace playground
