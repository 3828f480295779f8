#include "generated_clip.hpp"
#include "support/test.hpp"

#include "common/character.hpp"
#include "common/frame_times.hpp"

#include <algorithm>

namespace level_test {

using common::Level;
using doctest::Contains;
using support::about;

const doctest::skip needs_assimp(!common::can_load_models());
const std::string square = "mtllib missing.mtl\nv 0 0 5\nv 2 0 5\nv 2 3 5\nv 0 3 5\nf 1 2 3 4\nf 1 1 2\n";

common::Loaded<Level> load_text(const std::string& text, const common::LevelOptions& options = {}) {
    const support::NoTraps no_traps; // Assimp raises them.
    const common_test::TemporaryFolder folder;
    return common::load_level(folder.write("level.obj", text), options);
}

doctest::String error_for(const std::string& text) { return load_text(text).error.c_str(); }

TEST_CASE("a level is scaled and turned to Y up, and its triangles keep their front and share vertices" *
          needs_assimp) {
    for (const std::string mark : {"", "\xEF\xBB\xBF"}) {
        const Level level = load_text(mark + square, {0.5f, common::UpAxis::z}).value.value_or(Level{});
        REQUIRE(level.triangles.size() == 2);
        CHECK(level.vertices.size() == 4);
        CHECK(level.low == about(glm::vec3(0.0f, 2.5f, -1.5f), 1e-6f));
        CHECK(level.high == about(glm::vec3(1.0f, 2.5f, 0.0f), 1e-6f));
        for (const auto& [a, b, c] : level.triangles) {
            const std::vector<glm::vec3>& at = level.vertices;
            CHECK(whipcord::cross(at[b] - at[a], at[c] - at[a]).y == about(1.5f, 1e-5f));
        }
    }
}

TEST_CASE("a level that cannot be used gets a message that names the cause" * needs_assimp) {
    CHECK(error_for("") == Contains("level.obj: the file is empty"));
    CHECK(error_for("v 0 0 0\nv 1 0") == Contains("no faces"));
    CHECK(error_for("v 0 0 0\nf 1 2 3\n") == Contains("damaged"));
    CHECK(error_for("v 0 0 0\nv 1 0 0\nf 1 2 2\n") == Contains("no triangles"));
    CHECK(error_for("v 0 0 0\nv 1 0 0\nv 0 1e20 0\nf 1 2 3\n") == Contains("far too large"));
    std::string huge = square;
    for (std::size_t face = 1; face < common::max_triangles; ++face) {
        huge += "f 1 2 3\n";
    }
    CHECK(error_for(huge) == Contains("1000001 faces, and the limit is 1000000"));
}

TEST_CASE("uneven frames cover 5 to 50 ms, with a hitch in about one of a hundred") {
    common::FrameTimes times = common::FrameTimes::uneven(1);
    std::vector<float> lengths(5000);
    std::generate(lengths.begin(), lengths.end(), [&] { return times.next(); });
    std::sort(lengths.begin(), lengths.end());
    const auto hitches = std::count(lengths.begin(), lengths.end(), common::FrameTimes::hitch);
    CHECK(static_cast<float>(hitches) == about(50.0f, 20.0f));
    CHECK(lengths.front() == about(0.005f, 1e-4f));
    CHECK(*(lengths.end() - hitches - 1) == about(0.05f, 1e-4f));
}

} // namespace level_test
