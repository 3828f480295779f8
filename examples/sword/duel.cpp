#include "duel.hpp"

#include "common/canvas.hpp"
#include "take.hpp"

#include <algorithm>

namespace sword::duel {

constexpr OwnerId victim{2};

/// The attacker stands at the origin. Times are on the attack clip's clock, and the victim's clip loops on it.
struct Scene {
    const Fighter* fighter;
    const common::Clip* attack_clip;
    const common::Clip* idle_clip;
    BakedClip attack{fighter->character, *attack_clip};
    BakedClip idle{fighter->character, *idle_clip};
    float height = common::height_of(fighter->character);
    BladeCapsule edge{{0.0f, 0.05f * height, 0.0f}, {0.0f, 0.55f * height, 0.0f}, 0.011f * height, 0, BladeEdges::two};
    BladeAttack window{1};
    JointTransform victim_root{};

    [[nodiscard]] Capsule sword_at(float time) const {
        const WeaponSwing still(fighter->weapon.binding, {attack.view(), time, time}, 0.0f);
        require(still.error());
        return to_world(still(0.0f), Capsule{edge.base, edge.tip, edge.radius});
    }

    /// A game's animators mark the window. Here it is the stretch around the tip's fastest moment in front of the
    /// character, and the victim stands where the blade reaches farthest forward in it.
    void arrange() {
        constexpr float step = 1.0f / 120.0f;
        const glm::vec3& forward = fighter->rig.forward;
        const auto speed_at = [&](float time) { return distance(sword_at(time).end, sword_at(time + step).end); };
        const auto ahead_at = [&](float time) { return dot(sword_at(time).end, forward); };
        float fastest = 0.0f;
        for (int i = 0; static_cast<float>(i) * step < attack.duration; ++i) {
            const float time = static_cast<float>(i) * step;
            fastest = speed_at(time) * ahead_at(time) > speed_at(fastest) * ahead_at(fastest) ? time : fastest;
        }
        const float slow = 0.2f * speed_at(fastest);
        window = {1, fastest, fastest + step};
        while (window.opens > step && speed_at(window.opens) > slow) {
            window.opens -= step;
        }
        while (window.closes < attack.duration && speed_at(window.closes) > slow) {
            window.closes += step;
        }
        const float earliest = mix(window.opens, window.closes, 0.3f);
        float farthest = earliest;
        for (int i = 0; earliest + static_cast<float>(i) * step < window.closes; ++i) {
            const float time = earliest + static_cast<float>(i) * step;
            farthest = ahead_at(time) > ahead_at(farthest) ? time : farthest;
        }
        const glm::vec3 place = project_on_plane(sword_at(farthest).end, {0.0f, 1.0f, 0.0f});
        victim_root = {place, rotation_about({0.0f, 1.0f, 0.0f}, pi)};
    }
};

Take play(const Scene& scene, float hz) {
    BladeSettings settings;
    settings.capsules[0] = scene.edge;
    Blade blade;
    require(blade.configure(settings));
    TrailSettings look;
    look.lifetime = clamped(1.5f * (scene.window.closes - scene.window.opens), 0.1f, 60.0f);
    look.width = TrailCurve::line(1.0f, 0.45f);
    Trail trail;
    require(trail.configure(look));

    const WeaponBinding& weapon = scene.fighter->weapon.binding;
    const BladeAttack& window = scene.window;
    Crowd crowd;
    require(crowd.add({BodyId::none, {}, victim}, scene.fighter->hurtboxes));
    Take take{hz, {}, {}, window.closes};
    const float dt = 1.0f / hz;
    for (int tick = 0; static_cast<float>(tick - 1) * dt <= window.closes; ++tick) {
        const float now = static_cast<float>(tick) * dt;
        require(crowd.play_clip(
            victim, {scene.idle.view(), now, now + dt, scene.victim_root, scene.victim_root, ClipEnds::loop}));
        crowd.end_tick();

        const ClipPlayback playback{scene.attack.view(), now, now + dt};
        const WeaponSwing swing(weapon, playback, dt);
        const BladeOutput out = blade.step(crowd, swing.input(window), dt, swing);
        take.add(out, trail, now);
    }
    return take;
}

const char* zone_of(const BladeEvent& event) {
    constexpr std::array names{"", "trunk", "head", "arm", "leg", "tail"};
    return names.at(event.collider.tag);
}

void draw_moment(common::Canvas& canvas, const Scene& scene, const Take& take, float time, bool shows_hurtboxes) {
    namespace palette = common::palette;
    const common::Character& character = scene.fighter->character;
    std::vector<JointTransform> pose = character.rest;
    common::sample(character, *scene.attack_clip, time, pose);
    draw(canvas, character, common::skin(character, pose));
    common::sample_looped(character, *scene.idle_clip, time, pose);
    draw(canvas, character, common::skin(character, pose, {scene.victim_root.position, scene.victim_root.rotation}));
    const PosedHurtboxes posed = scene.fighter->hurtboxes.pose(pose, scene.victim_root);
    for (std::size_t i = 0; shows_hurtboxes && i < posed.capsules.size(); ++i) {
        draw(canvas, posed.capsules[i], Colour{30, 130, 60});
    }
    canvas.box({{0.0f, -0.01f, 0.0f}}, {2.0f * scene.height, 0.01f, 2.0f * scene.height}, palette::stone);

    const Capsule sword = scene.sword_at(time);
    canvas.capsule(sword, palette::ink);
    const auto tick = static_cast<std::size_t>(time * take.hz);
    draw(canvas, take.trails.at(tick), {saturate(time * take.hz - static_cast<float>(tick)), sword},
         common::with_alpha(palette::sky, 190));
    canvas.caption(14, 24, std::to_string(std::lround(take.hz)) + " Hz, " + milliseconds(time));
    for (const BladeEvent& event : take.events) {
        if (event.time <= time) {
            canvas.capsule({event.point, event.point, 0.025f * scene.height}, palette::coral);
            canvas.caption(14, 46,
                           std::string(name_of(event.strike)) + " to the " + zone_of(event) + " at " +
                               milliseconds(event.time),
                           palette::coral);
        }
    }
}

/// A row for each rate: as the window opens, at the hit, and as it closes.
std::string save_picture(const Scene& scene, const Takes& takes, const std::string& path) {
    constexpr int side = 480;
    const BladeAttack& window = scene.window;
    const float hit = takes[0].events.empty() ? mix(window.opens, window.closes, 0.5f) : takes[0].events[0].time;
    const std::array times{window.opens, minimum(hit + 0.003f, window.closes), window.closes - 0.001f};
    const glm::vec3 up(0.0f, scene.height, 0.0f);
    const glm::vec3 middle = scene.victim_root.position * 0.3f + up * 0.55f;
    const glm::vec3 eye =
        middle + (scene.fighter->rig.left * -3.4f + scene.fighter->rig.forward * -0.6f) * scene.height + up;
    common::Canvas canvas(3 * side, 2 * side);
    for (std::size_t row = 0; row < takes.size(); ++row) {
        for (std::size_t column = 0; column < times.size(); ++column) {
            canvas.begin_view({eye, middle},
                              {static_cast<int>(column) * side, static_cast<int>(row) * side, side, side});
            draw_moment(canvas, scene, takes[row], times[column], column == 0);
        }
    }
    return canvas.save(path);
}

} // namespace sword::duel

bool sword::play_duel(const common::CharacterRequest& request, const std::string& picture) {
    common::Loaded<common::Character> loaded = request.load();
    if (!loaded.value) {
        throw std::runtime_error(loaded.error);
    }
    const Fighter fighter(std::move(*loaded.value));
    const common::Character& character = fighter.character;
    require(fighter.weapon.error);
    const common::Clip* attack = request.animation.empty() ? pick_clip(character, common::ClipRole::attack)
                                                           : character.find_clip(request.animation);
    if (attack == nullptr) {
        throw std::runtime_error(character.name +
                                 " has no attack clip. Pick one with --animation: " + character.clip_names());
    }
    const common::Clip at_rest{"the rest pose", 1.0f, {}};
    const common::Clip* idle = pick_clip(character, common::ClipRole::idle);
    duel::Scene scene{&fighter, attack, idle != nullptr ? idle : &at_rest};
    scene.arrange();
    std::printf("%s attacks with %s, from %s to %s. Its copy plays %s, with %zu hurtboxes.\n", character.name.c_str(),
                attack->name.c_str(), milliseconds(scene.window.opens).c_str(),
                milliseconds(scene.window.closes).c_str(), scene.idle_clip->name.c_str(),
                fighter.hurtboxes.hurtboxes().size());
    const Takes takes{duel::play(scene, 20.0f), duel::play(scene, 240.0f)};
    const bool agree = report(takes, duel::zone_of);
    if (const std::string error = duel::save_picture(scene, takes, picture); !error.empty()) {
        throw std::runtime_error(error);
    }
    return agree;
}
