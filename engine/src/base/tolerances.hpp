// Every tolerance of the step, with its unit and its reason. docs/solver.md says how they fit.
#pragma once

#include <cstdint>

namespace fulcrum::detail {

// Collision

/// m, paced. Shapes this near get a contact point, so that it is ready before they touch. For small
/// ones it is a share of their reach, though no less than touchDistance.
inline constexpr float marginShare = 0.5F;
inline constexpr double contactMargin = 0.02;
/// m. Shapes this near are said to touch.
inline constexpr double touchDistance = 0.002;
inline constexpr auto touchingGap = static_cast<float>(touchDistance);
/// m. They go on touching until they are this far apart.
inline constexpr float partingGap = 2.5F * touchingGap;
/// m/s. Slower slip is held by static friction.
inline constexpr double stickingSpeed = 0.01;
/// A bounce with more restitution than this is followed to the pairs that it disturbs.
inline constexpr float livelyRestitution = 0.2F;
/// A point bounces in this substep if it would arrive within this many. One that arrived just as
/// the substep ended would otherwise be stopped there.
inline constexpr float arrivalSubsteps = 1.001F;
/// A body is struck against its support if the two normals oppose by more.
inline constexpr double backingCosine = 0.5;
/// Pairs that land at one moment bounce together: at most so many, in at most so many sweeps.
inline constexpr std::size_t mostImpacts = 16;
inline constexpr int impactSweeps = 64;
/// Touching parts keep their points while they move on each other by this share of their thickness
/// for each point, and at most this many metres.
inline constexpr float leewayShare = 0.01F;
inline constexpr float mostLeeway = 0.01F;
/// In an island with more contacts, a body that touches three others has no flight of its own.
inline constexpr std::uint32_t heapContacts = 96;
/// m. Tiles with a gap or a step smaller than this count as one surface.
inline constexpr double seamWidth = 0.001;
/// Sides of one dynamic body make a seam if their normals agree by more. In a body of more parts
/// than this, they are not compared.
inline constexpr double seamCosine = 0.8;
inline constexpr std::size_t manyParts = 64;
/// A part that flies so many times its size in a step is a projectile.
inline constexpr double projectileSizes = 4;
/// A part is buried if it is near more than so many loose ones, and inside so many.
inline constexpr std::size_t crowdSize = 16;
inline constexpr std::size_t buriedContacts = 6;

// Scale

/// m/s^2. Figures marked "paced" grow in proportion to any stronger gravity, so that a world in
/// pixels behaves as one in metres.
inline constexpr double earthGravity = 9.8;

// The soft step

/// Radians that a soft constraint's spring turns in a substep. Eight substeps to a period is as
/// stiff as a stack can be solved, and twice that will do on the ground and in joints.
inline constexpr double contactTurn = 0.785398163397448;
inline constexpr double groundTurn = 2 * contactTurn;
inline constexpr double jointTurn = 2 * contactTurn;
/// Their damping ratios.
inline constexpr double contactDamping = 10;
inline constexpr double jointDamping = 2;
/// m/s, paced. The fastest that one contact pushes out of an overlap.
inline constexpr double mostPushSpeed = 3;
/// m/s, paced. The same for a link in something that does not give way. This bounds the force of a
/// crush, which would otherwise shoot links out.
inline constexpr double mostCrushSpeed = 0.5;
/// 1/s. An overlap that shrinks faster is from a blow, and not from a load.
inline constexpr float risingRate = 2;
/// m/s, paced. The fastest that bodies which were made inside each other come apart.
inline constexpr double mostEmergingSpeed = 2;
/// Of their two thicknesses: how deep they must be made for that.
inline constexpr double coincidentShare = 0.65;
/// s. By then such bodies are ordinary ones, whatever holds them together.
inline constexpr float mostEmergingTime = 5;

// The stiffness of rigid rows, as multiples of the mass or inertia of all that is solved with them.
// A sudden load leaves a row a rate of about the reciprocal share, for one substep.

inline constexpr double jointStiffness = 1000;
/// Of limits and ropes. Newton's method settles sooner where rows that come and go are softer.
inline constexpr double stopStiffness = 100;
inline constexpr double contactStiffness = 4;
/// Of a contact, in masses of its own pair, if that is more.
inline constexpr double leastContactStiffness = 50;
/// Of a row, times its own mobility. Beyond this a double cannot hold both it and the body's mass.
inline constexpr double mostStiffness = 1e12;
/// m/s or rad/s. A motor goes from no effort to all of it within this lag.
inline constexpr double motorLag = 0.01;
/// Of its speed: a motor that turns more slowly has stalled, and may sleep.
inline constexpr double stalledSpeedShare = 1e-3;
/// A joint carries this share of its impulse on. The rest lets redundant joints unwind a stress
/// that they have built up against each other.
inline constexpr double carriedShare = 0.99;
/// m/s, paced. A contact carries on at most the impulse that would add this, and its own speed, to
/// its whole island. Beyond that it yields, so that a crushed body has somewhere to go.
inline constexpr double yieldSpeed = 4;
/// m/s, paced. The same for a motor with no bound, which has no answer in physics at a stop.
inline constexpr double stallSpeed = 50;

// Solving

/// Newton's passes in a solve are this over the number of bounded rows, within the next two. A
/// large system seldom converges within one substep, and goes on in the next.
inline constexpr std::size_t rowPasses = 96;
inline constexpr std::size_t leastPasses = 2;
inline constexpr std::size_t mostPasses = 12;
/// m/s or rad/s. Newton's method has converged when no row is wrong by more.
inline constexpr double convergedSpeed = 1e-4;
/// m/s or rad/s. A row that is this near to acting is first taken to act.
inline constexpr double restingSpeed = 1e-4;
/// Of its bound: so has one at a bound that has since moved by no more.
inline constexpr double boundTolerance = 1e-3;
/// Of twice the kinetic energy: the work that rows may do by pulling in an unfinished solve. They
/// are let go at most so many times.
inline constexpr double pullShare = 1e-3;
inline constexpr int releasePasses = 2;
/// Of a row's own mass. One that grips less is left out of the factor.
inline constexpr double leastGrip = 1e-3;
/// A link whose added inertia falls short this many times over has its substep solved again, at
/// most so many times.
inline constexpr double jerkFactor = 2;
inline constexpr int jerkPasses = 2;
/// Of (radians in a substep)^2: a link that vibrates faster under tension gets added inertia.
inline constexpr double followableVibration = 0.15;
/// The share of the way that a link's slow spin goes toward its spin in a substep.
inline constexpr double slowShare = 0.1;
/// rad. A substep's curve is foreseen for no more of a turn.
inline constexpr double mostCurveTurn = 0.5;
/// Of a mechanism's kinetic energy: what its rigid rows may have added before they go straight.
inline constexpr double surplusShare = 0.005;
/// Of a joint's bound. One that carries less waits a substep for the worst to break.
inline constexpr double grossOverload = 4.0 / 3;

// Substeps of an assembly's own

/// Joints and contacts of one that may have them.
inline constexpr std::size_t mostRefined = 8;
/// rad. Its substep is halved, at most so many times, until no arm turns further in one.
inline constexpr double mostSubstepTurn = 0.03;
inline constexpr std::uint8_t mostHalvings = 6;
/// s. Its fastest turn fades over this time.
inline constexpr double turnMemory = 5;
/// A block whose centre stands so many half-widths high keeps most of its swing as it changes feet.
inline constexpr double slenderness = 2;
/// The least substeps for one of such a block, and of a body that meets several kinks in a step.
inline constexpr double joltedSubsteps = 6;

// Position projection. Lengths shrink with a mechanism whose radius is under a metre.

/// m. That of a mere point.
inline constexpr double leastRadius = 1e-3;
/// m. Smaller errors in joints are left.
inline constexpr double mendedError = 1e-6;
/// m. Larger ones get a factor of their own and, if that gains nothing, are called a conflict.
inline constexpr double noticeableError = 1e-4;
/// Of the radius. Larger errors are beyond the substep's own factor.
inline constexpr double grossError = 0.01;
/// In a substep: with its own factor, and with new ones.
inline constexpr int mendingPasses = 2;
inline constexpr int assemblyPasses = 3;
/// A pass that leaves more than this share of the squared error has gained nothing.
inline constexpr double stalledShare = 0.98;
/// No body is moved further by one mending than this many times all the errors together. A taut
/// chain could otherwise leap to mend a hair.
inline constexpr double mostMendingLeverage = 2;
/// rad. Nor is any turned further.
inline constexpr double mostMendingTurn = 0.2;

// Choosing rigid contacts

/// m, paced. A soft contact has sunk when it is this deep, or this share of a body's thickness.
inline constexpr double mostSinking = 0.0025;
inline constexpr double sinkingShare = 0.1;
/// m. An edge has no thickness, and has this.
inline constexpr double leastSinking = 5e-5;
/// Links of mechanisms may sink this many times as far into each other and into the ground.
inline constexpr double linkSinking = 6;
/// In an island with more joints, all soft, the limits and brakes of hinges are merely swept.
inline constexpr std::uint32_t tangleJoints = 32;
/// s. Contacts turn rigid when one has been sunk for so long, and stay so until none would have
/// sunk for so long.
inline constexpr float sinkingPatience = 0.04F;
inline constexpr float rigidTime = 0.5F;
/// Block products in a factor, for each body: of a mechanism, of one under JointSolver::Direct, and
/// of an island with its contacts. A chain takes 1, and a cloth of 30 by 30 about 100.
inline constexpr std::uint32_t mechanismBudget = 200;
inline constexpr std::uint32_t directBudget = 20'000;
inline constexpr std::uint32_t islandBudget = 80;
/// An island with more closed loops is not worth ordering to find its cost.
inline constexpr std::uint32_t mostLoops = 400;
/// Joints and contacts of an island that may get rigid contacts before any has sunk, and contacts
/// of one that gets them for being delicate, and has their points found in every substep.
inline constexpr std::uint32_t smallIsland = 96;
inline constexpr std::uint32_t fewContacts = 16;
/// A rigid contact is wedged when it stays twice as deep as a sunk one for this many seconds,
/// without losing a fifth of its depth.
inline constexpr float wedgeTime = 0.25F;
/// s. Links of one mechanism that are wedged for so long have their overlap excused.
inline constexpr float excuseTime = 1.5F;
/// By then, a wedge that has grown so many times deeper between masses of this ratio is a load.
inline constexpr float crushedDepths = 3;
inline constexpr double crushingRatio = 16;
/// Of the depth of a sunk contact: a rigid one is left this deep, so that it does not flicker.
inline constexpr double slopShare = 0.04;
/// 1/s, and m/s paced: how fast a rigid contact pushes out.
inline constexpr double overlapPushRate = 15;
inline constexpr double mostRigidPush = 0.5;

// Assembly

/// m or rad. A mechanism is closed once no stiff row is further out.
inline constexpr double assemblyError = 1e-9;
/// rad. No Newton step turns a body further, so that a linkage does not flip to its other branch.
inline constexpr double assemblyTurn = 0.15;
inline constexpr int assemblySteps = 60;

// Sleep

/// s, less a margin for rounding. A body must have been at rest for so long.
inline constexpr float timeToSleep = 0.5F - 1e-4F;
/// Of what sleepSpeed would cover in that time: a body that goes no further is still. In an island
/// with more than a few contacts it need only be slowing, since their give lets a stack sway.
inline constexpr double restingShare = 0.02;
inline constexpr std::uint32_t plainContacts = 4;
/// Of that distance. With few contacts, even a body that has gone so far must be slowing. It must
/// have lost this share of its mean speed.
inline constexpr double creepingShare = 0.01;
/// rad/s. Motion that changes faster is trembling, and does not count.
inline constexpr double tremblingRate = 40;

} // namespace fulcrum::detail
