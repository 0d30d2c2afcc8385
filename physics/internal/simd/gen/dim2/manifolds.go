package dim2

import "github.com/retrace/retrace/physics/internal/simd/gen/lang"

// findStaleManifolds finds the contacts whose manifolds have to be made again. With B's position
// and rotation taken in A's frame, and Δ their change since the manifold was made, no point of B
// has moved by more than:
//
//	drift = |Δposition| + |Δrotation|·reach
//
// A manifold is stale once that reaches its slack.
func findStaleManifolds(p *lang.Program) {
	contact := p.Load("Contact")
	info := p.Gather("ContactInfos", contact, "BodyA", "BodyB", "Reach", "Slack")
	a, b, reach, slack := info[0], info[1], info[2], info[3]
	rotationA := gatherSolverBody(p, a).rotation
	rotation := rotationA.Unrotate(gatherSolverBody(p, b).rotation)
	position := rotationA.Unrotate(centerOffset(p, a, b))

	old := p.Gather("Contacts", contact, "RelativePosition.X", "RelativePosition.Y", "RelativeRotation.Cos", "RelativeRotation.Sin")
	moved := position.Minus(lang.Vec{X: old[0], Y: old[1]}).Length()
	turned := rotation.Minus(lang.Vec{X: old[2], Y: old[3]}).Length()
	drift := moved.Plus(turned.Times(reach))
	// The small number makes a manifold with no slack stale even if nothing has moved.
	p.StoreBits("Stale", slack.Below(drift.Plus(p.Constant(1e-9))))
}
