#include "bob.hpp"

FULCRUM_SCENE(fulcrum::testing::BobScene<2>)
