// Package dim2 is the equations of the 2D engine's kernels. Their fields are those of package
// lanes, and what is generated from them is in dim2/kernel.
package dim2

import (
	"reflect"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Set is every kernel of the 2D engine.
var Set = lang.Set{
	Dir: "dim2/kernel",
	Env: reflect.TypeFor[lanes.Env](),
	Kernels: append([]lang.Kernel{
		lang.Batch("PrepareBodies", "BodyBatches", "Body", prepareBodies),
		lang.Batch("IntegrateVelocities", "BodyBatches", "Body", integrateVelocities),
		lang.Batch("IntegratePositions", "BodyBatches", "Body", integratePositions).Interleaved(),
		lang.Batch("LockAxes", "BodyBatches", "Body", lockAxes),

		lang.Batch("FindStaleManifolds", "ManifoldBatches", "Contact", findStaleManifolds),
		lang.Batch("PrepareContacts", "ContactBatches", "Contact", prepareContacts),
		lang.Batch("WarmStartContacts", "ContactBatches", "Contact", warmStartContacts),
		lang.Batch("SolveContacts", "ContactBatches", "Contact", solveContacts).Interleaved(),
		lang.Batch("RelaxContacts", "ContactBatches", "Contact", relaxContacts).Interleaved(),
		lang.Batch("ApplyRestitution", "ContactBatches", "Contact", applyRestitution),
		lang.Batch("StoreContacts", "ContactBatches", "Contact", storeContacts),

		lang.Batch("PrepareRolling", "ContactBatches", "Contact", prepareRolling),
		lang.Batch("WarmStartRolling", "ContactBatches", "Contact", warmStartRolling),
		lang.Batch("SolveRolling", "ContactBatches", "Contact", solveRolling),
		lang.Batch("StoreRolling", "ContactBatches", "Contact", storeRolling),

		lang.Block("Overlap", overlap, lang.Pointer[lanes.Boxes]("boxes"), lang.Pointer[lanes.Box]("box")),
		lang.Block("Union", union, lang.Pointer[lanes.Boxes]("boxes"), lang.Pointer[lanes.Box]("box")),
		lang.Block("NewOverlaps", newOverlaps, lang.Pointer[lanes.Leaf]("a"), lang.Pointer[lanes.Leaf]("b")),

		lang.Neighbors[lanes.ParticleArrays]("SumWeights", sumWeights),
		lang.Neighbors[lanes.ParticleArrays]("SumWeightsAndFabric", sumWeightsAndFabric),
		lang.Neighbors[lanes.ParticleArrays]("SumPressure", sumPressure),
	}, jointKernels()...),
}
