package dim3

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

const (
	// maxWarmStartSpeed bounds the speed that a stored impulse may stand for. It is far past where
	// velocities saturate, and keeps a contact's later rows from overflowing before they do.
	maxWarmStartSpeed = 1e12
	// maxResponseSpeed bounds the speed that the impulse of a point may give to any row. See maxImpulse.
	maxResponseSpeed = 1e18
	// minInvMassShare is the least share of the heavier body's inverse mass that a row is taken to
	// have. Without it, a row that is nearly along a locked axis could have any mass at all.
	minInvMassShare = 0.001
	// roundingShare is the share of the terms of a sum that its rounding may have taken from it.
	roundingShare = 1e-5
)

// prepareContacts turns a manifold into rows, and loads the last step's impulses.
func prepareContacts(p *lang.Program) {
	contact := p.Load("Contact")
	bodies := p.Gather("ContactInfos", contact, "BodyA", "BodyB")
	scales := p.Gather("ContactInfos", contact, "InvMassScaleA", "InvMassScaleB")
	invMassA := prepareSide(p, "A", contact, bodies[0], scales[0])
	invMassB := prepareSide(p, "B", contact, bodies[1], scales[1])
	ofHeavier, ofLighter := invMassA.AtMost(invMassB), invMassA.AtLeast(invMassB)
	bothMove := p.Constant(0).Below(ofHeavier)
	leastInvMass := bothMove.Choose(ofHeavier, ofLighter).Times(p.Constant(minInvMassShare))

	exists := prepareManifold(p, contact, bodies[0], bodies[1])
	k := invEffectiveMasses(p)
	preparePoints(p, contact, k, exists, leastInvMass)
	prepareFriction(p, contact, k, leastInvMass)

	face := faceSpeeds(p, gatherPair(p, "Velocities").relative())
	for i := range state.MaxPoints {
		p.Store(indexed("ApproachSpeed", i), atPoint(p, face, i).Negate())
	}
}

// prepareManifold stores the directions, the arms, and each point's separation and levers. It returns 1 for each
// point that exists, and 0 for the others.
func prepareManifold(p *lang.Program, contact, a, b value) (exists pointValues) {
	zero, one := p.Constant(0), p.Constant(1)
	n := p.StoreVec3("Normal", startRotation(p, a).Rotate(p.GatherVec3("Contacts", contact, "Normal")))
	for k, t := range tangentsOf(n) {
		p.StoreVec3(indexed("Tangents", k), t)
	}
	info := p.Gather("ContactInfos", contact, "Friction", "Restitution", "Radius", "Count")
	p.Store("Friction", info[0])
	p.Store("Restitution", info[1])
	radius, count := info[2], info[3]

	// The points are taken along the normal and the tangents, from B's center of mass.
	fromB := startRotation(p, b).Conjugate()
	inB := [3]vec{fromB.Rotate(p.LoadVec3("Normal")), fromB.Rotate(tangent(p, 0)), fromB.Rotate(tangent(p, 1))}
	offset := centerOffset(p, a, b)
	offsetAlong := offset.Dot(p.LoadVec3("Normal"))
	var places [state.MaxPoints]vec
	var separations pointValues
	for i := range places {
		point := p.Gather("Contacts", contact, pointField(i, "Local.X"), pointField(i, "Local.Y"), pointField(i, "Local.Z"), pointField(i, "Plane"))
		core := vec{X: point[0], Y: point[1], Z: point[2]}
		exists[i] = count.Minus(p.Constant(float64(i))).AtLeast(zero).AtMost(one)
		surfaceB := core.Dot(inB[0]).Minus(radius)
		separation := offsetAlong.Plus(surfaceB).Minus(point[3]).Times(exists[i])
		p.Store(pointField(i, "Separation"), separation)
		p.Store(indexed("StartSeparation", i), separation)
		p.Store(indexed("TotalImpulse", i), zero)

		separations[i] = separation
		// A point's place is midway between the surfaces.
		places[i] = vec{X: surfaceB.Minus(separation.Times(p.Constant(0.5))), Y: core.Dot(inB[1]), Z: core.Dot(inB[2])}
	}
	weights := centerWeights(p, separations, exists)
	center := places[0].Times(weights[0])
	for i := 1; i < len(places); i++ {
		center = center.Plus(places[i].Times(weights[i]))
	}
	center = center.Times(one.Over(sum(weights[:]...)))

	for i, place := range places {
		// A tilt about one tangent lifts what lies along the other.
		first := p.Store(pointField(i, "Levers[0]"), place.Z.Minus(center.Z))
		second := p.Store(pointField(i, "Levers[1]"), center.Y.Minus(place.Y))
		p.Store(indexed("TwistLevers", i), lang.Vec{X: first, Y: second}.Length())
	}
	armB := p.LoadVec3("Normal").Times(center.X).Plus(tangent(p, 0).Times(center.Y)).Plus(tangent(p, 1).Times(center.Z))
	p.StoreVec3("ArmB", armB)
	p.StoreVec3("ArmA", armB.Plus(offset))
	return exists
}

// centerWeights returns how much each point draws the manifold's center, where friction acts. The nearest point and those that
// overlap have the weight 1. One that is farther by the speculative distance has none, since it bears no load yet.
func centerWeights(p *lang.Program, separations, exists pointValues) (weights pointValues) {
	zero, one := p.Constant(0), p.Constant(1)
	nearest := separations[0]
	for i := 1; i < len(separations); i++ {
		nearest = nearest.AtMost(zero.Below(exists[i]).Choose(separations[i], nearest))
	}
	nearest = nearest.AtLeast(zero)
	for i, separation := range separations {
		nearness := one.Minus(separation.Minus(nearest).Times(p.Constant(1 / tuning.SpeculativeDistance)))
		weights[i] = nearness.AtLeast(zero).AtMost(one).Times(exists[i])
	}
	return weights
}

// These number the six rows.
const (
	firstFaceRow     = 0
	firstFrictionRow = 3
	twistRow         = 5
	rowCount         = 6
)

// rowMatrix is K, the speed that a unit impulse in each row gives to each other.
type rowMatrix [rowCount][rowCount]value

// invEffectiveMasses returns K = J·M⁻¹·Jᵀ.
func invEffectiveMasses(p *lang.Program) (k rowMatrix) {
	isLinear := [rowCount]bool{true, false, false, true, true, false}
	direction := func(row int) vec {
		if row == firstFaceRow || row == twistRow {
			return p.LoadVec3("Normal")
		}
		return tangent(p, (row-1)%2)
	}
	add := func(row, other int, term value) {
		if k[row][other] != nil {
			term = k[row][other].Plus(term)
		}
		k[row][other], k[other][row] = term, term
	}

	for _, side := range []string{"A", "B"} {
		var moments [rowCount]vec
		for row := range moments {
			moments[row] = direction(row)
			if isLinear[row] {
				moments[row] = p.LoadVec3("Arm" + side).Cross(moments[row])
			}
			spin := invInertiaOf(p, side).apply(moments[row])
			for other := range row + 1 {
				add(row, other, spin.Dot(moments[other]))
			}
		}
	}
	invMass := p.LoadVec3("InvMassA").Plus(p.LoadVec3("InvMassB"))
	for row := range rowCount {
		velocity := scaled(direction(row), invMass)
		for other := range row + 1 {
			if isLinear[row] && isLinear[other] {
				add(row, other, velocity.Dot(direction(other)))
			}
		}
	}
	return k
}

// preparePoints stores each point's response, effective mass and impulse.
func preparePoints(p *lang.Program, contact value, k rowMatrix, exists pointValues, leastInvMass value) {
	stored := p.Gather("Contacts", contact, impulseFields...)
	most := p.Store("MaxImpulse", maxImpulse(p))
	for i := range state.MaxPoints {
		var response rowValues
		for row := range response {
			response[row] = p.Store(pointField(i, indexed("Response", row)), atPoint(p, rowValues(k[row][:3]), i))
		}
		// On a long lever, the terms nearly cancel. The mass must not come out too large then, nor negative.
		least := leastInvMass.Plus(k[0][0].Abs().Times(p.Constant(roundingShare)))
		// A point that does not exist has no mass, and so never gets an impulse.
		mass := p.Store(pointField(i, "EffectiveMass"), exists[i].Over(atPoint(p, response, i).AtLeast(least)))
		p.Store(pointField(i, "Impulse"), stored[i].Times(p.Param("WarmStartScale")).AtMost(warmStartBound(mass)).AtMost(most))
	}
}

// maxImpulse returns the most that a point's impulse may be. That is the end of its range, unless a body is very
// easy to turn by a very long lever. Rounding can then leave K indefinite, so that the points drive each other
// without end. The bound goes by a sum in which nothing cancels, and which no entry of K exceeds:
//
//	response = Σ over both bodies of  trace(M⁻¹) + trace(I⁻¹)·(arm² + Σ lever² + 1)
func maxImpulse(p *lang.Program) value {
	squaredLevers := p.Constant(1)
	for i := range state.MaxPoints {
		length := p.Load(indexed("TwistLevers", i))
		squaredLevers = squaredLevers.Plus(length.Times(length))
	}
	response := p.Constant(1) // so that the quotient is finite
	for _, side := range []string{"A", "B"} {
		arm, invMass, invInertia := p.LoadVec3("Arm"+side), p.LoadVec3("InvMass"+side), invInertiaOf(p, side)
		byTurning := sum(invInertia.xx, invInertia.yy, invInertia.zz).Times(arm.Dot(arm).Plus(squaredLevers))
		response = response.Plus(sum(invMass.X, invMass.Y, invMass.Z, byTurning))
	}
	return p.Constant(maxResponseSpeed).Over(response).AtMost(p.Constant(limit.Impulse))
}

// warmStartBound returns the largest impulse that a row of some effective mass starts a step with.
func warmStartBound(mass value) value {
	p := mass.Program()
	return mass.AtMost(p.Constant(limit.Impulse / maxWarmStartSpeed)).Times(p.Constant(maxWarmStartSpeed * 0.999))
}
