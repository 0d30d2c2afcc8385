package softbody

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// A contact is measured again once it has drifted so far, in m. The triangles of a mesh are dearer to find, and flat.
const (
	solidDrift   = 0.005
	surfaceDrift = 0.02
)

// probe is a particle or a face that may touch a neighbor. It holds their gaps as they were last measured, in the
// place that the neighbor had as the step began.
//
// A gap is always measured as a substep begins, when the two are still apart. So no speed takes a particle through
// a shape, and the plane of a gap from afar stops nothing that would have missed.
type probe struct {
	at        Vec     // the point that was measured
	clearance float32 // how far it can move from there and touch nothing
	reach     float32 // how far it can move before it may touch more than the gaps say
	corners   softmesh.Face
	isFace    bool // otherwise it is the first corner alone
	collide.Gaps
	weights [3]float32 // of a face's corners in the point
}

// solveProbes keeps a soft body out of either the neighbors that it can push, or all the others.
func (s *Solver) solveProbes(b *body, pushable bool) {
	for i := range b.neighbors {
		n := &b.neighbors[i]
		p := &s.proxies[n.proxy]
		if p.pushable != pushable {
			continue
		}
		c := &b.contact
		*c = contact{body: b, neighbor: n, proxy: p, h: s.h, maxDrift: squared(solidDrift), isSolid: n.collider.IsSolid()}
		if !c.isSolid {
			c.maxDrift = squared(surfaceDrift)
		}
		if pushable {
			c.solveEach(b.probes[n.firstProbe:n.endProbe])
			continue
		}
		// A particle has one probe with a neighbor, and this neighbor does not yield. So those probes share nothing.
		b.share((*body).solveParticleProbes, int(n.firstFace-n.firstProbe), probeGrain)
		c.solveEach(b.probes[n.firstFace:n.endProbe])
	}
}

// solveParticleProbes solves some of the running contact's probes of particles.
func (b *body) solveParticleProbes(lo, hi int) {
	c := b.contact // A worker needs its own, since it holds the probe at hand.
	probes := b.probes[c.neighbor.firstProbe:][lo:hi]
	if c.isSolid && !c.proxy.moves && !c.neighbor.isOneWay {
		c.solveFixed(probes)
	} else {
		c.solveEach(probes)
	}
}

// contact solves the probes of one soft body with one neighbor.
type contact struct {
	body     *body
	neighbor *neighbor
	proxy    *proxy
	h        float32
	maxDrift float32 // squared
	isSolid  bool

	// These are of the probe at hand.
	start Vec // where its point was as the substep began, with the neighbor at rest
	moved Vec // how far the point has since moved over the neighbor, in the same axes
	arm   Vec // from the neighbor's center of mass to the point, in the world
}

func (b *body) startCorners(face softmesh.Face) [3]Vec { return cornersIn(b.Env.Starts, face) }

// follow finds where a probe's point is.
func (c *contact) follow(p *probe) {
	b := c.body
	if p.isFace {
		starts := b.startCorners(p.corners)
		c.start = collide.Weighted(&starts, p.weights)
		c.moved = Vec{}
		for i, corner := range p.corners {
			c.moved = c.moved.AddScaled(b.position(int32(corner)).Sub(starts[i]), p.weights[i])
		}
	} else {
		c.start = b.start(int32(p.corners[0]))
		c.moved = b.position(int32(p.corners[0])).Sub(c.start)
	}
	if body := c.proxy; body.moves {
		c.arm = c.start.Sub(c.neighbor.center).Sub(body.shift)
		c.moved = body.turn.Undo(c.moved.AddScaled(body.at(c.arm), -c.h))
		c.start = c.neighbor.center.Add(body.turn.Undo(c.arm))
	}
}

// solveFixed is a quicker [contact.solve] for the most common probes: particles on a solid shape that does not move.
func (c *contact) solveFixed(probes []probe) {
	points, starts := c.body.Env.Points, c.body.Env.Starts
	conveyed, friction := c.neighbor.conveyor.Scale(c.h), c.neighbor.friction
	for i := range probes {
		p := &probes[i]
		particle, start, gap := &points[p.corners[0]], Vec(starts[p.corners[0]].Position), &p.Gaps.Gaps[0]
		drift, moved := start.Sub(p.at), Vec(particle.Position).Sub(start)
		closing := -gap.Normal.Dot(moved)
		// All of the shape lies behind the old plane, so a particle that stays in front needs no new one.
		switch depth := closing - closable(gap.Distance+gap.Normal.Dot(drift), c.h); {
		case depth <= 0 || particle.InvMass == 0:
		case drift.Dot(drift) > c.maxDrift:
			c.solve(p)
		default:
			slip := moved.Sub(conveyed)
			slip = slip.AddScaled(gap.Normal, -slip.Dot(gap.Normal))
			if grip, squaredSlip := float32(friction*depth), slip.Dot(slip); squaredSlip > squared(grip) {
				slip = slip.Scale(grip / geom.Sqrt(squaredSlip))
			}
			particle.Position = point.Vec(Vec(particle.Position).Add(gap.Normal.Scale(depth).Sub(slip)))
		}
	}
}

func (c *contact) solveEach(probes []probe) {
	for i := range probes {
		c.solve(&probes[i])
	}
}

func (c *contact) solve(p *probe) {
	c.follow(p)
	drift := c.start.Sub(p.at)
	end := drift.Add(c.moved)
	distance := end.Dot(end)
	if distance < squared(p.clearance) {
		return
	}
	if distance >= squared(p.reach) || drift.Dot(drift) > c.maxDrift {
		c.measure(p)
		drift = Vec{}
	}
	for i := range p.Count {
		gap := &p.Gaps.Gaps[i]
		if c.letsThrough(gap) {
			continue
		}
		if depth := -closable(gap.Distance+gap.Normal.Dot(drift), c.h) - gap.Normal.Dot(c.moved); depth > 0 {
			c.separate(p, i, depth)
		}
	}
}

// letsThrough reports whether the neighbor is one-way, and a gap leads to a point that is not on top of it. A point
// that is well inside is on its way through.
func (c *contact) letsThrough(gap *collide.Gap) bool {
	const maxDepth = 1.5 // in radii of the soft body, of which its own thickness takes one
	return c.neighbor.isOneWay && (gap.Normal.Y < tuning.MinOneWayRise || gap.Distance < float32(-maxDepth*c.body.row.Radius))
}

// closable returns how much of a gap may be closed in a substep. For an overlap, it is minus how much must be undone.
func closable(gap, h float32) float32 {
	if gap >= 0 {
		return gap
	}
	return scalar.Max(gap, float32(scalar.Max(float32(tuning.SoftPushRate*gap), -tuning.SoftPushSpeed)*h))
}

// measure finds a probe's gaps as the substep began.
func (c *contact) measure(p *probe) {
	b, n := c.body, c.neighbor
	radius := b.row.Radius
	p.Count = 1
	p.reach = far
	switch {
	case p.isFace:
		corners := b.startCorners(p.corners)
		for i, corner := range corners {
			corners[i] = n.toCollider(n.toRest(c.proxy, corner))
		}
		p.Gaps.Gaps[0], p.weights = n.collider.GapToFace(&corners)
		c.follow(p)
	case c.isSolid:
		p.Gaps.Gaps[0] = n.collider.GapTo(n.toCollider(c.start), far)
	default:
		// A fast particle looks some substeps ahead, but not so far that it would find very many triangles.
		const substeps, mostAhead = 8, 0.1
		travel := c.moved.Len()
		p.reach = surfaceDrift + scalar.Max(travel+travel, scalar.Min(float32(substeps*travel), mostAhead))
		n.collider.FindGaps(n.toCollider(c.start), radius+p.reach, float32(0.5*radius), &p.Gaps)
	}

	p.at = c.start
	p.clearance = p.reach
	for i := range p.Count {
		gap := &p.Gaps.Gaps[i]
		gap.Normal = n.rotation.Apply(gap.Normal)
		gap.Distance -= radius
		p.clearance = scalar.Min(p.clearance, scalar.Max(0, gap.Distance))
	}
}

// separate moves a probe's point out along the normal of one gap by a depth, and holds it back by friction.
func (c *contact) separate(p *probe, gap uint8, depth float32) {
	b, n := c.body, c.neighbor
	normal, friction := p.Gaps.Gaps[gap].Normal, n.friction
	if material, isOwn := n.collider.Material(p.Materials[gap]); isOwn {
		friction = geom.Sqrt(material.Friction * b.row.Friction)
	}
	slip := c.moved.AddScaled(n.conveyor, -c.h)
	slip = slip.AddScaled(normal, -slip.Dot(normal))

	invMass := b.invMassOf(int32(p.corners[0]))
	if p.isFace {
		invMass = b.invMassAt(p.corners, p.weights)
	}
	if c.proxy.moves {
		normal, slip = c.proxy.turn.Apply(normal), c.proxy.turn.Apply(slip)
	}
	shove := withFriction(normal, depth, slip, friction, func(direction Vec) float32 {
		return invMass + c.proxy.invMassAlong(c.arm, direction)
	})
	if p.isFace {
		b.pushAt(p.corners, p.weights, shove)
	} else {
		b.push(int32(p.corners[0]), shove)
	}
	c.proxy.push(c.arm, shove.Neg(), c.h)
	if p.Count > 1 {
		c.follow(p)
	}
}

// withFriction returns the shove that undoes a depth along a normal, and as much of a slip as friction can.
func withFriction(normal Vec, depth float32, slip Vec, friction float32, invMassAlong func(direction Vec) float32) Vec {
	pressing := shoveFor(depth, invMassAlong(normal))
	along := slip.Unit()
	holding := scalar.Min(shoveFor(slip.Dot(along), invMassAlong(along)), float32(friction*pressing))
	return normal.Scale(pressing).AddScaled(along, -holding)
}

// invMassAt returns the inverse mass of a point of a face. It is never much less than that of a corner, so that a
// point beside a pin does not fling the far corners.
func (b *body) invMassAt(face softmesh.Face, weights [3]float32) (invMass float32) {
	if face[1] == face[2] {
		weights = [3]float32{weights[0], weights[1] + weights[2]}
	}
	var linear float32
	for i, corner := range face {
		term := float32(b.invMassOf(int32(corner)) * weights[i])
		linear += term
		invMass += float32(term * weights[i])
	}
	return scalar.Max(invMass, float32(0.25*linear))
}

// pushAt is [body.push] for a point of a face.
func (b *body) pushAt(face softmesh.Face, weights [3]float32, shove Vec) {
	for i, corner := range face {
		b.push(int32(corner), shove.Scale(weights[i]))
	}
}
