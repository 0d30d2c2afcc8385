// Package stage holds the stages of the 3D pipeline. Each stage is a type that owns one part of a
// world's scratch, and is handed the state and the few other stages that it needs. Package sim
// builds them and runs them in order; no stage knows of it.
//
// A stage reads the stages that it was handed, and asks them for changes through their methods. A
// pass also clears the marks that a cache has left for it, and keeps the trees of [BroadPhase] fitted.
// A stage is handed only stages that are listed before it:
//
//   - The caches mirror the state's tables: [ShapeCache], [BodyCache], [Coloring], [JointSet],
//     [ContactSet], [VehicleSet] and [BroadPhase].
//   - The services act for calls, steps and restores: [Queries], [Events], [Islands], [Touches],
//     [Forces] and [Rebuilder].
//   - The passes each do one part of a step: [PairFinder], [NarrowPhase], [Buoyancy], [Wind], [Vehicles], [Dynamics],
//     [SoftBodies], [Continuous], [Finalizer] and [Sensors].
//
// Scratch remembers nothing that the state does not. It is kept up to date as the state changes,
// and rebuilt by a restore. The order of its lists and trees depends on history, so whatever
// reaches the state is done in slot order.
//
// Bodies, shapes, contacts and joints are named by their slots in the state's tables.
package stage
