package dim2

import (
	"fmt"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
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
func prepareContacts(p *lang.Program) {
	contact := p.Load("Contact")
	zero := p.Constant(0)
	bodies := p.Gather("ContactInfos", contact, "BodyA", "BodyB")
	response := p.Gather("ContactInfos", contact, "InvMassScaleA", "InvMassScaleB", "Conveyor")
	p.Store("Conveyor", response[2].Times(p.Param("UpY")))
	a := prepareSide(p, "A", contact, bodies[0], response[0])
	b := prepareSide(p, "B", contact, bodies[1], response[1])
	offset := centerOffset(p, bodies[0], bodies[1])

	plane := p.Gather("Contacts", contact, "Normal.X", "Normal.Y", "Plane")
	n := p.StoreVec("Normal", a.rotation.Rotate(lang.Vec{X: plane[0], Y: plane[1]}))
	surfaceA := plane[2]

	ofHeavier, ofLighter := a.invMass.AtMost(b.invMass), a.invMass.AtLeast(b.invMass)
	bothMove := zero.Below(ofHeavier)
	minInvMass := bothMove.Choose(ofHeavier, ofLighter).Times(p.Constant(minInvMassShare))
	normalA, tangentA := prepareAxisMasses(p, "A", bodies[0], n)
	normalB, tangentB := prepareAxisMasses(p, "B", bodies[1], n)
	p.Store("InvMassNormal", normalA.Plus(normalB).AtLeast(minInvMass))
	p.Store("InvMassTangent", tangentA.Plus(tangentB).AtLeast(minInvMass))
	offsetAlong, offsetAcross := offset.Dot(n), offset.Cross(n)

	info := p.Gather("ContactInfos", contact, "Friction", "Restitution", "Radius", "HasSecondPoint")
	p.Store("Friction", info[0])
	p.Store("Restitution", info[1])
	radius := info[2]
	exists := [2]*lang.Value{p.Constant(1), info[3]}

	local := p.Gather("Contacts", contact, "Points[0].X", "Points[0].Y", "Points[1].X", "Points[1].Y")
	for i := range 2 {
		core := b.rotation.Rotate(lang.Vec{X: local[2*i], Y: local[2*i+1]})
		surfaceB := core.Dot(n).Minus(radius)
		separation := p.Store(point(i)+".Separation", offsetAlong.Plus(surfaceB).Minus(surfaceA))
		p.Store(point(i)+".StartSeparation", separation)
		p.Store(point(i)+".TotalImpulse", zero)

		// Both arms reach to midway between the two surfaces.
		normalArmB := p.Store(normalRow(i)+".ArmB", core.Cross(n))
		p.Store(normalRow(i)+".ArmA", normalArmB.Plus(offsetAcross))
		tangentArmB := p.Store(tangentRow(i)+".ArmB", separation.Times(p.Constant(0.5)).Minus(surfaceB))
		p.Store(tangentRow(i)+".ArmA", tangentArmB.Minus(offsetAlong))
	}

	impulses := p.Gather("Contacts", contact, impulseFields...)
	for i, row := range contactRows {
		armA, armB := p.Load(row+".ArmA"), p.Load(row+".ArmB")
		k := p.Load(linearInvMass(row)).
			Plus(p.Load("InvInertiaA").Times(armA).Times(armA)).
			Plus(p.Load("InvInertiaB").Times(armB).Times(armB))
		// A point that does not exist has no mass, and so never gets an impulse.
		mass := p.Store(row+".EffectiveMass", exists[i/2].Over(k))
		bound := mass.Times(p.Constant(maxWarmStartSpeed)).AtMost(p.Constant(limit.Impulse))
		impulse := impulses[i].Times(p.Param("WarmStartScale"))
		p.Store(row+".Impulse", impulse.AtLeast(zero.Minus(bound)).AtMost(bound))
	}

	p.Store("CrossInvMass", normalInvMass(p, 0, 1))

	normal := gatherPair(p).along(p.LoadVec("Normal"))
	for i := range 2 {
		p.Store(approachSpeed(i), zero.Minus(normal.speed(normalRow(i))))
	}
}

// prepareAxisMasses splits a body's inverse mass by axis, and returns it along the normal and
// the tangent.
func prepareAxisMasses(p *lang.Program, side string, body *lang.Value, n lang.Vec) (normal, tangent *lang.Value) {
	mask := p.GatherVec("AxisMasks", body, "Linear")
	invMass := p.Load("InvMass" + side)
	p.Store("InvMass"+side+"Y", invMass.Times(mask.Y))
	p.Store("InvMass"+side, invMass.Times(mask.X))
	xx, yy := n.X.Times(n.X), n.Y.Times(n.Y)
	return mask.Dot(lang.Vec{X: xx, Y: yy}).Times(invMass), mask.Dot(lang.Vec{X: yy, Y: xx}).Times(invMass)
}

// normalInvMass returns the speed that a unit impulse along one point's normal gives to another point.
func normalInvMass(p *lang.Program, from, to int) *lang.Value {
	angular := func(side string) *lang.Value {
		arm := func(i int) *lang.Value { return p.Load(normalRow(i) + ".Arm" + side) }
		return p.Load("InvInertia" + side).Times(arm(from)).Times(arm(to))
	}
	return p.Load("InvMassNormal").Plus(angular("A")).Plus(angular("B"))
}

// direction is the rows of a contact that share a direction d. They only need the bodies' relative
// speed along it, so their linear impulse is summed, and applied once at the end.
type direction struct {
	*pair
	linearSpeed   *lang.Value // (vB − vA)·d
	linearImpulse *lang.Value // nil until a row has been applied
}

func (b *pair) along(d lang.Vec) *direction {
	return &direction{pair: b, linearSpeed: b.b.linear.Minus(b.a.linear).Dot(d)}
}

// directions returns the normal and the tangent rows.
func (b *pair) directions() (normal, tangent *direction) {
	n := b.p.LoadVec("Normal")
	relative := b.b.linear.Minus(b.a.linear)
	normal = &direction{pair: b, linearSpeed: relative.Dot(n)}
	tangent = &direction{pair: b, linearSpeed: relative.Cross(n).Minus(b.p.Load("Conveyor"))}
	return normal, tangent
}

func (d *direction) speed(row string) *lang.Value {
	return d.linearSpeed.
		Plus(d.b.angular.Times(d.p.Load(row + ".ArmB"))).
		Minus(d.a.angular.Times(d.p.Load(row + ".ArmA")))
}

// setImpulse replaces a row's accumulated impulse, and applies the difference.
func (d *direction) setImpulse(row string, impulse *lang.Value) {
	change := impulse.Minus(d.p.Load(row + ".Impulse"))
	d.p.Store(row+".Impulse", impulse)
	d.applyImpulse(row, change)
}

// applyImpulse changes the bodies' velocities by an impulse in a row.
func (d *direction) applyImpulse(row string, impulse *lang.Value) {
	p := d.p
	d.linearSpeed = d.linearSpeed.Plus(p.Load(linearInvMass(row)).Times(impulse))
	d.a.angular = d.a.angular.Minus(p.Load("InvInertiaA").Times(p.Load(row + ".ArmA")).Times(impulse))
	d.b.angular = d.b.angular.Plus(p.Load("InvInertiaB").Times(p.Load(row + ".ArmB")).Times(impulse))
	if d.linearImpulse == nil {
		d.linearImpulse = impulse
	} else {
		d.linearImpulse = d.linearImpulse.Plus(impulse)
	}
}

// rigidImpulse returns the accumulated impulse that would bring a row's speed to −bias, or to 0 if
// the bias is nil.
func (d *direction) rigidImpulse(row string, bias *lang.Value) *lang.Value {
	mass := d.p.Load(row + ".EffectiveMass")
	impulse := d.p.Load(row + ".Impulse")
	if bias != nil {
		impulse = impulse.Minus(mass.Times(bias))
	}
	return impulse.Minus(mass.Times(d.speed(row)))
}

// pushOnly holds a normal impulse to its range.
func pushOnly(impulse *lang.Value) *lang.Value {
	return impulse.AtLeast(impulse.Program().Constant(0)).AtMost(impulse.Program().Constant(limit.Impulse))
}

// solveNormalBlock returns the accumulated impulses λ of both normal rows. Alone is what each would
// need if the other stayed as it is, and relief is how much less for each unit that the other gains:
//
//	λ[i] = max(0, alone[i] − relief[i]·(λ[other] − old λ[other]))
//
// It starts from the answer for rows that may pull too. From there, one sweep over the rows is exact.
func solveNormalBlock(p *lang.Program, alone, relief [2]*lang.Value) (first, second *lang.Value) {
	gain := func(i int, impulse *lang.Value) *lang.Value { return impulse.Minus(p.Load(normalRow(i) + ".Impulse")) }
	solveRow := func(i int, other *lang.Value) *lang.Value {
		return pushOnly(alone[i].Minus(relief[i].Times(gain(1-i, other))))
	}
	determinant := p.Constant(1).Minus(relief[0].Times(relief[1])).AtLeast(p.Constant(minDeterminant))
	unboundedGain := gain(1, alone[1]).Minus(relief[1].Times(gain(0, alone[0]))).Over(determinant)
	guess := pushOnly(unboundedGain.Plus(p.Load(normalRow(1) + ".Impulse")))
	first = solveRow(0, guess)
	second = solveRow(1, first)
	return first, second
}

// rigidRelief returns how much less impulse a rigid normal row needs for a unit impulse in the other.
func rigidRelief(p *lang.Program, i int) *lang.Value {
	return p.Load("CrossInvMass").Times(p.Load(normalRow(i) + ".EffectiveMass"))
}

// solveFriction solves the tangent rows within Coulomb's bound.
func solveFriction(p *lang.Program, tangent *direction) {
	for i := range 2 {
		bound := p.Load("Friction").Times(p.Load(normalRow(i) + ".Impulse")).AtMost(p.Constant(limit.Impulse))
		impulse := tangent.rigidImpulse(tangentRow(i), nil)
		tangent.setImpulse(tangentRow(i), impulse.AtLeast(p.Constant(0).Minus(bound)).AtMost(bound))
	}
}

// toWorld returns normal·n + tangent·t.
func toWorld(p *lang.Program, normal, tangent *lang.Value) lang.Vec {
	n := p.LoadVec("Normal")
	return lang.Vec{X: n.X.Times(normal).Plus(n.Y.Times(tangent)), Y: n.Y.Times(normal).Minus(n.X.Times(tangent))}
}

// warmStartContacts applies the impulses that the last substep ended with.
func warmStartContacts(p *lang.Program) {
	impulse := func(row int) *lang.Value { return p.Load(contactRows[row] + ".Impulse") }
	moment := func(arm string) *lang.Value {
		term := func(row int) *lang.Value { return impulse(row).Times(p.Load(contactRows[row] + arm)) }
		return term(0).Plus(term(1)).Plus(term(2).Plus(term(3)))
	}
	bodies := gatherPair(p)
	bodies.applyAngular(moment(".ArmA"), moment(".ArmB"))
	normal := impulse(0).Plus(impulse(2))
	tangent := impulse(1).Plus(impulse(3))
	bodies.finish(toWorld(p, normal, tangent))
}

// solveContacts solves the normal rows with a bias. An overlap is pushed apart as by a spring. A
// point that is still apart is speculative: it is rigid, and may just close within the substep.
//
//	bias = separation / h                     if separation > 0
//	bias = max(biasRate·separation, minBias)  otherwise
func solveContacts(p *lang.Program) {
	normal := gatherPair(p).along(p.LoadVec("Normal"))
	againstStatic := p.Load("A").IsReadOnly().Or(p.Load("B").IsReadOnly())
	biasRate := againstStatic.Choose(p.Param("StaticSoftness.BiasRate"), p.Param("ContactSoftness.BiasRate"))
	softScale := againstStatic.Choose(p.Param("StaticSoftness.MassScale"), p.Param("ContactSoftness.MassScale"))
	var alone, relief [2]*lang.Value
	for i := range 2 {
		separation := p.Load(point(i) + ".Separation")
		// The bias rate is below 1/h, so the largest of the three is the right one in both cases.
		bias := separation.Times(p.Param("InvH")).AtLeast(separation.Times(biasRate)).AtLeast(p.Param("MinBias"))
		isApart := p.Constant(0).Below(separation)
		massScale := isApart.Choose(p.Constant(1), softScale)
		alone[i] = normal.rigidImpulse(normalRow(i), bias).Times(massScale)
		relief[i] = rigidRelief(p, i).Times(massScale)
	}
	first, second := solveNormalBlock(p, alone, relief)
	normal.setImpulse(normalRow(0), first)
	normal.setImpulse(normalRow(1), second)
	normal.finish(p.LoadVec("Normal").Times(normal.linearImpulse))
}

// speculativeSpeed returns the speed at which a point that is apart would just close in a substep.
func speculativeSpeed(p *lang.Program, i int) *lang.Value {
	return p.Load(point(i) + ".Separation").AtLeast(p.Constant(0)).Times(p.Param("InvH"))
}

// relaxContacts measures the separations after the bodies have moved. It then solves the normal
// rows rigidly, which takes back the speed that pushing overlaps apart has left, and then friction:
//
//	bias = max(separation, 0) / h
func relaxContacts(p *lang.Program) {
	deltas := &pair{p, gatherDeltaPosition(p, p.Load("A")), gatherDeltaPosition(p, p.Load("B"))}
	moved := deltas.along(p.LoadVec("Normal"))
	for i := range 2 {
		p.Store(point(i)+".Separation", p.Load(point(i)+".StartSeparation").Plus(moved.speed(normalRow(i))))
	}
	normal, tangent := gatherPair(p).directions()
	var alone, relief [2]*lang.Value
	for i := range 2 {
		alone[i] = normal.rigidImpulse(normalRow(i), speculativeSpeed(p, i))
		relief[i] = rigidRelief(p, i)
	}
	first, second := solveNormalBlock(p, alone, relief)
	for i, impulse := range []*lang.Value{first, second} {
		p.Store(point(i)+".TotalImpulse", p.Load(point(i)+".TotalImpulse").Plus(impulse))
		normal.setImpulse(normalRow(i), impulse)
	}
	solveFriction(p, tangent)
	normal.finish(toWorld(p, normal.linearImpulse, tangent.linearImpulse))
}

// storeContacts writes the impulses back to the state, and marks the lanes that had an impact.
func storeContacts(p *lang.Program) {
	var impulses []*lang.Value
	for _, row := range contactRows {
		impulses = append(impulses, p.Load(row+".Impulse"))
	}
	p.Scatter("Contacts", p.Load("Contact"), impulseFields, impulses...)
	p.StoreBits("Impacts", hadImpact(p, 0).Or(hadImpact(p, 1)))
}

// hadImpact reports whether a point was closing fast when the step began, and has been pushed back.
func hadImpact(p *lang.Program, i int) *lang.Value {
	wasFast := p.Constant(tuning.RestitutionThreshold).Below(p.Load(approachSpeed(i)))
	wasPushed := p.Constant(0).Below(p.Load(point(i) + ".TotalImpulse"))
	return wasFast.And(wasPushed)
}
