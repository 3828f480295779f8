// Stands in for the figures on real levels when their referee cannot be built.
#include "figure.hpp"

int main(int argc, char** argv) {
    const auto absent = [] { return figures::skipped("Eigen was not found"); };
    return figures::report(argc, argv, {{"rope.slack_crossings", absent}, {"rope.slack_pops", absent}});
}
