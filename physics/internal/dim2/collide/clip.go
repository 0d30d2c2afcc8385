package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// edges is a reference side, and the side of the other hull that faces it most
// squarely: the incident one. Facing sides run in opposite directions, so the
// incident side's ends are listed last first.
type edges struct {
	ref, inc         *Convex
	refEnds, incEnds [2]int
	turn             geom.Rot // of inc, in ref's frame
	length           float32  // of the reference side
	// at is the incident side's ends, measured from the reference side's start:
	// X along it, and Y out from it.
	at [2]geom.Vec
}

// set takes a side of ref, and the points and turn of inc in ref's frame.
func (e *edges) set(ref, inc *Convex, side int, points []geom.Vec, turn geom.Rot) {
	normal := ref.Normals[side]
	toward, facing, least := turn.Undo(normal), 0, float32(math.MaxFloat32)
	for i, n := range inc.Normals[:inc.Count] {
		if d := n.Dot(toward); d < least {
			facing, least = i, d
		}
	}
	e.ref, e.inc, e.turn = ref, inc, turn
	e.refEnds, e.incEnds = [2]int{side, ref.next(side)}, [2]int{inc.next(facing), facing}
	start, along := ref.Points[side], normal.Left()
	e.length = ref.Points[e.refEnds[1]].Sub(start).Dot(along)
	for k, i := range e.incEnds {
		d := points[i].Sub(start)
		e.at[k] = geom.Vec{X: d.Dot(along), Y: d.Dot(normal)}
	}
}

// grazing reports whether the sides meet at their very ends, if at all.
func (e *edges) grazing() bool {
	margin := min(GrazeDepth, float32(0.25*min(e.length, e.at[1].X-e.at[0].X)))
	return e.at[1].X < margin || e.at[0].X > e.length-margin
}

// roundedCorner handles the case that the cores are nearest at a vertex of each,
// and reports whether they are.
func (m *Manifold) roundedCorner(e *edges) bool {
	near := 0
	if e.at[1].Y < e.at[0].Y {
		near = 1
	}
	end, vertex := 0, geom.Vec{}
	switch x := e.at[near].X; {
	case x > e.length:
		end, vertex.X = 1, e.length
	case x >= 0:
		return false
	}
	side := e.at[1-near].Sub(e.at[near])
	if t := vertex.Sub(e.at[near]).Dot(side); t >= side.Dot(side) {
		near = 1 - near
	} else if t > 0 {
		return false
	}
	delta := e.at[near].Sub(vertex)
	if shared := e.at[1].X > 0 && e.at[0].X < e.length; shared && delta.Len()-delta.Y < tie {
		return false // as good as face to face, where two points hold better
	}
	normal := e.ref.Normals[e.refEnds[0]]
	delta = normal.Scale(delta.Y).AddScaled(normal.Left(), delta.X)
	m.corner(e.ref, e.inc, e.refEnds[end], e.incEnds[near], delta)
	if e.inc.Radius == 0 {
		m.GrazeNormal = e.turn.Apply(e.inc.skim(e.incEnds[near], e.turn.Undo(delta).Neg(), e.ref.Radius)).Neg()
	}
	return true
}

// clip makes a point at each end of the part of the incident side that lies over
// the reference side.
func (m *Manifold) clip(e *edges) {
	if e.at[1].X < -tie || e.at[0].X > e.length+tie {
		m.Separation, m.Slack = tuning.SpeculativeDistance, 0
		return
	}
	fractions := [2]float32{0, 1}
	if span := e.at[1].X - e.at[0].X; span > 1e-6 {
		fractions = [2]float32{geom.Clamp(-e.at[0].X/span, 0, 1), geom.Clamp((e.length-e.at[0].X)/span, 0, 1)}
	}
	var gaps [2]float32
	for k, t := range fractions {
		gaps[k] = e.at[0].Y + float32(t*(e.at[1].Y-e.at[0].Y)) - e.ref.Radius - e.inc.Radius
	}
	m.Separation = min(gaps[0], gaps[1])
	if m.Separation > tuning.SpeculativeDistance {
		m.Slack = leastSlack // along one side only, the gap bounds nothing
		return
	}
	m.face(e.ref, e.inc, e.refEnds[0])
	// Both points are kept, however far one is: a fast turn can bring it down
	// within the step.
	m.Count = 2
	for k, t := range fractions {
		m.Points[k] = e.inc.Points[e.incEnds[0]].Lerp(e.inc.Points[e.incEnds[1]], t)
		m.Features[k] = m.feature(e.refEnds[k], e.incEnds[k])
	}
}
