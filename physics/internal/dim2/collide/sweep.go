package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// Sweep is a body's steady motion over a step, in the frame of a still one.
type Sweep struct {
	Start       Transform
	Translation geom.Vec
	Angle       float32
}

// At returns the pose at a fraction of the sweep.
func (s Sweep) At(t float32) Transform {
	if t == 0 {
		return s.Start
	}
	return Transform{s.Start.Position.AddScaled(s.Translation, t), geom.RotOf(float32(t * s.Angle)).Add(s.Start.Rotation)}
}

const (
	// skim is how deep a hull may cut into another without being stopped.
	// Stopping costs it the rest of the step, and the solver mends a cut so shallow.
	skim = 4 * tuning.LinearSlop
	// pith is the part of a hull that may not pass through what it already touches.
	pith = 0.25
	// advances bounds the search for a time of impact. Ending early is safe: the
	// body stops short.
	advances = 24
	// searches bounds how often [Enters] takes up such a search again.
	searches = 4
)

// TimeOfTouch returns the fraction of a sweep at which the moving hull first touches the still one, or 1
// if it never does.
func TimeOfTouch(still, moving *Convex, sweep Sweep) float32 {
	if still.BackFaces(moving, sweep.Start) {
		return 1
	}
	return firstTouch(still, moving, sweep, contactDistance(still, moving))
}

// TimeOfImpact returns the fraction of a sweep at which the moving hull has to stop for
// the still one, or 1 if it need not. Sunk is how deep it already is in other shapes. A cut no deeper
// than that is no impact: it is the next piece of the same ground, or the squeeze of a pile.
func TimeOfImpact(still, moving *Convex, sweep Sweep, sunk float32) float32 {
	touch := TimeOfTouch(still, moving, sweep)
	if touch >= 1 {
		return 1
	}
	// A hull that touches already is the solver's business, unless its pith would too.
	depth := float32((1 - pith) * moving.Inradius)
	if touch > 0 {
		depth = min(depth, sunk+skim)
	}
	var inner Convex
	inner.inset(moving, depth)
	switch deep := firstTouch(still, &inner, sweep, contactDistance(still, &inner)); {
	case deep >= 1:
		return 1
	case touch > 0:
		return touch
	case deep > 0:
		return deep
	}
	return keepCentroidOut(still, moving, sweep)
}

// Enters reports whether the moving hull starts clear of the still one, and comes to overlap it
// during a sweep.
func Enters(still, moving *Convex, sweep Sweep) bool {
	// Two cores are only ever brought to within the slop, so a sharp hull is shrunk by more than that.
	var inner Convex
	inner.inset(moving, geom.Clamp(2*tuning.LinearSlop-still.Radius-moving.Radius, 0, float32(0.5*moving.Inradius)))
	target := contactDistance(still, &inner)
	// A search that has run out of advances goes on from where it stopped.
	for range searches {
		t := firstTouch(still, &inner, sweep, target)
		if t == 0 || t >= 1 {
			return false
		}
		sweep = Sweep{sweep.At(t), sweep.Translation.Scale(1 - t), float32(sweep.Angle * (1 - t))}
		if firstTouch(still, &inner, sweep, target) == 0 {
			return true
		}
	}
	return false
}

// keepCentroidOut is the last resort, for a hull that is deep in another. Its
// centroid may go half of the way that is left, so it never passes the core.
func keepCentroidOut(still, moving *Convex, sweep Sweep) float32 {
	point := Convex{Count: 1}
	point.Points[0] = moving.Centroid
	center := sweep.Start.Apply(moving.Centroid)
	switch _, out, distance := nearest(still, &point, []geom.Vec{center}, sweep.Start); {
	case distance >= tie:
		return firstTouch(still, &point, sweep, min(tuning.LinearSlop, float32(0.5*distance)))
	case distance > 0 && out.Dot(sweep.At(1).Apply(moving.Centroid).Sub(center)) < 0:
		return 0
	}
	return 1
}

// contactDistance is how near two cores are brought: near enough for a contact.
func contactDistance(a, b *Convex) float32 {
	return max(tuning.LinearSlop, a.Radius+b.Radius-tuning.LinearSlop)
}

// inset makes h another hull with its surface moved in by a depth, which is less
// than the inradius. Where that would turn a side round, h is a smaller copy.
func (h *Convex) inset(from *Convex, depth float32) {
	*h = *from
	h.Radius = max(from.Radius-depth, 0)
	depth -= from.Radius
	if depth <= 0 || h.Count < 3 {
		return
	}
	for i, n := range h.Normals[:h.Count] {
		j := h.next(i)
		h.Points[j] = from.Points[j].AddScaled(n.Add(h.Normals[j]), -depth/max(1+n.Dot(h.Normals[j]), 1e-6))
	}
	for i, n := range h.Normals[:h.Count] {
		if n.Left().Dot(h.Points[h.next(i)].Sub(h.Points[i])) <= 0 {
			for k, p := range from.Points[:h.Count] {
				h.Points[k] = p.Lerp(h.Centroid, depth/(from.Inradius-from.Radius))
			}
			return
		}
	}
}

// firstTouch is conservative advancement. The nearest points of the two cores give
// a plane between them, and time moves on until a vertex could be within
// the target distance of it.
func firstTouch(still, moving *Convex, sweep Sweep, target float32) float32 {
	tolerance := float32(0.25 * min(target, tuning.LinearSlop))
	t := float32(0)
	for range advances {
		pose := sweep.At(t)
		var buf [geom.MaxVertices]geom.Vec
		points := moving.place(&buf, pose)
		on, normal, distance := nearest(still, moving, points, pose)
		if distance < target+tolerance {
			return t
		}
		closing, step := -normal.Dot(sweep.Translation), 1-t
		reached := false
		for i, p := range points {
			room := max(normal.Dot(p.Sub(on)), distance) - target
			if speed := closing + float32(geom.Abs(sweep.Angle)*moving.Points[i].Len()); room < speed*step {
				step, reached = room/speed, true
			}
		}
		if !reached {
			return 1
		}
		t += step
	}
	return t
}

// nearest returns the point of a's core that is nearest to b's, the direction to
// b, and the distance, which is 0 if they overlap. Points are b's, in a's frame.
func nearest(a, b *Convex, points []geom.Vec, pose Transform) (on, normal geom.Vec, distance float32) {
	best := float32(math.MaxFloat32)
	// Two points or segments overlap only by crossing, and a polygon holds a
	// point only if none of its sides has that point outside.
	separate := a.Count+b.Count <= 3
	for i, start := range a.Points[:a.Count] {
		n, outside := a.Normals[i], a.Count > 1
		for _, p := range points {
			outside = outside && n.Dot(p.Sub(start)) > 0
			if q, inner := nearestOnSide(start, a.Points[a.next(i)], p); p.Sub(q).Dot(p.Sub(q)) < best {
				best, on, normal = p.Sub(q).Dot(p.Sub(q)), q, direction(p.Sub(q), n, inner)
			}
		}
		separate = separate || outside
	}
	for j := 0; j < len(points) && len(points) > 1; j++ {
		n, outside := pose.Rotation.Apply(b.Normals[j]), true
		for _, p := range a.Points[:a.Count] {
			outside = outside && n.Dot(p.Sub(points[j])) > 0
			if q, inner := nearestOnSide(points[j], points[b.next(j)], p); q.Sub(p).Dot(q.Sub(p)) < best {
				best, on, normal = q.Sub(p).Dot(q.Sub(p)), p, direction(q.Sub(p), n, inner)
			}
		}
		separate = separate || outside
	}
	if inLine := a.Count == 2 && b.Count == 2 && geom.Abs(a.Normals[0].Cross(pose.Rotation.Apply(b.Normals[0]))) < 1e-4; !separate && !inLine {
		return on, normal, 0
	}
	return on, normal.Unit(), geom.Sqrt(best)
}

// nearestOnSide returns the point of a side that is nearest to p, and whether it
// lies between the ends.
func nearestOnSide(start, end, p geom.Vec) (q geom.Vec, inner bool) {
	side := end.Sub(start)
	switch t, length := p.Sub(start).Dot(side), side.Dot(side); {
	case t <= 0:
		return start, false
	case t >= length:
		return end, false
	default:
		return start.AddScaled(side, t/length), true
	}
}

// direction prefers a side's normal to a short difference, which is imprecise.
func direction(delta, normal geom.Vec, inner bool) geom.Vec {
	switch {
	case !inner:
		return delta
	case delta.Dot(normal) < 0:
		return normal.Neg()
	}
	return normal
}
