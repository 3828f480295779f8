// Stands in for the figure on real levels when its referee cannot be built.
#include "figure.hpp"

int main(int argc, char** argv) {
    return figures::report(argc, argv,
                           {{"rope.slack_crossings", [] { return figures::skipped("Eigen was not found"); }}});
}
