package softbody

import (
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Between soft bodies, each particle meets the other's faces. Between two ropes, each segment meets the other's segments.

// offsetTo returns the way from a soft body's origin to another's.
func (b *body) offsetTo(other *body) Vec {
	return state.Saturate(other.origin.Sub(b.origin), 2*softlanes.MaxOffset)
}

// isFilled reports whether a soft body has an inside, in which no other belongs.
func (b *body) isFilled() bool { return b.mesh.Kind == softmesh.Solid || b.isInflated() }

// searchTouches finds the faces of soft bodies that each of one's particles may touch.
func (s *Solver) searchTouches(b *body) {
	if b.island.next == nil && !b.row.SelfCollision {
		return
	}
	for i := range b.touches {
		b.touches[i].count = 0
	}
	b.hasTouches = false
	filter := b.row.Filter()
	for other := b.island; other != nil; other = other.next {
		f := touchSearch{body: b, other: other, offset: b.offsetTo(other), time: s.left()}
		f.ropes = b.mesh.Kind == softmesh.Rope && other.mesh.Kind == softmesh.Rope
		theirs := other.row.Filter()
		switch {
		case other == b && !b.row.SelfCollision:
		case other != b && !filter.Accepts(&theirs):
		case f.ropes && other.slot < b.slot: // That one finds these.
		default:
			f.run()
		}
	}
}

// touchSearch finds the touches of one soft body on another, or on itself.
type touchSearch struct {
	body, other *body
	offset      Vec
	time        float32 // that is left of the step
	ropes       bool
}

func (f *touchSearch) run() {
	b, other := f.body, f.other
	all := other.boxes[0].moved(f.offset)
	b.eachPatch(0, &all, func(patch *softmesh.Node, _ *box) bool {
		if f.ropes {
			for _, segment := range b.mesh.FacesOf(patch) {
				f.searchFrom(b.mesh.Faces[segment][0], b.mesh.Faces[segment][1], segment)
			}
			return true
		}
		for _, particle := range b.mesh.OwnedBy(patch) {
			f.searchFrom(particle, particle, -1)
		}
		return true
	})
}

// searchFrom finds the touches of a segment with some number, or of a particle that is given twice.
func (f *touchSearch) searchFrom(first, second uint16, segment int32) {
	b, other := f.body, f.other
	around := b.courseOf(softmesh.Face{first, second, second}, f.time)
	around = around.moved(f.offset.Neg())
	around = around.grown(b.row.Radius + b.margin)
	withTheirMargin := around.grown(other.row.Radius + other.margin)

	// Only the nearest face can tell whether a particle is inside a filled soft body.
	var inside touch
	nearest := float32(far)
	list := &b.touches[first]
	other.eachPatch(0, &around, func(patch *softmesh.Node, _ *box) bool {
		for _, number := range other.mesh.FacesOf(patch) {
			face := other.mesh.Faces[number]
			if other == b && (number <= segment || !f.hasComeNearer(first, face)) {
				continue
			}
			if !other.courseOverlaps(face, f.time, &withTheirMargin) {
				continue
			}
			t := touch{other: other.slot, face: face, second: second}
			t.measure(b, int32(first), other, f.offset, b.Env.Points, other.Env.Points)
			var facing float32
			if other != b && other.isFilled() {
				facing = t.facing(other.Env.Points)
			}
			if t.gap < nearest {
				nearest = t.gap
				inside = t
				inside.isInside = facing < -minFacing
			}
			if facing >= -minFacing && f.rank(&t, first) {
				list.add(&t)
			}
		}
		return true
	})
	if inside.isInside {
		inside.measure(b, int32(first), other, f.offset, b.Env.Points, other.Env.Points)
		inside.rank = inside.gap
		list.add(&inside)
	}
	b.hasTouches = b.hasTouches || list.count > 0
}

// courseOf returns the box around a face's corners, now and some time on.
func (b *body) courseOf(face softmesh.Face, time float32) box {
	around := emptyBox
	for _, corner := range face {
		position := b.position(int32(corner))
		around.include(position)
		around.include(position.AddScaled(b.velocity(int32(corner)), time))
	}
	return around
}

// courseOverlaps reports whether the box of [body.courseOf] would overlap another. It does unless all of the course is
// beyond one side of that, which is much quicker to tell than the box is to make.
func (b *body) courseOverlaps(face softmesh.Face, time float32, other *box) bool {
	beyond := other.sidesBeyond(b.position(int32(face[0])))
	beyond &= other.sidesBeyond(b.position(int32(face[1])))
	beyond &= other.sidesBeyond(b.position(int32(face[2])))
	for _, corner := range face {
		if beyond == 0 {
			break
		}
		beyond &= other.sidesBeyond(b.position(int32(corner)).AddScaled(b.velocity(int32(corner)), time))
	}
	return beyond == 0
}

// hasComeNearer reports whether a particle and a face of one soft body have come, or are coming, much nearer than
// they are at rest. That leaves out all that are near only because they are neighbors.
func (f *touchSearch) hasComeNearer(particle uint16, face softmesh.Face) bool {
	const squaredShare = 0.4
	b := f.body
	// Each of these is three times the way from the particle to the middle of the face.
	var atRest, now, closing Vec
	rest, position, velocity := Vec(b.mesh.Points[particle]), b.position(int32(particle)), b.velocity(int32(particle))
	for _, corner := range face {
		atRest = atRest.Add(Vec(b.mesh.Points[corner]).Sub(rest))
		now = now.Add(b.position(int32(corner)).Sub(position))
		closing = closing.Add(b.velocity(int32(corner)).Sub(velocity))
	}
	later := now.AddScaled(closing, f.time)
	hasPassed := now.Dot(later) < 0
	return hasPassed || scalar.Min(now.Dot(now), later.Dot(later)) < float32(squaredShare*atRest.Dot(atRest))
}

// rank gives a touch the gap that its course leads to, and reports whether it is worth keeping.
func (f *touchSearch) rank(t *touch, particle uint16) bool {
	b, other := f.body, f.other
	if other == b {
		// Two points that overlap at rest must not push each other.
		rest := func(particle uint16) Vec { return Vec(b.mesh.Points[particle]) }
		corners := [3]Vec{rest(t.face[0]), rest(t.face[1]), rest(t.face[2])}
		apart := rest(particle).Lerp(rest(t.second), t.along).Sub(collide.Weighted(&corners, t.weights))
		if apart.Dot(apart) < squared(3*b.row.Radius) {
			return false
		}
	}
	closing := b.velocity(int32(particle)).Lerp(b.velocity(int32(t.second)), t.along)
	for i, corner := range t.face {
		closing = closing.AddScaled(other.velocity(int32(corner)), -t.weights[i])
	}
	t.rank = t.gap + scalar.Min(0, float32(t.normal.Dot(closing)*f.time))
	return t.rank < b.margin+other.margin
}
