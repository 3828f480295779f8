// Tethers on the rigid bodies of each engine. A winch lifts a crate over a beam, and a second crate hangs from the
// first. The lower rope is then cut. `crane FILE.png` also draws three moments of it, in a row for each engine.
#include "common/canvas.hpp"
#include "hosts/ropes.hpp"

#include <whipcord/grapple/slack_rope.hpp>
#include <whipcord/grapple/tether.hpp>
#include <whipcord/grapple/tube.hpp>

#include <array>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace crane {

constexpr float dt = 1.0f / 60.0f;
constexpr int view_size = 420;

struct Box {
    whipcord::BodyId body;
    glm::vec3 half;
};

void draw_tube(common::Canvas& canvas, whipcord::Span<const glm::vec3> points) {
    const whipcord::TubeSettings look{{}, 0.03f};
    const whipcord::TubeSize size = whipcord::tube_size(whipcord::max_slack_points, look.sides);
    std::vector<glm::vec3> at(size.vertices);
    std::vector<glm::vec3> normals(size.vertices);
    std::vector<std::uint32_t> indices(size.indices);
    const whipcord::WrittenTube tube = write_tube(
        points, look,
        {{&at[0].x, at.size(), sizeof at[0]}, {&normals[0].x, normals.size(), sizeof normals[0]}, {}, indices});
    for (std::size_t i = 0; i < tube.size.indices; i += 3) {
        const std::array corner{indices[i], indices[i + 1], indices[i + 2]};
        canvas.face({{at[corner[0]], at[corner[1]], at[corner[2]]},
                     {normals[corner[0]], normals[corner[1]], normals[corner[2]]},
                     {230, 140, 40},
                     true});
    }
}

class Crane {
public:
    explicit Crane(std::string_view engine) : engine_(hosts::make_engine(engine)) {
        add({0.0f, -0.5f, 0.0f}, {12.0f, 0.5f, 12.0f}, hosts::Motion::fixed);
        add({0.0f, 7.0f, 0.0f}, {0.2f, 0.2f, 2.0f}, hosts::Motion::fixed);
        upper_ = add({1.0f, 0.4f, 0.0f}, glm::vec3(0.4f), hosts::Motion::dynamic);
        lower_ = add({2.8f, 0.4f, 0.5f}, glm::vec3(0.4f), hosts::Motion::dynamic);
    }

    whipcord::Error rig() {
        whipcord::TetherSettings settings;
        settings.wraps = true;
        settings.winch_speed = 1.0f;
        const std::array<glm::vec3, 2> via{{{-0.5f, 7.5f, 0.0f}, {0.5f, 7.5f, 0.0f}}};
        const whipcord::RopeTie winch{{-4.0f, 0.1f, 0.0f}};
        whipcord::Error error = tethers_[0].configure(settings);
        error = error ? error : tethers_[0].attach(engine_->query(), {winch, {{1.0f, 0.8f, 0.0f}, upper_}, {}, via});
        return error ? error
                     : tethers_[1].attach(engine_->query(),
                                          {{{1.4f, 0.2f, 0.0f}, upper_}, {{2.8f, 0.8f, 0.5f}, lower_}, 2.6f});
    }

    whipcord::Error tick(float reel) {
        const std::array<whipcord::TetherInput, 2> inputs{{{reel}, {}}};
        std::array<whipcord::TetherOutput, 2> outputs{};
        whipcord::Error error = step_tethers(engine_->query(), tethers_, inputs, dt, outputs);
        for (const whipcord::TetherOutput& out : outputs) {
            hosts::apply(*engine_, out.pushes);
        }
        engine_->step(dt);

        for (std::size_t i = 0; i < tethers_.size() && !error; ++i) {
            const whipcord::TautRope path = tethers_[i].tied() ? taut_rope(tethers_[i]) : ends_of(tethers_[i]);
            error = drawn_[i].step(engine_->query(), {path}, dt).error;
        }
        return error;
    }

    whipcord::Error cut() {
        tethers_[1].cut();
        return drawn_[1].cut(
            whipcord::mix(tethers_[1].state().first.position, tethers_[1].state().second.position, 0.4f));
    }

    [[nodiscard]] double lower_height() const { return static_cast<double>(engine_->pose(lower_).position.y); }

    void draw(common::Canvas& canvas, const common::Area& area) const {
        canvas.begin_view({{3.0f, 5.0f, 14.0f}, {0.0f, 3.4f, 0.0f}}, area);
        for (const Box& box : boxes_) {
            canvas.box(engine_->pose(box.body), box.half, {150, 160, 180});
        }
        for (const whipcord::SlackRope& rope : drawn_) {
            draw_tube(canvas, rope.points());
            draw_tube(canvas, rope.points_beyond_cut());
        }
    }

private:
    whipcord::BodyId add(const glm::vec3& centre, const glm::vec3& half, hosts::Motion motion) {
        boxes_.push_back({engine_->add({{{whipcord::Shape::box(half)}}, {centre}, motion, 60.0f}), half});
        return boxes_.back().body;
    }

    /// The pieces of a cut rope stay on the bodies that it was tied to.
    [[nodiscard]] whipcord::TautRope ends_of(const whipcord::Tether& tether) const {
        whipcord::TautRope ends;
        for (const whipcord::RopeTie& tie : {tether.state().first.tie, tether.state().second.tie}) {
            const whipcord::BodyState body = engine_->query().body(tie.body, tie.part).value_or(whipcord::BodyState{});
            ends.points.push_back(to_world(body.pose, tie.point));
        }
        return ends;
    }

    std::unique_ptr<hosts::Engine> engine_;
    std::vector<Box> boxes_;
    whipcord::BodyId upper_{};
    whipcord::BodyId lower_{};
    std::array<whipcord::Tether, 2> tethers_{};
    std::array<whipcord::SlackRope, 2> drawn_{};
};

whipcord::Error play(const std::string& engine, common::Canvas* canvas, int row) {
    Crane crane(engine);
    whipcord::Error error = crane.rig();
    int column = 0;
    for (int tick = 1; tick <= 540 && !error; ++tick) {
        error = crane.tick(tick > 60 && tick < 360 ? 1.0f : 0.0f);
        if (tick == 60 || tick == 400 || tick == 540) {
            std::printf("%s: the lower crate is at %.1f m\n", engine.c_str(), crane.lower_height());
            if (canvas != nullptr) {
                crane.draw(*canvas, {column++ * view_size, row * view_size, view_size, view_size});
            }
        }
        error = error || tick != 400 ? error : crane.cut();
    }
    return error;
}

} // namespace crane

int main(int argc, char** argv) {
    const std::vector<std::string_view> engines = hosts::engine_names();
    common::Canvas canvas(3 * crane::view_size, static_cast<int>(engines.size()) * crane::view_size);
    int row = 0;
    for (const std::string_view engine : engines) {
        if (const whipcord::Error error = crane::play(std::string(engine), argc > 1 ? &canvas : nullptr, row++)) {
            std::puts(error.message().c_str());
            return 1;
        }
    }
    const std::string failure = argc > 1 ? canvas.save(argv[1]) : "";
    std::fputs(failure.c_str(), stderr);
    return failure.empty() ? 0 : 1;
}
