package softbody

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// link is an anchor in the running step.
type link struct {
	slot      int32
	soft      int32
	particle  int32
	proxy     int32 // or theWorld
	isDynamic bool

	// These are as the step began: the body's center of mass or else the target, from the soft body's origin, and
	// the way from there to the anchor.
	center, arm Vec
	maxForce    float32
	paths       [2]path // that tether it, if its body is dynamic

	shove Vec // the sum of those that it has given its body
}

// linkAnchors lists the anchors of the active soft bodies, but for those on disabled bodies.
func (s *Solver) linkAnchors() {
	for slot := range s.state.Anchors.Rows {
		row := s.state.Anchors.At(int32(slot))
		if !row.Live() || s.state.SoftBodies.At(row.SoftBody).Asleep {
			continue
		}
		b := &s.bodies[row.SoftBody]
		l := link{slot: int32(slot), soft: row.SoftBody, particle: row.Particle, proxy: theWorld, center: b.local(row.Target), maxForce: row.MaxForce}
		holder := row.Body - 1
		if holder != theWorld {
			body := s.state.Bodies.At(holder)
			if body.Disabled {
				continue
			}
			l.proxy = s.proxyFor(holder)
			l.isDynamic = body.Type == state.Dynamic
			l.center = state.Saturate(s.env.SolverBodies[holder].Center.Sub(b.origin), softlanes.MaxOffset)
			l.arm = body.Rotation.Apply(row.Point.Sub(body.Center))
		}
		s.links = append(s.links, l)
		if note := &b.notes[row.Particle]; note.holder == nobody && row.MaxForce == 0 {
			note.holder = holder
			note.link = int32(len(s.links))
		}
	}
}

// tetherLinks gives their paths to the anchors that carry dynamic bodies. A particle's own tether does not move the root,
// and so cannot bear more than the particle.
func (s *Solver) tetherLinks() {
	for i := range s.links {
		l := &s.links[i]
		l.paths = [2]path{{root: noRoot}, {root: noRoot}}
		if b := &s.bodies[l.soft]; b.hasPaths && l.isDynamic && l.maxForce == 0 {
			if note := &s.tethers.notesOf(b)[l.particle]; !note.isRoot {
				l.paths = note.paths
			}
		}
	}
}

// fixedProxy stands for the world. Nothing writes to it.
var fixedProxy = proxy{turn: geom3d.NoRot()}

// hold is where an anchor is in the running substep.
type hold struct {
	proxy      *proxy
	arm, start Vec
}

func (s *Solver) holdOf(l *link) hold {
	p := &fixedProxy
	if l.proxy != theWorld {
		p = &s.proxies[l.proxy]
	}
	arm := p.turn.Apply(l.arm)
	return hold{p, arm, l.center.Add(p.shift).Add(arm)}
}

// travel returns how far the anchor goes in a substep.
func (h *hold) travel(substep float32) Vec { return h.proxy.at(h.arm).Scale(substep) }

func (s *Solver) solveLinks() {
	for i := range s.links {
		l := &s.links[i]
		for _, way := range l.paths {
			if way.root != noRoot {
				s.solveTether(l, way)
			}
		}
	}
	for i := range s.links {
		s.solveLink(&s.links[i])
	}
}

// solveTether keeps an anchor's body within the length of a path from its root, and pulls the root's body too.
func (s *Solver) solveTether(l *link, way path) {
	b := &s.bodies[l.soft]
	load := s.holdOf(l)
	root := hold{proxy: &fixedProxy, start: b.start(way.root)}
	var rootLink *link
	if number := b.notes[way.root].link; number != 0 {
		rootLink = &s.links[number-1]
		root = s.holdOf(rootLink)
	}
	if root.proxy == load.proxy {
		return
	}
	span := load.start.Sub(root.start)
	allowed := scalar.Max(way.length, span.Len()-float32(tuning.MaxPushSpeed*s.h))
	span = span.Add(load.travel(s.h)).Sub(root.travel(s.h))
	excess := span.Len() - allowed
	if excess <= 0 {
		return
	}
	along := span.Unit()
	shove := along.Scale(shoveFor(excess, load.proxy.invMassAlong(load.arm, along)+root.proxy.invMassAlong(root.arm, along)))
	load.proxy.push(load.arm, shove.Neg(), s.h)
	root.proxy.push(root.arm, shove, s.h)
	l.shove = l.shove.Sub(shove)
	if rootLink != nil {
		rootLink.shove = rootLink.shove.Add(shove)
	}
}

// solveLink moves a particle with its anchor. It closes a gap between them evenly over the rest of the step, so a
// target that is set before each step moves smoothly.
func (s *Solver) solveLink(l *link) {
	b := &s.bodies[l.soft]
	hold := s.holdOf(l)
	start := b.start(l.particle)
	gap := start.Sub(hold.start).Scale(1 / float32(s.total-s.done))
	miss := b.position(l.particle).Sub(start).Sub(hold.travel(s.h)).Add(gap)
	along := miss.Unit()
	strength := shoveFor(miss.Dot(along), b.invMassOf(l.particle)+hold.proxy.invMassAlong(hold.arm, along))
	if l.maxForce > 0 {
		strength = scalar.Min(strength, float32(l.maxForce*squared(s.h)))
	}
	shove := along.Scale(strength)
	b.push(l.particle, shove.Neg())
	hold.proxy.push(hold.arm, shove, s.h)
	l.shove = l.shove.Add(shove)
}
