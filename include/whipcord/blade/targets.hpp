// What a blade is swept through.
#pragma once

#include "../core/collider.hpp"
#include "../core/collision_query.hpp"
#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "hurtbox.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace whipcord {
namespace detail {

/// Hurtboxes side by side in a list, with one owner and the same layers.
struct HurtboxRun {
    Bounds bounds;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct BladeSearch;

/// Targets that sweep themselves, as a crowd does. A game that has none then compiles none of their code.
class BladeTargetSource {
public:
    virtual ~BladeTargetSource() = default;

protected:
    BladeTargetSource() = default;
    BladeTargetSource(const BladeTargetSource&) = default;
    BladeTargetSource(BladeTargetSource&&) = default;
    BladeTargetSource& operator=(const BladeTargetSource&) = default;
    BladeTargetSource& operator=(BladeTargetSource&&) = default;

private:
    friend class BladeTargetSweep;
    virtual void offer_to(BladeSearch& search) const = 0;
};

} // namespace detail

/// Hurtboxes with a box around each owner's, so that a blade passes over a crowd a character at a time. Add each
/// owner's one after another. For characters with skeletons, and for lag compensation, use a `Crowd`.
template <std::size_t Capacity> class HurtboxList {
public:
    /// Adds a hurtbox. It refuses a broken one, and any that there is no room for.
    Error add(const Hurtbox& hurtbox) {
        if (!hurtbox.valid_) {
            return hurtbox.fault(hurtboxes_.size());
        }
        const Collider& collider = hurtbox.collider();
        const bool runs_on = !hurtboxes_.empty() && owner_of(hurtboxes_.back().collider()) == owner_of(collider) &&
                             hurtboxes_.back().collider().layers == collider.layers;
        if (!hurtboxes_.push_back(hurtbox)) {
            return {ErrorCode::wrong_size, "hurtboxes", "are more than the list holds"};
        }
        const Bounds& box = hurtbox.box_;
        if (runs_on) {
            runs_.back().bounds = merged(merged(runs_.back().bounds, box.low), box.high);
            ++runs_.back().count;
        } else {
            runs_.push_back({box, static_cast<std::uint32_t>(hurtboxes_.size() - 1), 1});
        }
        return {};
    }

    /// Empties the list.
    void clear() {
        hurtboxes_.clear();
        runs_.clear();
    }

    /// Returns the number of hurtboxes.
    [[nodiscard]] std::size_t size() const { return hurtboxes_.size(); }
    /// Returns the first hurtbox.
    [[nodiscard]] const Hurtbox* begin() const { return hurtboxes_.begin(); }
    /// Returns the place after the last hurtbox.
    [[nodiscard]] const Hurtbox* end() const { return hurtboxes_.end(); }

private:
    friend class BladeTargets;

    LazyVector<Hurtbox, Capacity> hurtboxes_;
    LazyVector<detail::HurtboxRun, Capacity> runs_;
};

/// What a blade can touch: `world`, `hurtboxes`, `crowd`, `{world, hurtboxes}`, `{world, crowd}` or all three in that
/// order. It borrows them for one call. The hurtboxes are a `HurtboxList`, or any array or vector of `Hurtbox`.
class BladeTargets {
public:
    /// Holds nothing to hit.
    BladeTargets() = default;
    /// Borrows the host's world.
    BladeTargets(const CollisionQuery& world) : world_(&world) {}

    /// Borrows a list of hurtboxes.
    template <std::size_t Capacity>
    BladeTargets(const HurtboxList<Capacity>& list) : hurtboxes_(list.hurtboxes_), runs_(list.runs_) {}

    /// Borrows an array or a vector of hurtboxes.
    template <class List, class = std::enable_if_t<std::is_convertible_v<const List&, Span<const Hurtbox>>>>
    BladeTargets(const List& list) : hurtboxes_(list) {}

    /// Borrows a `Crowd` or a `RewoundCrowd`.
    BladeTargets(const detail::BladeTargetSource& crowd) : source_(&crowd) {}

    /// Borrows the host's world, a list of hurtboxes, and a `Crowd` or a `RewoundCrowd`.
    template <class List>
    BladeTargets(const CollisionQuery& world, const List& list, const detail::BladeTargetSource& crowd)
        : BladeTargets(world, list) {
        source_ = &crowd;
    }

    /// Borrows the host's world and any one of the other kinds of target.
    template <class List> BladeTargets(const CollisionQuery& world, const List& list) : BladeTargets(list) {
        world_ = &world;
    }

private:
    friend class detail::BladeTargetSweep;

    const CollisionQuery* world_ = nullptr;
    const detail::BladeTargetSource* source_ = nullptr;
    Span<const Hurtbox> hurtboxes_{};
    Span<const detail::HurtboxRun> runs_{};
};

} // namespace whipcord
