package main

import (
	"fmt"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A contact point has a row along its normal n, from A to B, and one along its
// tangent t = (n.y, −n.x). With the levers rA and rB, a row in direction d has
//
//	speed = (vB − vA)·d + wB·(rB×d) − wA·(rA×d)
//	mass  = 1 / (1/mA + 1/mB + (rA×d)²/IA + (rB×d)²/IB)
//
// Normal and levers stay fixed through a step. The gap at a point follows the
// bodies' shifts by the same expression as the speed.
//
// The two normal rows are solved together, so that a box that lands flat stays flat. Friction
// is solved only in the relaxing pass, where no speed is left from pushing overlaps apart.

// wildSpeed bounds the speed that a stored impulse may stand for. It is far past
// where velocities saturate, and keeps a contact's later rows from overflowing
// before they do.
const wildSpeed = 1e12

func point(i int) string { return fmt.Sprintf("Points[%d]", i) }

func approach(i int) string { return fmt.Sprintf("ApproachSpeed[%d]", i) }

// findStale finds the contacts in which body B has drifted by the slack since
// the manifold was made.
func findStale(p *program) {
	contact := p.load("Contact")
	link := p.gather("ContactInfos", contact, "BodyA", "BodyB", "Reach", "Slack")
	a, b, reach, slack := link[0], link[1], link[2], link[3]
	rotationA := p.frame(a).rotation
	turn := rotationA.unrotate(p.frame(b).rotation)
	offset := rotationA.unrotate(p.offset(a, b))

	was := p.gather("Contacts", contact, "RelativePosition.X", "RelativePosition.Y", "RelativeRotation.Cos", "RelativeRotation.Sin")
	drift := offset.minus(vec{was[0], was[1]}).length().plus(turn.minus(vec{was[2], was[3]}).length().times(reach))
	p.storeBits("Stale", slack.below(drift.plus(p.constant(1e-9))))
}

func prepareContacts(p *program) {
	contact, zero := p.load("Contact"), p.constant(0)
	bodies := p.gather("ContactInfos", contact, "BodyA", "BodyB")
	surface := p.gather("ContactInfos", contact, "InvMassScaleA", "InvMassScaleB", "Conveyor")
	p.store("Conveyor", surface[2].times(p.param("UpY")))
	a, b := p.prepareSide("A", contact, bodies[0], surface[0]), p.prepareSide("B", contact, bodies[1], surface[1])
	offset := p.offset(bodies[0], bodies[1])

	plane := p.gather("Contacts", contact, "Normal.X", "Normal.Y", "Plane")
	n := p.storeVec("Normal", a.rotation.rotate(vec{plane[0], plane[1]}))
	heavier, lighter := a.invMass.atMost(b.invMass), a.invMass.atLeast(b.invMass)
	least := zero.below(heavier).choose(heavier, lighter).times(p.constant(leastFreedom))
	normalA, tangentA := prepareLocks(p, "A", bodies[0], n)
	normalB, tangentB := prepareLocks(p, "B", bodies[1], n)
	p.store("InvMassNormal", normalA.plus(normalB).atLeast(least))
	p.store("InvMassTangent", tangentA.plus(tangentB).atLeast(least))
	offsetAlong, offsetAcross := offset.dot(n), offset.cross(n)

	link := p.gather("ContactInfos", contact, "Friction", "Restitution", "Radius", "HasSecondPoint")
	p.store("Friction", link[0])
	p.store("Restitution", link[1])
	radius, present := link[2], [2]*value{p.constant(1), link[3]}

	local := p.gather("Contacts", contact, "Points[0].X", "Points[0].Y", "Points[1].X", "Points[1].Y")
	for i := range 2 {
		core := b.rotation.rotate(vec{local[2*i], local[2*i+1]})
		surface := core.dot(n).minus(radius)
		gap := p.store(point(i)+".Separation", offsetAlong.plus(surface).minus(plane[2]))
		p.store(point(i)+".StartSeparation", gap)
		p.store(point(i)+".TotalImpulse", zero)

		// Both levers reach to the middle of the gap.
		across := p.store(point(i)+".Normal.ArmB", core.cross(n))
		p.store(point(i)+".Normal.ArmA", across.plus(offsetAcross))
		along := p.store(point(i)+".Tangent.ArmB", gap.times(p.constant(0.5)).minus(surface))
		p.store(point(i)+".Tangent.ArmA", along.minus(offsetAlong))
	}

	impulses := p.gather("Contacts", contact, impulseFields...)
	for i, row := range rowNames {
		armA, armB := p.load(row+".ArmA"), p.load(row+".ArmB")
		k := p.load(linearOf(row)).
			plus(p.load("InvInertiaA").times(armA).times(armA)).
			plus(p.load("InvInertiaB").times(armB).times(armB))
		most := p.store(row+".EffectiveMass", present[i/2].over(k)).times(p.constant(wildSpeed)).atMost(p.constant(limit.Impulse))
		p.store(row+".Impulse", impulses[i].times(p.param("WarmStartScale")).atLeast(zero.minus(most)).atMost(most))
	}

	p.store("CrossInvMass", coupling(p, 0, 1))

	normal := p.pair().along(p.loadVec("Normal"))
	for i := range 2 {
		p.store(approach(i), zero.minus(normal.speed(normalRow(i))))
	}
}

// hasStruck reports whether a point was closing fast when the step began, and has been pushed back.
func hasStruck(p *program, i int) *value {
	return p.constant(tuning.RestitutionThreshold).below(p.load(approach(i))).and(p.constant(0).below(p.load(point(i) + ".TotalImpulse")))
}

// leastFreedom is the least share of the heavier body's inverse mass that a row is taken to
// have. Without it, a row that is nearly along a locked axis could have any mass at all.
const leastFreedom = 0.001

// prepareLocks splits a body's inverse mass by axis, and returns it along the normal and
// the tangent.
func prepareLocks(p *program, side string, body *value, n vec) (normal, tangent *value) {
	free, invMass := p.gatherVec("AxisMasks", body, "Linear"), p.load("InvMass"+side)
	p.store("InvMass"+side+"Y", invMass.times(free.y))
	p.store("InvMass"+side, invMass.times(free.x))
	xx, yy := n.x.times(n.x), n.y.times(n.y)
	return free.dot(vec{xx, yy}).times(invMass), free.dot(vec{yy, xx}).times(invMass)
}

// linearOf returns the field with the linear part of a row's inverse mass.
func linearOf(row string) string { return "InvMass" + row[strings.LastIndex(row, ".")+1:] }

var (
	impulseFields = []string{"Impulses[0].Normal", "Impulses[0].Tangent", "Impulses[1].Normal", "Impulses[1].Tangent"}
	rowNames      = []string{"Points[0].Normal", "Points[0].Tangent", "Points[1].Normal", "Points[1].Tangent"}
)

func normalRow(i int) string { return point(i) + ".Normal" }

// coupling returns the speed that a unit impulse along one point's normal gives to another point.
func coupling(p *program, from, to int) *value {
	turning := func(side string) *value {
		return p.load("InvInertia" + side).times(p.load(normalRow(from) + ".Arm" + side)).times(p.load(normalRow(to) + ".Arm" + side))
	}
	return p.load("InvMassNormal").plus(turning("A")).plus(turning("B"))
}

// direction is the rows of a contact that share a direction. They only need the
// bodies' relative speed along it, so the linear impulse is summed and applied
// once at the end.
type direction struct {
	*pair
	linear *value // (vB − vA)·d
	total  *value
}

func (b *pair) along(n vec) *direction {
	return &direction{pair: b, linear: b.b.linear.minus(b.a.linear).dot(n)}
}

// directions returns the normal and the tangent rows.
func (b *pair) directions() (normal, tangent *direction) {
	n, relative := b.p.loadVec("Normal"), b.b.linear.minus(b.a.linear)
	return &direction{pair: b, linear: relative.dot(n)}, &direction{pair: b, linear: relative.cross(n).minus(b.p.load("Conveyor"))}
}

func (d *direction) speed(row string) *value {
	return d.linear.plus(d.b.angular.times(d.p.load(row + ".ArmB"))).minus(d.a.angular.times(d.p.load(row + ".ArmA")))
}

// settle makes a row's summed impulse the given one.
func (d *direction) settle(row string, impulse *value) {
	change := impulse.minus(d.p.load(row + ".Impulse"))
	d.p.store(row+".Impulse", impulse)
	d.apply(row, change)
}

// apply changes the bodies' velocities by an impulse in a row.
func (d *direction) apply(row string, change *value) {
	p := d.p
	d.linear = d.linear.plus(p.load(linearOf(row)).times(change))
	d.a.angular = d.a.angular.minus(p.load("InvInertiaA").times(p.load(row + ".ArmA")).times(change))
	d.b.angular = d.b.angular.plus(p.load("InvInertiaB").times(p.load(row + ".ArmB")).times(change))
	if d.total == nil {
		d.total = change
	} else {
		d.total = d.total.plus(change)
	}
}

// stopping returns the summed impulse that would bring a row's speed to −bias.
func (d *direction) stopping(row string, bias *value) *value {
	mass, impulse := d.p.load(row+".EffectiveMass"), d.p.load(row+".Impulse")
	if bias != nil {
		impulse = impulse.minus(mass.times(bias))
	}
	return impulse.minus(mass.times(d.speed(row)))
}

// pushOnly holds a normal impulse to its range.
func pushOnly(impulse *value) *value {
	return impulse.atLeast(impulse.p.constant(0)).atMost(impulse.p.constant(limit.Impulse))
}

// leastDeterminant keeps two points that all but coincide from being solved with huge impulses.
const leastDeterminant = 1e-3

// solveTogether returns the summed impulses of both normal rows. Alone is what each would need if the
// other stayed as it is, and spared is how much less for each unit that the other gains.
//
// It starts from the answer for rows that may pull too. From there, one sweep over the rows is exact.
func solveTogether(p *program, alone, spared [2]*value) (first, second *value) {
	gain := func(i int, impulse *value) *value { return impulse.minus(p.load(normalRow(i) + ".Impulse")) }
	given := func(i int, other *value) *value { return pushOnly(alone[i].minus(spared[i].times(gain(1-i, other)))) }
	determinant := p.constant(1).minus(spared[0].times(spared[1])).atLeast(p.constant(leastDeterminant))
	unbounded := gain(1, alone[1]).minus(spared[1].times(gain(0, alone[0]))).over(determinant)
	first = given(0, pushOnly(unbounded.plus(p.load(normalRow(1)+".Impulse"))))
	return first, given(1, first)
}

// sparing returns the impulse that a rigid normal row is spared by a unit impulse in the other.
func sparing(p *program, i int) *value {
	return p.load("CrossInvMass").times(p.load(normalRow(i) + ".EffectiveMass"))
}

// rub solves the friction rows within Coulomb's bound, and ends the pass.
func rub(p *program, normal, tangent *direction) {
	for i := range 2 {
		row := point(i) + ".Tangent"
		most := p.load("Friction").times(p.load(point(i) + ".Normal.Impulse")).atMost(p.constant(limit.Impulse))
		tangent.settle(row, tangent.stopping(row, nil).atLeast(p.constant(0).minus(most)).atMost(most))
	}
	normal.finish(combine(p, normal.total, tangent.total), "Y")
}

// combine returns normal·n + tangent·t.
func combine(p *program, normal, tangent *value) vec {
	n := p.loadVec("Normal")
	return vec{n.x.times(normal).plus(n.y.times(tangent)), n.y.times(normal).minus(n.x.times(tangent))}
}

// warmContacts applies the impulses that the last substep ended with.
func warmContacts(p *program) {
	impulse := func(row int) *value { return p.load(rowNames[row] + ".Impulse") }
	moment := func(arm string) *value {
		term := func(row int) *value { return impulse(row).times(p.load(rowNames[row] + arm)) }
		return term(0).plus(term(1)).plus(term(2).plus(term(3)))
	}
	bodies := p.pair()
	bodies.twist(moment(".ArmA"), moment(".ArmB"))
	bodies.finish(combine(p, impulse(0).plus(impulse(2)), impulse(1).plus(impulse(3))), "Y")
}

// solveContacts pushes overlaps apart as a soft spring. A point that still has a
// gap is rigid, and may close that gap within the substep.
func solveContacts(p *program) {
	normal := p.pair().along(p.loadVec("Normal"))
	onGround := p.load("A").isReadOnly().or(p.load("B").isReadOnly())
	rate := onGround.choose(p.param("StaticSoftness.BiasRate"), p.param("ContactSoftness.BiasRate"))
	scale := onGround.choose(p.param("StaticSoftness.MassScale"), p.param("ContactSoftness.MassScale"))
	var alone, spared [2]*value
	for i := range 2 {
		gap := p.load(point(i) + ".Separation")
		// The rate is below 1/h, so the largest of the three is the right one.
		bias := gap.times(p.param("InvH")).atLeast(gap.times(rate)).atLeast(p.param("MinBias"))
		softness := p.constant(0).below(gap).choose(p.constant(1), scale)
		alone[i] = normal.stopping(normalRow(i), bias).times(softness)
		spared[i] = sparing(p, i).times(softness)
	}
	first, second := solveTogether(p, alone, spared)
	normal.settle(normalRow(0), first)
	normal.settle(normalRow(1), second)
	normal.finish(p.loadVec("Normal").times(normal.total), "Y")
}

// mayClose returns the speed at which a point would just close its gap in a substep.
func mayClose(p *program, i int) *value {
	return p.load(point(i) + ".Separation").atLeast(p.constant(0)).times(p.param("InvH"))
}

// relaxContacts measures the gaps after the bodies have moved, and takes back the
// speed that pushing them apart left in them.
func relaxContacts(p *program) {
	shifted := (&pair{p, p.shift(p.load("A")), p.shift(p.load("B"))}).along(p.loadVec("Normal"))
	for i := range 2 {
		p.store(point(i)+".Separation", p.load(point(i)+".StartSeparation").plus(shifted.speed(point(i)+".Normal")))
	}
	normal, tangent := p.pair().directions()
	var alone, spared [2]*value
	for i := range 2 {
		alone[i] = normal.stopping(normalRow(i), mayClose(p, i))
		spared[i] = sparing(p, i)
	}
	first, second := solveTogether(p, alone, spared)
	for i, impulse := range []*value{first, second} {
		p.store(point(i)+".TotalImpulse", p.load(point(i)+".TotalImpulse").plus(impulse))
		normal.settle(normalRow(i), impulse)
	}
	rub(p, normal, tangent)
}

func storeContacts(p *program) {
	var impulses []*value
	for _, row := range rowNames {
		impulses = append(impulses, p.load(row+".Impulse"))
	}
	p.scatter("Contacts", p.load("Contact"), impulseFields, impulses...)
	p.storeBits("Impacts", hasStruck(p, 0).or(hasStruck(p, 1)))
}
