package softbody

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
)

const (
	// maxTouches is the most faces of soft bodies that one particle is kept from at a time.
	maxTouches = 6
	// minFacing is the cosine from which a particle counts as straight in front of a face, or behind it.
	minFacing = 0.9
)

// touch is a face of a soft body that a particle may touch, or a segment that starts at that particle. Like a
// [probe], it is measured again as it drifts.
type touch struct {
	other  int32 // the slot of the face's soft body
	face   softmesh.Face
	second uint16 // the segment's other end, or else the particle again

	along   float32    // the fraction of the segment at which the two are nearest
	weights [3]float32 // of the face's corners there
	apart   Vec        // from the face's point to the particle's, as measured
	normal  Vec
	gap     float32

	rank     float32 // the touches with the lowest are kept
	isInside bool    // the particle has to come out through the face
}

// touchList is a particle's touches, in the order of their ranks.
type touchList struct {
	count   int32
	touches [maxTouches]touch
}

func (l *touchList) add(t *touch) {
	at := l.count
	for at > 0 && t.rank < l.touches[at-1].rank {
		at--
	}
	if at < maxTouches {
		l.count = min(l.count+1, maxTouches)
		copy(l.touches[at+1:l.count], l.touches[at:])
		l.touches[at] = *t
	}
}

func cornersIn(points []softlanes.Point, face softmesh.Face) [3]Vec {
	return [3]Vec{Vec(points[face[0]].Position), Vec(points[face[1]].Position), Vec(points[face[2]].Position)}
}

// front returns the unit normal of a face, or zero if it is a segment.
func front(corners *[3]Vec) Vec {
	return corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Unit()
}

// facing returns the cosine between the touch's normal and that of its face.
func (t *touch) facing(theirs []softlanes.Point) float32 {
	corners := cornersIn(theirs, t.face)
	return front(&corners).Dot(t.normal)
}

// measure finds where the two are nearest, among some positions of the particles of each.
func (t *touch) measure(b *body, particle int32, other *body, offset Vec, ours, theirs []softlanes.Point) {
	corners := cornersIn(theirs, t.face)
	start, end := Vec(ours[particle].Position).Sub(offset), Vec(ours[t.second].Position).Sub(offset)
	if int32(t.second) == particle {
		t.weights = collide.NearestOnFace(&corners, start)
	} else {
		var onFace float32
		t.along, onFace = collide.NearestOnSegments(start, end, corners[0], corners[1])
		t.weights = [3]float32{1 - onFace, onFace}
	}
	t.apart = start.Lerp(end, t.along).Sub(collide.Weighted(&corners, t.weights))
	t.normal = t.apart.Unit()
	if t.normal == (Vec{}) || t.isInside && front(&corners).Dot(t.normal) < 0 {
		t.normal = front(&corners)
	}
	t.gap = t.apart.Dot(t.normal) - b.row.Radius - other.row.Radius
}

// solveTouches keeps a soft body's particles out of the faces that they may touch.
func (s *Solver) solveTouches(b *body) {
	if !b.hasTouches {
		return
	}
	var other *body
	var offset Vec
	for particle := range b.touches {
		list := &b.touches[particle]
		for i := range list.count {
			t := &list.touches[i]
			if other == nil || other.slot != t.other {
				other = &s.bodies[t.other]
				offset = b.offsetTo(other)
			}
			t.solve(b, int32(particle), other, offset, s.h)
		}
	}
}

// follow returns the way from the face's point to the particle's as the substep began, and how that has since changed.
func (t *touch) follow(b *body, particle int32, other *body, offset Vec) (start, moved Vec) {
	start = b.start(particle)
	moved = b.position(particle).Sub(start)
	if second := int32(t.second); second != particle {
		moved = moved.Lerp(b.position(second).Sub(b.start(second)), t.along)
		start = start.Lerp(b.start(second), t.along)
	}
	starts := other.startCorners(t.face)
	for i, corner := range t.face {
		moved = moved.AddScaled(other.position(int32(corner)).Sub(starts[i]), -t.weights[i])
	}
	return start.Sub(offset).Sub(collide.Weighted(&starts, t.weights)), moved
}

func (t *touch) solve(b *body, particle int32, other *body, offset Vec, h float32) {
	start, moved := t.follow(b, particle, other, offset)
	drift := start.Sub(t.apart)
	if end := drift.Add(moved); t.gap > 0 && end.Dot(end) < squared(t.gap) {
		return
	}
	if drift.Dot(drift) > squared(solidDrift) {
		t.measure(b, particle, other, offset, b.Env.Starts, other.Env.Starts)
		_, moved = t.follow(b, particle, other, offset)
		drift = Vec{}
	}
	depth := -closable(t.gap+t.normal.Dot(drift), h) - t.normal.Dot(moved)
	if depth <= 0 {
		return
	}
	segment, shares := softmesh.Face{uint16(particle), t.second, t.second}, [3]float32{1 - t.along, t.along}
	invMass := b.invMassAt(segment, shares) + other.invMassAt(t.face, t.weights)
	slip := moved.AddScaled(t.normal, -moved.Dot(t.normal))
	shove := withFriction(t.normal, depth, slip, geom.Sqrt(b.row.Friction*other.row.Friction), func(Vec) float32 { return invMass })
	b.pushAt(segment, shares, shove)
	other.pushAt(t.face, t.weights, shove.Neg())
}
