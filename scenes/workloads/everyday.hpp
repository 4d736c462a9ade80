// What games are made of, drawn as carelessly as games draw it. Each throw of the dice gives a
// slightly different scene. The tests hold them to bounds, and bench_peers times them.
#pragma once

#include "pieces.hpp"

namespace fulcrum::workloads {

/// The default world, with a floor 400 m wide at y = 0.
Workload bareFloor();

Workload fewDolls(Dice dice);
Workload dollHeap(Dice dice);
/// Each doll's own limbs collide, and start inside one another.
Workload tangledDolls(Dice dice);
/// A kinematic press comes down to 12 cm from the floor, and lifts.
Workload pressedDolls(Dice dice);
/// 60 links, standing on end.
Workload droppedChain(Dice dice);
/// The same with 300.
Workload longChain(Dice dice);
/// Hinges with stops and friction, dropped in a pit.
Workload foldingRules(Dice dice);
/// A hanging sheet of rods, and a ball thrown at it.
Workload cloth(Dice dice);
/// The same sheet, of ropes.
Workload ropeNet(Dice dice);
/// A tracked vehicle, with 3 cm between its wheels and its track.
Workload slackTrack(Dice dice);
/// The same, with wheels 1.5 cm too large.
Workload tightTrack(Dice dice);
/// A doll welded to a bike, with its legs inside the frame.
Workload overlappingRider(Dice dice);

} // namespace fulcrum::workloads
