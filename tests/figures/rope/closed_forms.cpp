// The tether, the zip line and the drawn rope against closed forms.
#include "figure.hpp"
#include "rope/scenes.hpp"

#include <initializer_list>

namespace rope_figures {

using namespace rope_scenes;

template <class Measure> double worst_at(std::initializer_list<int> rates, Measure measure) {
    float worst = 0.0f;
    for (const int rate : rates) {
        worst = maximum(worst, measure(rate));
    }
    return static_cast<double>(worst);
}

/// The figure is Jolt's, and Bullet's is printed beside it.
template <class Measure> figures::Result in_engines(Measure measure) {
    if (!hosts::make_engine("jolt")) {
        return figures::skipped("Jolt was not found");
    }
    const auto in = [&](const char* name) {
        return worst_at({30, 60, 120, 240}, [&](int rate) { return measure(*hosts::make_engine(name), rate); });
    };
    return figures::measured(in("jolt"),
                             hosts::make_engine("bullet") ? figures::format("in Bullet %.2g", in("bullet")) : "");
}

figures::Result atwood() { return in_engines(atwood_error); }

figures::Result chain() {
    return in_engines([](hosts::Engine& engine, int rate) { return chain_stretch(engine, steady(rate)); });
}

figures::Result zip() {
    const auto with = [](float stiffness) {
        ZipLineSettings settings = ideal_zip_line();
        settings.stiffness = stiffness;
        return worst_at({20, 30, 60, 120, 240}, [&](int rate) { return zip_line_error(steady(rate), settings); });
    };
    return figures::measured(with(ideal_zip_line().stiffness),
                             figures::format("a line of the default stiffness stretches, and differs by %.2g",
                                             with(ZipLineSettings().stiffness)));
}

figures::Result slack() {
    const double sag = worst_at({30, 60, 144}, sag_error);
    const double period = worst_at({30, 60, 144}, period_error);
    return figures::measured(maximum(sag, period), figures::format("sag %.2g, period %.2g", sag, period));
}

} // namespace rope_figures

int main(int argc, char** argv) {
    return figures::report(argc, argv,
                           {{"rope.atwood_error", rope_figures::atwood},
                            {"rope.chain_stretch", rope_figures::chain},
                            {"rope.zip_line_error", rope_figures::zip},
                            {"rope.slack_error", rope_figures::slack}});
}
