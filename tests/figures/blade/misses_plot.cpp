// Misses against frame rate, over whole swings of 0.2 s: from the clips where there are some, else the scripted cut.
#include "clip_swings.hpp"
#include "common/clip.hpp"
#include "common/scripted.hpp"

#include <cstdio>

int main() {
    using namespace blade_figures;
    const common::ClipSet set = common::load_clips_from_environment();
    const bool captured = !set.clips.empty();
    const ClipCases cases(captured ? set.clips : std::vector{common::sword_swing()}, 0.2, captured ? 150 : 5000);

    std::puts("$misses << end");
    for (const int hz : {10, 15, 20, 30, 45, 60, 90, 120, 240}) {
        std::printf("%d", hz);
        const int frames = hz / 5;
        for (const Score& score :
             {cases.score_casts(frames, 0.0), cases.score_blade(frames, Given::base_and_tip),
              cases.score_blade(frames, Given::base_and_tip_smoothed), cases.score_blade(frames, Given::two_poses),
              cases.score_blade(frames, Given::two_poses_smoothed), cases.score_blade(frames, Given::poses_inside)}) {
            std::printf(" %.3f", 100.0 * static_cast<double>(score.missed) / static_cast<double>(score.hits));
        }
        std::puts("");
    }
    std::printf("end\nset title '%s at 3 times speed'\n",
                captured ? "The fastest fifth of each motion-capture clip" : "The scripted sword cut");
    std::puts(R"(set xlabel 'Frames a second'
set ylabel 'Hits missed (%)'
set logscale x
set xrange [9.5:250]
set yrange [-1:*]
set xtics (10, 15, 20, 30, 60, 120, 240) nomirror
set ytics nomirror
set border 3
set grid ytics lc rgb '#dddddd' lt 1
set style data linespoints
plot $misses using 1:2 title 'Five rays' lc rgb '#d1495b' lw 2 pt 7 ps 0.6, \
    '' using 1:3 title 'Blade, base and tip only' lc rgb '#999999' lw 1.5 pt 7 ps 0.4, \
    '' using 1:4 title 'Blade, base and tip with Catmull-Rom' lc rgb '#edae49' lw 1.5 pt 7 ps 0.4, \
    '' using 1:5 title 'Blade, one pose a tick' lc rgb '#2e86de' lw 2 pt 7 ps 0.6, \
    '' using 1:6 title 'Blade, one pose a tick with a screw spline' lc rgb '#7b4fa3' lw 2 pt 7 ps 0.6, \
    '' using 1:7 title 'Blade with a sampler' lc rgb '#1b998b' lw 2 pt 7 ps 0.6)");
}
