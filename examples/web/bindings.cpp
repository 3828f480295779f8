// The playground as the web page sees it. page/types.d.ts describes each call.
#include "playground/desk.hpp"
#include "vr_body/routine.hpp"
#include "web/fields.hpp"

#include <emscripten/bind.h>
#include <emscripten/html5_webgl.h>

#include <memory>
#include <optional>
#include <string>

namespace web {
namespace bindings {

using emscripten::val;
using playground::Desk;

/// Makes a JavaScript array from a list and a function that describes one item.
template <class List, class Describe> val array_of(const List& list, Describe describe) {
    val array = val::array();
    for (const auto& item : list) {
        array.call<void>("push", describe(item));
    }
    return array;
}

val texts(std::initializer_list<std::pair<const char*, const char*>> members) {
    val object = val::object();
    for (const auto& [name, text] : members) {
        object.set(name, std::string(text != nullptr ? text : ""));
    }
    return object;
}

class Playground {
public:
    Playground() { rebuild(); }

    bool open(const std::string& canvas, bool high_quality) {
        EmscriptenWebGLContextAttributes attributes;
        emscripten_webgl_init_context_attributes(&attributes);
        attributes.majorVersion = 2;
        attributes.alpha = false;
        attributes.antialias = high_quality;
        const auto context = emscripten_webgl_create_context(canvas.c_str(), &attributes);
        if (context == 0 || emscripten_webgl_make_context_current(context) != EMSCRIPTEN_RESULT_SUCCESS) {
            return false;
        }
        renderer_.emplace(high_quality ? playground::Quality::high : playground::Quality::low);
        return true;
    }

    val frame(const val& given, int width, int height) {
        const auto held = emscripten::vecFromJSArray<std::string>(given["held"]);
        desk_->control({emscripten::vecFromJSArray<std::string>(given["pressed"]),
                        {held.begin(), held.end()},
                        {given["right"].as<float>(), given["down"].as<float>()},
                        given["wheel"].as<float>(),
                        given["seconds"].as<float>(),
                        given["captured"].as<bool>()});
        if (renderer_) {
            desk_->draw(*renderer_, glm::max(glm::ivec2(width, height), 1));
        }
        const playground::Reticle& reticle = desk_->reticle();
        val shown = texts({{"refusal", desk_->session.refusal().c_str()}});
        shown.set("scene", desk_->session.now().scene);
        shown.set("panels", desk_->interface_shown);
        shown.set("debug", desk_->debug_drawing);
        shown.set("autopilot", desk_->session.now().autopilot.has_value());
        shown.set("reticle", reticle.shown);
        if (reticle.mark) {
            shown.set("mark", val::array(std::vector<float>{reticle.mark->x, reticle.mark->y}));
        }
        shown.set("readings", array_of(desk_->readings(), [](const playground::Reading& reading) {
                      val entry = texts({{"name", reading.name}, {"label", reading.label}, {"unit", reading.unit}});
                      entry.set("value", reading.value);
                      return entry;
                  }));
        return shown;
    }

    [[nodiscard]] val scenes() const {
        return array_of(desk_->session.scenes(), [](const playground::Scene& scene) {
            return texts(
                {{"name", scene.name}, {"title", scene.title}, {"advice", scene.advice}, {"tab", scene.first_tab}});
        });
    }

    [[nodiscard]] val tabs() const {
        return array_of(desk_->tabs(), [](const playground::Tab& tab) {
            val entry = texts({{"name", tab.name}});
            entry.set("presets", array_of(tab.presets, [](const auto& preset) { return std::string(preset.name); }));
            entry.set("code", tab.code ? tab.code() : std::string());
            entry.set("fields", fields_of(tab));
            return entry;
        });
    }

    void set(std::size_t tab, const std::string& path, const val& value) {
        report(set_field(desk_->tabs().at(tab), path, value));
    }

    void choose(std::size_t tab, std::size_t preset) { report(desk_->tabs().at(tab).presets.at(preset).choose()); }

    void set_rate(int rate) { desk_->session.clock.rate = whipcord::clamped(rate, 20, 240); }

    [[nodiscard]] std::string description() const { return content_.moves.description(); }

    /// These two return why the file was refused, or nothing. After a refusal the game goes on as it was.
    std::string load_character(const std::string& path) {
        common::Loaded<tour::Moves> moves = tour::load_moves({path, {}});
        if (moves.value) {
            content_.moves = std::move(*moves.value);
            rebuild();
        }
        return moves.error;
    }

    std::string load_level(const std::string& path, float scale, bool z_is_up) {
        common::Loaded<common::Level> level =
            common::load_level(path, {scale, z_is_up ? common::UpAxis::z : common::UpAxis::y});
        if (level.value) {
            content_.level = std::move(level.value);
            rebuild();
        }
        return level.error;
    }

    void leave_level() {
        content_.level.reset();
        rebuild();
    }

private:
    void report(const whipcord::Error& error) {
        desk_->session.forget_refusal();
        desk_->session.note(error);
    }

    /// The clock and, where it still exists, the scene carry over.
    void rebuild() {
        auto next = std::make_unique<Desk>(hosts::make_engine("builtin"), content_);
        if (desk_) {
            next->session.clock = desk_->session.clock;
            next->show(whipcord::minimum(desk_->session.now().scene, next->session.scenes().size() - 1));
        }
        desk_ = std::move(next);
    }

    playground::Content content_{tour::scripted_moves(), scripted_routine()};
    std::unique_ptr<Desk> desk_;
    std::optional<playground::Renderer> renderer_;
};

val keys() {
    return array_of(playground::bindings, [](const playground::Binding& binding) {
        return texts({{"keys", binding.keys}, {"action", binding.action}});
    });
}

} // namespace bindings
} // namespace web

EMSCRIPTEN_BINDINGS(playground) {
    using web::bindings::Playground;
    emscripten::constant("maxMegabytes", static_cast<int>(common::max_file_megabytes));
    emscripten::function("keys", &web::bindings::keys);
    emscripten::class_<Playground>("Playground")
        .constructor<>()
        .function("open", &Playground::open)
        .function("frame", &Playground::frame)
        .function("scenes", &Playground::scenes)
        .function("tabs", &Playground::tabs)
        .function("set", &Playground::set)
        .function("choose", &Playground::choose)
        .function("setRate", &Playground::set_rate)
        .function("description", &Playground::description)
        .function("loadCharacter", &Playground::load_character)
        .function("loadLevel", &Playground::load_level)
        .function("leaveLevel", &Playground::leave_level);
}
