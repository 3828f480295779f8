// A step of a drawn rope. The particles move as a chain. Each link is then checked with a ray, and bent round what is
// in its way. Where no such way is found, the rope has snagged, and its particles stay where they were. If even that is
// not clear, they go to the taut path, which is.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/detail/particle_chain.hpp"
#include "../../slack_rope.hpp"
#include "guide.hpp"
#include "link_router.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord {
namespace detail {

/// It works on a copy of the state.
class SlackStep {
public:
    SlackStep(const SlackRopeSettings& settings, const SlackRopeState& state, const SlackRopeInput& input,
              CheckedQuery& query, float dt)
        : settings_(&settings), input_(&input), state_(state), guide_(input.rope), dt_(dt),
          query_(settings.max_casts >= 4 * links_of(settings, state) ? &query : nullptr),
          router_(query, input.filter, settings.radius, casts_for_links(settings, state)) {}

    [[nodiscard]] const SlackRopeState& state() const { return state_; }

    void run() {
        constexpr float least_slack = 1e-3f; // In m. A rope with less is drawn taut.
        const bool whole = state_.cut_particle == 0;
        if (whole && state_.particles.size() != settings_->links + 1) {
            lay();
        }
        for (std::size_t i = 0; i < count(); ++i) {
            before_[i] = state_.particles[i];
        }
        const bool has_path = !input_->rope.points.empty();
        first_ = has_path ? input_->rope.points[0] : before_[0].position;
        last_ = has_path ? input_->rope.points.back() : before_[count() - 1].position;
        router_.set_ends(first_, last_);
        guided_ = whole && input_->held == HeldEnds::both;
        if (guided_ && query_ != nullptr) {
            guide_.mend_ends(router_, before_[0].position, before_[count() - 1].position, settings_->radius);
        }
        if (whole) {
            share_length();
        }
        if (guided_ && state_.slack < from_si(settings_->space, least_slack)) {
            draw_taut();
            return;
        }
        move();
        if (guided_) {
            keep_near_guide();
        }
        route_links();
        write_points();
    }

private:
    /// What is left once each particle has had its cast.
    static std::uint32_t casts_for_links(const SlackRopeSettings& settings, const SlackRopeState& state) {
        return settings.max_casts - minimum(settings.max_casts, links_of(settings, state) + 1);
    }

    /// A cut rope keeps the particles that it has.
    static std::uint32_t links_of(const SlackRopeSettings& settings, const SlackRopeState& state) {
        return state.cut_particle != 0 ? state.particles.raw_size() - 1 : settings.links;
    }

    [[nodiscard]] std::size_t count() const { return state_.particles.size(); }
    [[nodiscard]] float fraction_at(std::size_t i) const {
        return static_cast<float>(i) / static_cast<float>(count() - 1);
    }
    [[nodiscard]] Span<const glm::vec3> bends_in(std::size_t link) const {
        return guided_ ? guide_.bends_between(fraction_at(link), fraction_at(link + 1)) : Span<const glm::vec3>();
    }

    void lay() {
        state_.particles.clear();
        state_.slack = 0.0f;
        for (std::uint32_t i = 0; i <= settings_->links; ++i) {
            const glm::vec3 point = guide_.at(static_cast<float>(i) / static_cast<float>(settings_->links));
            const float mass = i == 0 || i == settings_->links ? 0.5f : 1.0f; // Only the ratios matter.
            state_.particles.push_back(chain_particle(point, glm::vec3(0.0f), mass, 0.0f));
        }
    }

    /// A rope of length L + s on a path of length L can sag by b, where (L + s)^2 = L^2 + 4 b^2. The game may take in
    /// all its slack at once, so this returns the least slack that leaves the sag to go in a few frames.
    [[nodiscard]] float lingering_slack() const {
        constexpr float least_speed = 15.0f; // In m/s.
        constexpr float sag_time = 0.12f;
        const float path = guide_.length();
        float sag = 0.0f;
        for (std::size_t i = 1; i + 1 < count(); ++i) {
            sag = maximum(sag, distance(before_[i].position, guide_.at(fraction_at(i))));
        }
        sag = minimum(sag, 0.5f * std::sqrt(state_.slack * (state_.slack + 2.0f * path)));
        sag = (sag - from_si(settings_->space, least_speed) * dt_) * sag_time / (sag_time + dt_);
        return sag > 0.0f ? storable(maximum(std::sqrt(square(path) + 4.0f * square(sag)) - path, 0.0f)) : 0.0f;
    }

    void share_length() {
        const bool shrinks = guided_ && input_->rope.slack < state_.slack;
        state_.slack = shrinks ? maximum(input_->rope.slack, lingering_slack()) : input_->rope.slack;
        for (ChainParticle& particle : state_.particles) {
            particle.link = storable((guide_.length() + state_.slack) / static_cast<float>(count() - 1));
        }
    }

    void put(std::size_t i, const glm::vec3& point) {
        ChainParticle& particle = state_.particles[i];
        particle.position = particle.clear = point;
        particle.normal = glm::vec3(0.0f);
    }

    void draw_taut() {
        for (std::size_t i = 0; i < count(); ++i) {
            ChainParticle& particle = state_.particles[i];
            put(i, guide_.at(fraction_at(i)));
            // The last of the slack goes in a jump, which must not throw the rope if it is slack again next time.
            const glm::vec3 ends =
                mix(first_ - before_[0].position, last_ - before_[count() - 1].position, fraction_at(i));
            particle.velocity = storable(limit_length(particle.position - before_[i].position, length(ends)) / dt_);
            particle.tension = 0.0f;
            particle.bent = false;
        }
        state_.points.clear();
        for (const glm::vec3& point : guide_.points()) {
            state_.points.push_back(point);
        }
    }

    void move() {
        ChainTick tick{settings_->space, dt_, settings_->space.up * -settings_->gravity};
        tick.drag = settings_->drag;
        tick.stiffness = settings_->stiffness;
        tick.radius = settings_->radius;
        tick.friction = settings_->friction;
        tick.filter = input_->filter;
        const HeldEnds held = input_->held;
        const auto first = held == HeldEnds::both || held == HeldEnds::first ? std::optional(first_) : std::nullopt;
        const auto last = held == HeldEnds::both || held == HeldEnds::last ? std::optional(last_) : std::nullopt;
        const std::size_t cut = state_.cut_particle;
        if (cut != 0) {
            tick.first = first;
            step_chain({state_.particles.data(), cut}, tick, query_);
        }
        tick.first = cut == 0 ? first : std::nullopt;
        tick.last = last;
        step_chain({state_.particles.data() + cut, count() - cut}, tick, query_);
    }

    /// A rope of length L with slack s can take the point at fraction f no further from its place on the taut path than
    /// sqrt(2 s L f (1 - f)) + s. One that has gone further has cut a corner, or is on the wrong side of something.
    void keep_near_guide() {
        const float slack = state_.slack;
        for (std::size_t i = 1; i + 1 < count(); ++i) {
            const float f = fraction_at(i);
            const float reach = std::sqrt(2.0f * slack * (guide_.length() + slack) * f * (1.0f - f)) + slack;
            const glm::vec3 place = guide_.at(f);
            ChainParticle& particle = state_.particles[i];
            if (distance(place, particle.position) > reach) {
                const glm::vec3 outward = normalise(particle.position - place);
                particle.velocity =
                    storable(particle.velocity - outward * maximum(dot(particle.velocity, outward), 0.0f));
                put(i, storable(place + outward * reach));
            }
        }
    }

    /// Finds a clear way for the link from particle `i` to the next.
    bool route(std::size_t i) {
        ChainParticle& particle = state_.particles[i];
        const glm::vec3& from = particle.position;
        const glm::vec3& to = state_.particles[i + 1].position;
        const Span<const glm::vec3> bends = bends_in(i);
        const std::optional<glm::vec3> old_corner = before_[i].bent ? std::optional(before_[i].corner) : std::nullopt;
        const bool on_guide = on_guide_[i] && on_guide_[i + 1];
        particle.bent = false;
        over_bends_[i] = false;
        if (!on_guide && (query_ == nullptr || router_.is_clear(from, to))) {
            if (query_ != nullptr && old_corner && router_.encloses(from, *old_corner, to)) {
                bend_link(i, old_corner);
            }
            return true;
        }
        if (on_guide ||
            (!bends.empty() && router_.is_clear(from, bends[0]) && router_.is_clear(bends[bends.size() - 1], to) &&
             is_short_way(from, bends, to, particle.link))) {
            over_bends_[i] = true;
            particle.bent = !bends.empty();
            particle.corner = particle.bent ? bends[bends.size() / 2] : particle.corner;
            return true;
        }
        return bend_link(i, old_corner);
    }

    bool bend_link(std::size_t i, const std::optional<glm::vec3>& old_corner) {
        ChainParticle& particle = state_.particles[i];
        const std::optional<glm::vec3> corner =
            router_.find_corner(particle.position, state_.particles[i + 1].position, before_[i].position,
                                before_[i + 1].position, old_corner);
        particle.bent = corner.has_value();
        particle.corner = corner.value_or(particle.corner);
        return particle.bent;
    }

    /// A slack rope may pass a corner far from the bends that belong to this link. It must not reach out to those.
    static bool is_short_way(const glm::vec3& from, Span<const glm::vec3> bends, const glm::vec3& to, float link) {
        return distance(from, bends[0]) + distance(bends[bends.size() - 1], to) < 1.5f * link;
    }

    /// Undoes the move of whichever particle of a link has gone further, and returns it, unless neither has a move
    /// left.
    std::optional<std::size_t> hold_back(std::size_t link) {
        const auto moved = [this](std::size_t i) {
            return on_guide_[i] || held_back_[i] ? -1.0f : distance(state_.particles[i].position, before_[i].position);
        };
        const std::size_t i = moved(link) > moved(link + 1) ? link : link + 1;
        if (moved(i) < 0.0f) {
            return std::nullopt;
        }
        ChainParticle& particle = state_.particles[i];
        particle.position = before_[i].position;
        particle.clear = before_[i].clear;
        particle.normal = before_[i].normal;
        particle.velocity = glm::vec3(0.0f);
        held_back_[i] = true;
        return i;
    }

    void route_links() {
        on_guide_[0] = on_guide_[count() - 1] = guided_;
        // Each failure holds one more particle back, or puts one more on the guide, so this ends.
        for (std::size_t i = 0; i + 1 < count();) {
            if (i + 1 == state_.cut_particle || route(i) || !guided_) {
                ++i;
                continue;
            }
            if (const std::optional<std::size_t> snagged = hold_back(i)) {
                i = *snagged - 1;
                continue;
            }
            const std::size_t moved = on_guide_[i + 1] ? i : i + 1;
            on_guide_[moved] = true;
            put(moved, guide_.at(fraction_at(moved)));
            state_.particles[moved].velocity = glm::vec3(0.0f);
            i = moved - 1;
        }
    }

    void write_points() {
        state_.points.clear();
        for (std::size_t i = 0; i < count(); ++i) {
            const ChainParticle& particle = state_.particles[i];
            state_.cut_point =
                i == state_.cut_particle ? static_cast<std::uint32_t>(state_.points.size()) : state_.cut_point;
            state_.points.push_back(particle.position);
            if (over_bends_[i]) {
                for (const glm::vec3& bend : bends_in(i)) {
                    state_.points.push_back(bend);
                }
            } else if (particle.bent) {
                state_.points.push_back(particle.corner);
            }
        }
    }

    const SlackRopeSettings* settings_;
    const SlackRopeInput* input_;
    SlackRopeState state_;
    SlackGuide guide_;
    float dt_;
    CheckedQuery* query_; ///< Null if the rope makes no casts.
    LinkRouter router_;
    glm::vec3 first_{0.0f};
    glm::vec3 last_{0.0f};
    bool guided_ = false;
    std::array<ChainParticle, max_chain_particles> before_{};
    std::array<bool, max_chain_particles> held_back_{};
    std::array<bool, max_chain_particles> on_guide_{};
    std::array<bool, max_chain_particles> over_bends_{};
};

} // namespace detail

WHIPCORD_INLINE Error validate(const SlackRopeSettings& settings) { return detail::validate_settings(settings); }

WHIPCORD_INLINE Error validate(const SlackRopeSettings& settings, const SlackRopeState& state) {
    const auto splits = [](std::size_t cut, std::size_t size) { return cut >= 2 && cut <= size && size - cut >= 2; };
    const Error error = detail::validate_fields(settings.space, state);
    const bool whole = state.cut_particle == 0 && state.cut_point == 0;
    return error || whole ||
                   (splits(state.cut_particle, state.particles.size()) && splits(state.cut_point, state.points.size()))
               ? error
               : Error(ErrorCode::contradiction, "cut_particle", "and cut_point must leave two points in each piece");
}

WHIPCORD_INLINE SlackRopeOutput SlackRope::step(const CollisionQuery& world, const SlackRopeInput& input, float dt) {
    Error error = validate_step(input, dt);
    if (!error && input.rope.points.size() == 1) {
        error = {ErrorCode::wrong_size, "rope.points", "must hold both ends, or nothing"};
    }
    if (error || is_pause(dt)) {
        return {error};
    }
    if (input.rope.points.empty() && !is_cut()) {
        own_state().particles.clear();
        own_state().points.clear();
        return {};
    }
    detail::CheckedQuery query(world);
    detail::SlackStep step(settings(), state(), input, query, dt);
    step.run();
    if (query.failed()) {
        return {query.error()};
    }
    detail::assign_large(own_state(), step.state());
    return {{}, query.casts()};
}

WHIPCORD_INLINE Error SlackRope::cut(const glm::vec3& point) {
    if (const Error error = detail::describe_fault(settings().space, {"point"}, point)) {
        return error;
    }
    auto& particles = own_state().particles;
    if (is_cut() || particles.size() < 3 || particles.full()) {
        return {ErrorCode::contradiction, "cut", "needs a whole rope that has been stepped"};
    }
    std::size_t nearest = 1;
    for (std::size_t i = 2; i + 1 < particles.size(); ++i) {
        nearest = distance(particles[i].position, point) < distance(particles[nearest].position, point) ? i : nearest;
    }
    particles[nearest].mass = maximum(0.5f * particles[nearest].mass, 1e-6f);
    particles.insert(nearest, particles[nearest]);
    particles[nearest].bent = false;
    SlackRopeState& own = own_state();
    own.cut_particle = static_cast<std::uint32_t>(nearest + 1);
    own.points.clear();
    for (std::size_t i = 0; i < particles.size(); ++i) {
        own.cut_point = i == own.cut_particle ? static_cast<std::uint32_t>(own.points.size()) : own.cut_point;
        own.points.push_back(particles[i].position);
        if (particles[i].bent) {
            own.points.push_back(particles[i].corner);
        }
    }
    return {};
}

WHIPCORD_INLINE Error SlackRope::shift_origin(const glm::vec3& offset) {
    const Error error = detail::validate_offset(offset);
    if (!error) {
        detail::shift_chain(own_state().particles, offset);
        for (glm::vec3& point : own_state().points) {
            point -= offset;
        }
    }
    return error;
}

} // namespace whipcord
