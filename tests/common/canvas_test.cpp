#include "generated_clip.hpp"
#include "support/test.hpp"

#include "common/canvas.hpp"

#include <limits>

namespace canvas_test {

using common::Canvas;
using common::Colour;

constexpr Colour red{255, 0, 0};
constexpr Colour green{0, 255, 0};

/// With a right angle of view, a point at depth d is 20 x / d pixels right of the middle.
const common::View ahead{{0.0f, 0.0f, 0.0f}, {0.0f, 0.0f, -4.0f}, 90.0f};

bool is_red(Colour colour) { return colour.red > 80 && colour.green < 30; }
bool is_green(Colour colour) { return colour.green > 80 && colour.red < 30; }

TEST_CASE("a canvas shows the nearer face in either order, where perspective puts it") {
    for (const bool near_first : {true, false}) {
        Canvas canvas(40, 40);
        canvas.begin_view(ahead);
        for (const bool is_near : {near_first, !near_first}) {
            const float z = is_near ? -2.0f : -4.0f;
            canvas.box({{0.5f, 0.5f, z}}, {is_near ? 0.5f : 2.5f, 0.5f, 0.0f}, is_near ? red : green);
        }
        canvas.line({0.25f, -9.0f, -3.0f}, {0.25f, 9.0f, -3.0f}, {255, 255, 255});
        canvas.triangle({std::numeric_limits<float>::infinity(), 0.0f, 0.0f}, {}, {}, red);
        const common::Image& image = canvas.image();
        CHECK(is_red(image.at(21, 18)));
        CHECK(is_red(image.at(29, 10)));
        CHECK_FALSE(is_red(image.at(30, 9)));
        CHECK(is_green(image.at(34, 18)));
        CHECK(image.at(21, 30).blue > 200);
    }
}

TEST_CASE("a floor that passes behind the eye fills the view below the horizon, and takes a shadow") {
    const auto floor_under = [](float ball_radius) {
        Canvas canvas(40, 40);
        canvas.begin_view(ahead);
        canvas.triangle({-90.0f, -2.0f, 90.0f}, {90.0f, -2.0f, 90.0f}, {0.0f, -2.0f, -900.0f}, green);
        canvas.capsule({{-1.5f, 1.0f, -3.0f}, {-1.5f, 1.0f, -3.0f}, ball_radius}, red);
        return canvas.image();
    };
    const common::Image lit = floor_under(0.0f);
    CHECK(is_green(lit.at(0, 39)));
    CHECK_FALSE(is_green(lit.at(20, 19)));
    CHECK(floor_under(1.0f).at(20, 29).green < lit.at(20, 29).green - 50);
}

TEST_CASE("a picture is read back from its PNG file" * doctest::skip(!common::can_save_images())) {
    const common_test::TemporaryFolder folder;
    Canvas canvas(30, 20);
    canvas.begin_view(ahead);
    canvas.box({{-2.0f, 0.0f, -2.0f}}, {2.0f, 9.0f, 0.0f}, red);
    REQUIRE(canvas.save(folder.path("new/a.png")) == "");
    const common::Image image = common::load_image(folder.path("new/a.png"));
    REQUIRE(image.pixels.size() == 600);
    CHECK(is_red(image.at(14, 19)));
    CHECK_FALSE(is_red(image.at(15, 0)));
    CHECK(doctest::String(canvas.save(folder.path("new")).c_str()) == doctest::Contains("cannot write"));
}

} // namespace canvas_test
