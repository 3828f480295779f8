// Stands in for the level figures where Eigen, which their referee uses, is not installed.
#include "figure.hpp"

int main(int argc, char** argv) {
    const auto skip = [] { return figures::skipped("Eigen was not found"); };
    return figures::report(argc, argv,
                           {{"grapple.level_crossings", skip},
                            {"grapple.level_bends_in_air", skip},
                            {"grapple.level_overrun", skip},
                            {"grapple.level_hitch_overrun", skip}});
}
