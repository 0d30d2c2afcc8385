package dim3

import "github.com/retrace/retrace/physics/internal/simd/gen/lang"

// findStaleManifolds finds the contacts whose manifolds have to be made again. With B's position
// and rotation taken in A's frame, and Δ their change since the manifold was made, no point of B
// has moved by more than:
//
//	drift = |Δposition| + 2·|Δquaternion|·reach
//
// A manifold is stale once that reaches its slack.
func findStaleManifolds(p *lang.Program) {
	contact := p.Load("Contact")
	info := p.Gather("ContactInfos", contact, "BodyA", "BodyB", "Reach", "Slack")
	a, b, reach, slack := info[0], info[1], info[2], info[3]

	intoA := startRotation(p, a).Conjugate()
	moved := intoA.Rotate(centerOffset(p, a, b)).Minus(p.GatherVec3("Contacts", contact, "RelativePosition")).Length()
	rotation := intoA.Times(startRotation(p, b))
	old := p.GatherQuat("Contacts", contact, "RelativeRotation")
	change, scalarChange := rotation.Vector.Minus(old.Vector), rotation.W.Minus(old.W)
	turned := change.Dot(change).Plus(scalarChange.Times(scalarChange)).Sqrt()
	drift := moved.Plus(turned.Plus(turned).Times(reach))
	// The small number makes a manifold with no slack stale even if nothing has moved.
	p.StoreBits("Stale", slack.Below(drift.Plus(p.Constant(1e-9))))
}
