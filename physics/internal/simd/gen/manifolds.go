package main

// findStaleManifolds finds the contacts whose manifolds have to be made again. With B's position
// and rotation taken in A's frame, and Δ their change since the manifold was made, no point of B
// has moved by more than:
//
//	drift = |Δposition| + |Δrotation|·reach
//
// A manifold is stale once that reaches its slack.
func findStaleManifolds(p *program) {
	contact := p.load("Contact")
	info := p.gather("ContactInfos", contact, "BodyA", "BodyB", "Reach", "Slack")
	a, b, reach, slack := info[0], info[1], info[2], info[3]
	rotationA := p.solverBody(a).rotation
	rotation := rotationA.unrotate(p.solverBody(b).rotation)
	position := rotationA.unrotate(p.offset(a, b))

	old := p.gather("Contacts", contact, "RelativePosition.X", "RelativePosition.Y", "RelativeRotation.Cos", "RelativeRotation.Sin")
	moved := position.minus(vec{old[0], old[1]}).length()
	turned := rotation.minus(vec{old[2], old[3]}).length()
	drift := moved.plus(turned.times(reach))
	// The small number makes a manifold with no slack stale even if nothing has moved.
	p.storeBits("Stale", slack.below(drift.plus(p.constant(1e-9))))
}
