#include "rope/rope_scenarios.hpp"
#include "support/proofs.hpp"

TEST_CASE("the tether keeps every mechanic's promises") { support::prove<scenarios::TetherScenario>(8000); }
TEST_CASE("the zip line keeps every mechanic's promises") { support::prove<scenarios::ZipLineScenario>(); }
TEST_CASE("the drawn rope keeps every mechanic's promises") { support::prove<scenarios::SlackRopeScenario>(8000); }
