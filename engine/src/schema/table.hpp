// What the tables and their users inside the engine share.
#pragma once

#include <fulcrum/schema.hpp>
#include <fulcrum/text.hpp>

namespace fulcrum::tables {

using namespace schema;

// The names of each enum's values, in order.
const std::vector<std::string>& bodyTypeNames();
const std::vector<std::string>& solverNames();
const std::vector<std::string>& mixingNames();

/// Another kind of geometry, of about the same size.
Geometry convertedGeometry(const Geometry& geometry, std::size_t index);

bool inRange(double number, const Range& range);
/// "above 0", "from 0 to 1", or nothing if any finite number will do.
std::string rangeText(const Range& range);

std::string_view unitOf(Dimension dimension);

// Each multiplies the fields for a change of world scale, with f = old S over new S. A gear's ratio
// and a custom joint's values have no fixed dimension, and are left to their kinds.
void rescale(BodyDef& def, double f);
void rescale(JointDef& def, double f);

} // namespace fulcrum::tables
