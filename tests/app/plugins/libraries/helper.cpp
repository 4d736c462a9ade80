// Leaves a mark in the working folder as soon as it is loaded.
#include <fstream>

namespace {

[[gnu::constructor]] void leaveMark() { std::ofstream("ran") << "ran"; }

} // namespace

double helperMass() { return 7; }
