package main

import (
	"fmt"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// Contacts are solved by sequential impulses (Erin Catto, "Fast and Simple Physics using Sequential
// Impulses", GDC 2006), with a soft normal (Erin Catto, "Soft Constraints", GDC 2011).
//
// A contact point has a row along its normal n, from A to B, and one along its tangent
// t = (n.y, −n.x). With the arms rA and rB, a row in direction d has
//
//	speed          = (vB − vA)·d + wB·(rB×d) − wA·(rA×d)
//	effective mass = 1 / (1/mA + 1/mB + (rA×d)²/IA + (rB×d)²/IB)
//	impulse'       = massScale · (impulse − effective mass · (speed + bias))
//
// A normal impulse is at least 0, and a tangent impulse at most friction times that. The normal and
// the arms stay fixed through a step. The separation at a point follows the bodies' delta positions
// by the same expression as the speed follows their velocities.
//
// The two normal rows are solved together, so that a box that lands flat stays flat. Friction is
// solved only in the relax pass, where no speed is left from pushing overlaps apart.

// These name the fields of a lanes.ContactBatch.

func point(i int) string         { return fmt.Sprintf("Points[%d]", i) }
func normalRow(i int) string     { return point(i) + ".Normal" }
func tangentRow(i int) string    { return point(i) + ".Tangent" }
func approachSpeed(i int) string { return fmt.Sprintf("ApproachSpeed[%d]", i) }

// linearInvMass names the linear part of a row's inverse effective mass.
func linearInvMass(row string) string { return "InvMass" + row[strings.LastIndex(row, ".")+1:] }

var (
	contactRows = []string{normalRow(0), tangentRow(0), normalRow(1), tangentRow(1)}
	// impulseFields are where a state.Contact keeps the impulses of those rows.
	impulseFields = []string{"Impulses[0].Normal", "Impulses[0].Tangent", "Impulses[1].Normal", "Impulses[1].Tangent"}
)

const (
	// maxWarmStartSpeed bounds the speed that a stored impulse may stand for. It is far past where
	// velocities saturate, and keeps a contact's later rows from overflowing before they do.
	maxWarmStartSpeed = 1e12
	// minInvMassShare is the least share of the heavier body's inverse mass that a row is taken to
	// have. Without it, a row that is nearly along a locked axis could have any mass at all.
	minInvMassShare = 0.001
	// minDeterminant keeps two points that all but coincide from being solved with huge impulses.
	minDeterminant = 1e-3
)

// prepareContacts turns a manifold into rows, and loads the last step's impulses.
func prepareContacts(p *program) {
	contact := p.load("Contact")
	zero := p.constant(0)
	bodies := p.gather("ContactInfos", contact, "BodyA", "BodyB")
	response := p.gather("ContactInfos", contact, "InvMassScaleA", "InvMassScaleB", "Conveyor")
	p.store("Conveyor", response[2].times(p.param("UpY")))
	a := p.prepareSide("A", contact, bodies[0], response[0])
	b := p.prepareSide("B", contact, bodies[1], response[1])
	offset := p.offset(bodies[0], bodies[1])

	plane := p.gather("Contacts", contact, "Normal.X", "Normal.Y", "Plane")
	n := p.storeVec("Normal", a.rotation.rotate(vec{plane[0], plane[1]}))
	surfaceA := plane[2]

	ofHeavier, ofLighter := a.invMass.atMost(b.invMass), a.invMass.atLeast(b.invMass)
	bothMove := zero.below(ofHeavier)
	minInvMass := bothMove.choose(ofHeavier, ofLighter).times(p.constant(minInvMassShare))
	normalA, tangentA := prepareAxisMasses(p, "A", bodies[0], n)
	normalB, tangentB := prepareAxisMasses(p, "B", bodies[1], n)
	p.store("InvMassNormal", normalA.plus(normalB).atLeast(minInvMass))
	p.store("InvMassTangent", tangentA.plus(tangentB).atLeast(minInvMass))
	offsetAlong, offsetAcross := offset.dot(n), offset.cross(n)

	info := p.gather("ContactInfos", contact, "Friction", "Restitution", "Radius", "HasSecondPoint")
	p.store("Friction", info[0])
	p.store("Restitution", info[1])
	radius := info[2]
	exists := [2]*value{p.constant(1), info[3]}

	local := p.gather("Contacts", contact, "Points[0].X", "Points[0].Y", "Points[1].X", "Points[1].Y")
	for i := range 2 {
		core := b.rotation.rotate(vec{local[2*i], local[2*i+1]})
		surfaceB := core.dot(n).minus(radius)
		separation := p.store(point(i)+".Separation", offsetAlong.plus(surfaceB).minus(surfaceA))
		p.store(point(i)+".StartSeparation", separation)
		p.store(point(i)+".TotalImpulse", zero)

		// Both arms reach to midway between the two surfaces.
		normalArmB := p.store(normalRow(i)+".ArmB", core.cross(n))
		p.store(normalRow(i)+".ArmA", normalArmB.plus(offsetAcross))
		tangentArmB := p.store(tangentRow(i)+".ArmB", separation.times(p.constant(0.5)).minus(surfaceB))
		p.store(tangentRow(i)+".ArmA", tangentArmB.minus(offsetAlong))
	}

	impulses := p.gather("Contacts", contact, impulseFields...)
	for i, row := range contactRows {
		armA, armB := p.load(row+".ArmA"), p.load(row+".ArmB")
		k := p.load(linearInvMass(row)).
			plus(p.load("InvInertiaA").times(armA).times(armA)).
			plus(p.load("InvInertiaB").times(armB).times(armB))
		// A point that does not exist has no mass, and so never gets an impulse.
		mass := p.store(row+".EffectiveMass", exists[i/2].over(k))
		bound := mass.times(p.constant(maxWarmStartSpeed)).atMost(p.constant(limit.Impulse))
		impulse := impulses[i].times(p.param("WarmStartScale"))
		p.store(row+".Impulse", impulse.atLeast(zero.minus(bound)).atMost(bound))
	}

	p.store("CrossInvMass", normalInvMass(p, 0, 1))

	normal := p.pair().along(p.loadVec("Normal"))
	for i := range 2 {
		p.store(approachSpeed(i), zero.minus(normal.speed(normalRow(i))))
	}
}

// prepareAxisMasses splits a body's inverse mass by axis, and returns it along the normal and
// the tangent.
func prepareAxisMasses(p *program, side string, body *value, n vec) (normal, tangent *value) {
	mask := p.gatherVec("AxisMasks", body, "Linear")
	invMass := p.load("InvMass" + side)
	p.store("InvMass"+side+string(perAxis), invMass.times(mask.y))
	p.store("InvMass"+side, invMass.times(mask.x))
	xx, yy := n.x.times(n.x), n.y.times(n.y)
	return mask.dot(vec{xx, yy}).times(invMass), mask.dot(vec{yy, xx}).times(invMass)
}

// normalInvMass returns the speed that a unit impulse along one point's normal gives to another point.
func normalInvMass(p *program, from, to int) *value {
	angular := func(side string) *value {
		arm := func(i int) *value { return p.load(normalRow(i) + ".Arm" + side) }
		return p.load("InvInertia" + side).times(arm(from)).times(arm(to))
	}
	return p.load("InvMassNormal").plus(angular("A")).plus(angular("B"))
}

// direction is the rows of a contact that share a direction d. They only need the bodies' relative
// speed along it, so their linear impulse is summed, and applied once at the end.
type direction struct {
	*pair
	linearSpeed   *value // (vB − vA)·d
	linearImpulse *value // nil until a row has been applied
}

func (b *pair) along(d vec) *direction {
	return &direction{pair: b, linearSpeed: b.b.linear.minus(b.a.linear).dot(d)}
}

// directions returns the normal and the tangent rows.
func (b *pair) directions() (normal, tangent *direction) {
	n := b.p.loadVec("Normal")
	relative := b.b.linear.minus(b.a.linear)
	normal = &direction{pair: b, linearSpeed: relative.dot(n)}
	tangent = &direction{pair: b, linearSpeed: relative.cross(n).minus(b.p.load("Conveyor"))}
	return normal, tangent
}

func (d *direction) speed(row string) *value {
	return d.linearSpeed.
		plus(d.b.angular.times(d.p.load(row + ".ArmB"))).
		minus(d.a.angular.times(d.p.load(row + ".ArmA")))
}

// setImpulse replaces a row's accumulated impulse, and applies the difference.
func (d *direction) setImpulse(row string, impulse *value) {
	change := impulse.minus(d.p.load(row + ".Impulse"))
	d.p.store(row+".Impulse", impulse)
	d.applyImpulse(row, change)
}

// applyImpulse changes the bodies' velocities by an impulse in a row.
func (d *direction) applyImpulse(row string, impulse *value) {
	p := d.p
	d.linearSpeed = d.linearSpeed.plus(p.load(linearInvMass(row)).times(impulse))
	d.a.angular = d.a.angular.minus(p.load("InvInertiaA").times(p.load(row + ".ArmA")).times(impulse))
	d.b.angular = d.b.angular.plus(p.load("InvInertiaB").times(p.load(row + ".ArmB")).times(impulse))
	if d.linearImpulse == nil {
		d.linearImpulse = impulse
	} else {
		d.linearImpulse = d.linearImpulse.plus(impulse)
	}
}

// rigidImpulse returns the accumulated impulse that would bring a row's speed to −bias, or to 0 if
// the bias is nil.
func (d *direction) rigidImpulse(row string, bias *value) *value {
	mass := d.p.load(row + ".EffectiveMass")
	impulse := d.p.load(row + ".Impulse")
	if bias != nil {
		impulse = impulse.minus(mass.times(bias))
	}
	return impulse.minus(mass.times(d.speed(row)))
}

// pushOnly holds a normal impulse to its range.
func pushOnly(impulse *value) *value {
	return impulse.atLeast(impulse.p.constant(0)).atMost(impulse.p.constant(limit.Impulse))
}

// solveNormalBlock returns the accumulated impulses λ of both normal rows. Alone is what each would
// need if the other stayed as it is, and relief is how much less for each unit that the other gains:
//
//	λ[i] = max(0, alone[i] − relief[i]·(λ[other] − old λ[other]))
//
// It starts from the answer for rows that may pull too. From there, one sweep over the rows is exact.
func solveNormalBlock(p *program, alone, relief [2]*value) (first, second *value) {
	gain := func(i int, impulse *value) *value { return impulse.minus(p.load(normalRow(i) + ".Impulse")) }
	solveRow := func(i int, other *value) *value {
		return pushOnly(alone[i].minus(relief[i].times(gain(1-i, other))))
	}
	determinant := p.constant(1).minus(relief[0].times(relief[1])).atLeast(p.constant(minDeterminant))
	unboundedGain := gain(1, alone[1]).minus(relief[1].times(gain(0, alone[0]))).over(determinant)
	guess := pushOnly(unboundedGain.plus(p.load(normalRow(1) + ".Impulse")))
	first = solveRow(0, guess)
	second = solveRow(1, first)
	return first, second
}

// rigidRelief returns how much less impulse a rigid normal row needs for a unit impulse in the other.
func rigidRelief(p *program, i int) *value {
	return p.load("CrossInvMass").times(p.load(normalRow(i) + ".EffectiveMass"))
}

// solveFriction solves the tangent rows within Coulomb's bound.
func solveFriction(p *program, tangent *direction) {
	for i := range 2 {
		bound := p.load("Friction").times(p.load(normalRow(i) + ".Impulse")).atMost(p.constant(limit.Impulse))
		impulse := tangent.rigidImpulse(tangentRow(i), nil)
		tangent.setImpulse(tangentRow(i), impulse.atLeast(p.constant(0).minus(bound)).atMost(bound))
	}
}

// toWorld returns normal·n + tangent·t.
func toWorld(p *program, normal, tangent *value) vec {
	n := p.loadVec("Normal")
	return vec{n.x.times(normal).plus(n.y.times(tangent)), n.y.times(normal).minus(n.x.times(tangent))}
}

// warmStartContacts applies the impulses that the last substep ended with.
func warmStartContacts(p *program) {
	impulse := func(row int) *value { return p.load(contactRows[row] + ".Impulse") }
	moment := func(arm string) *value {
		term := func(row int) *value { return impulse(row).times(p.load(contactRows[row] + arm)) }
		return term(0).plus(term(1)).plus(term(2).plus(term(3)))
	}
	bodies := p.pair()
	bodies.applyAngular(moment(".ArmA"), moment(".ArmB"))
	normal := impulse(0).plus(impulse(2))
	tangent := impulse(1).plus(impulse(3))
	bodies.finish(toWorld(p, normal, tangent), perAxis)
}

// solveContacts solves the normal rows with a bias. An overlap is pushed apart as by a spring. A
// point that is still apart is speculative: it is rigid, and may just close within the substep.
//
//	bias = separation / h                     if separation > 0
//	bias = max(biasRate·separation, minBias)  otherwise
func solveContacts(p *program) {
	normal := p.pair().along(p.loadVec("Normal"))
	againstStatic := p.load("A").isReadOnly().or(p.load("B").isReadOnly())
	biasRate := againstStatic.choose(p.param("StaticSoftness.BiasRate"), p.param("ContactSoftness.BiasRate"))
	softScale := againstStatic.choose(p.param("StaticSoftness.MassScale"), p.param("ContactSoftness.MassScale"))
	var alone, relief [2]*value
	for i := range 2 {
		separation := p.load(point(i) + ".Separation")
		// The bias rate is below 1/h, so the largest of the three is the right one in both cases.
		bias := separation.times(p.param("InvH")).atLeast(separation.times(biasRate)).atLeast(p.param("MinBias"))
		isApart := p.constant(0).below(separation)
		massScale := isApart.choose(p.constant(1), softScale)
		alone[i] = normal.rigidImpulse(normalRow(i), bias).times(massScale)
		relief[i] = rigidRelief(p, i).times(massScale)
	}
	first, second := solveNormalBlock(p, alone, relief)
	normal.setImpulse(normalRow(0), first)
	normal.setImpulse(normalRow(1), second)
	normal.finish(p.loadVec("Normal").times(normal.linearImpulse), perAxis)
}

// speculativeSpeed returns the speed at which a point that is apart would just close in a substep.
func speculativeSpeed(p *program, i int) *value {
	return p.load(point(i) + ".Separation").atLeast(p.constant(0)).times(p.param("InvH"))
}

// relaxContacts measures the separations after the bodies have moved. It then solves the normal
// rows rigidly, which takes back the speed that pushing overlaps apart has left, and then friction:
//
//	bias = max(separation, 0) / h
func relaxContacts(p *program) {
	deltas := &pair{p, p.deltaPosition(p.load("A")), p.deltaPosition(p.load("B"))}
	moved := deltas.along(p.loadVec("Normal"))
	for i := range 2 {
		p.store(point(i)+".Separation", p.load(point(i)+".StartSeparation").plus(moved.speed(normalRow(i))))
	}
	normal, tangent := p.pair().directions()
	var alone, relief [2]*value
	for i := range 2 {
		alone[i] = normal.rigidImpulse(normalRow(i), speculativeSpeed(p, i))
		relief[i] = rigidRelief(p, i)
	}
	first, second := solveNormalBlock(p, alone, relief)
	for i, impulse := range []*value{first, second} {
		p.store(point(i)+".TotalImpulse", p.load(point(i)+".TotalImpulse").plus(impulse))
		normal.setImpulse(normalRow(i), impulse)
	}
	solveFriction(p, tangent)
	normal.finish(toWorld(p, normal.linearImpulse, tangent.linearImpulse), perAxis)
}

// storeContacts writes the impulses back to the state, and marks the lanes that had an impact.
func storeContacts(p *program) {
	var impulses []*value
	for _, row := range contactRows {
		impulses = append(impulses, p.load(row+".Impulse"))
	}
	p.scatter("Contacts", p.load("Contact"), impulseFields, impulses...)
	p.storeBits("Impacts", hadImpact(p, 0).or(hadImpact(p, 1)))
}

// hadImpact reports whether a point was closing fast when the step began, and has been pushed back.
func hadImpact(p *program, i int) *value {
	wasFast := p.constant(tuning.RestitutionThreshold).below(p.load(approachSpeed(i)))
	wasPushed := p.constant(0).below(p.load(point(i) + ".TotalImpulse"))
	return wasFast.and(wasPushed)
}
