// What `BasicGrapple` forwards to. None of it is a template, so the compiled mode compiles it once.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/compiled.hpp"
#include "../../../core/error.hpp"
#include "../../../core/function_ref.hpp"
#include "../../input.hpp"
#include "../../output.hpp"
#include "../../path.hpp"
#include "../../settings.hpp"
#include "../../state.hpp"

// Keeps a large function that most steps do not call out of the flattened step.
#if defined(__GNUC__)
#define WHIPCORD_APART [[gnu::noinline]]
#else
#define WHIPCORD_APART
#endif

namespace whipcord::detail {

/// A path policy with its settings and a copy of its state.
class BendingPath {
public:
    virtual void straighten() = 0;
    virtual RopeRoute follow(const RopeEnds& ends, CheckedQuery& query) = 0;

    /// Calls `use` with a copy of this path, and then throws the copy away.
    virtual void with_copy(FunctionRef<void(BendingPath&)> use) const = 0;

protected:
    ~BendingPath() = default;
};

/// One grapple, for one step. The step changes `state` only if it succeeds.
struct Hook {
    const GrappleSettings& settings;
    GrappleState& state;
    BendingPath* path = nullptr; ///< Null for a straight rope.
};

/// Holds the copy of a path's state that a step works on. A straight rope has none.
template <class Path, bool Bends = Path::bends> struct PathCopy {
    PathCopy(const GrappleSettings& /*settings*/, const GrappleState& /*state*/) {}
    BendingPath* get() { return nullptr; }
    void keep(GrappleState& /*state*/) const {}
};

template <class Path> struct PathCopy<Path, true> final : BendingPath {
    using State = BendingGrappleState<typename Path::State>;

    PathCopy(const typename Path::Settings& settings, const State& state) : settings_(&settings), path_(state.path) {}
    BendingPath* get() { return this; }
    void keep(State& state) const { state.path = path_; }
    void straighten() override { path_ = {}; }

    RopeRoute follow(const RopeEnds& ends, CheckedQuery& query) override {
        return Path::follow(path_, *settings_, ends, query);
    }

    void with_copy(FunctionRef<void(BendingPath&)> use) const override {
        PathCopy copy = *this;
        use(copy);
    }

private:
    const typename Path::Settings* settings_;
    typename Path::State path_;
};

WHIPCORD_INLINE GrappleOutput step_hook(const Hook& hook, const CollisionQuery& world, const GrappleInput& input,
                                        float dt);

/// The same as `step_hook` with no path, but faster.
WHIPCORD_INLINE GrappleOutput step_straight_hook(const GrappleSettings& settings, GrappleState& state,
                                                 const CollisionQuery& world, const GrappleInput& input, float dt);

WHIPCORD_INLINE GrapplePairOutput step_hooks(const Hook& first, const Hook& second, const CollisionQuery& world,
                                             const GrapplePairInput& input, float dt);

WHIPCORD_INLINE Error attach_hook(const Hook& hook, const CollisionQuery& world, const GrapplePoint& point,
                                  float length);

WHIPCORD_INLINE GrapplePreview preview_shot(const GrappleSettings& settings, const CollisionQuery& world,
                                            const GrappleInput& input);

/// Lets out as much rope as keeps the energy in its stretch, so that stiffening it under a player launches nobody.
WHIPCORD_INLINE void ease_retuned_rope(RopeState& rope, const GrappleSettings& before, const GrappleSettings& after);

} // namespace whipcord::detail
