// Package dim3 is the equations of the 3D engine's kernels. Their fields are those of package
// lanes, and what is generated from them is in dim3/kernel.
package dim3

import (
	"reflect"

	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Set is the kernels of the 3D engine's narrow phase and solver.
var Set = lang.Set{
	Dir: "dim3/kernel",
	Env: reflect.TypeFor[lanes.Env](),
	Kernels: append([]lang.Kernel{
		lang.Batch("PrepareBodies", "BodyBatches", "Body", prepareBodies),
		lang.Batch("IntegrateVelocities", "BodyBatches", "Body", integrateVelocities),
		lang.Batch("IntegratePositions", "BodyBatches", "Body", integratePositions),
		lang.Batch("PrepareTumbling", "BodyBatches", "Body", prepareTumbling),
		lang.Batch("IntegrateTumbling", "BodyBatches", "Body", integrateTumbling),

		lang.Batch("FindStaleManifolds", "ManifoldBatches", "Contact", findStaleManifolds).PrefetchingRows(),
		lang.Batch("PrepareContacts", "ContactBatches", "Contact", prepareContacts).PrefetchingRows(),
		lang.Batch("PrepareConveyors", "ContactBatches", "Contact", prepareConveyors),
		lang.Batch("WarmStartContacts", "ContactBatches", "Contact", warmStartContacts),
		lang.Batch("SolveContacts", "ContactBatches", "Contact", solveContacts),
		lang.Batch("RelaxContacts", "ContactBatches", "Contact", relaxContacts),
		lang.Batch("ApplyRestitution", "ContactBatches", "Contact", applyRestitution),
		lang.Batch("StoreContacts", "ContactBatches", "Contact", storeContacts).PrefetchingRows(),

		lang.Batch("PrepareRolling", "ContactBatches", "Contact", prepareRolling),
		lang.Batch("WarmStartRolling", "ContactBatches", "Contact", warmStartRolling),
		lang.Batch("SolveRolling", "ContactBatches", "Contact", solveRolling),
		lang.Batch("StoreRolling", "ContactBatches", "Contact", storeRolling),
	}, jointKernels()...),
}
