package collide

import (
	"math"

	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// This file lowers a wheel onto a shape, in closed form. The wheel is a cylinder that moves across its axle. So a
// face can be clipped to the wheel's width and seen from the side, where the wheel is a circle that drops onto
// a few segments. The wheel's frame has x ahead, y up and z along the axle, and its origin is where the hub starts.

// minWheelSupport is the least cosine between a wheel's up and the normal of what it can stand on.
const minWheelSupport = 0.15

// Wheel is a cylinder at the top of its travel, in the frame of a shape's center of mass.
type Wheel struct {
	Hub               Vec
	Ahead, Up         Vec // of unit length, and at right angles
	Radius, HalfWidth float32
	Reach             float32 // how far it may drop
}

// WheelHit is where a wheel comes to rest on a shape.
type WheelHit struct {
	Drop   float64 // of the hub; below 0 if the wheel starts in the shape
	Normal Vec     // in the wheel's frame
	// Rise is how much higher the wheel would be on the top of the face or the ball that it rests on.
	Rise float64
	// OnEdge says that it rests on an edge or a small ball, so that the normal turns as soon as it rolls.
	OnEdge   bool
	Triangle int32 // −1 unless the shape is a surface
	Material uint8
}

// wheelCast is a wheel in a shape's own frame, and the first hit so far.
type wheelCast struct {
	hub, ahead, up, axle vec64
	radius, halfWidth    float64
	best                 WheelHit
	found                bool
}

// CastWheel lowers a wheel onto the shape. The wheel passes through what is above its hub, and what is too steep.
func (s *Shape) CastWheel(w *Wheel) (WheelHit, bool) {
	c := wheelCast{
		hub: widen(s.toOwn(w.Hub)), ahead: widen(s.directionToOwn(w.Ahead)), up: widen(s.directionToOwn(w.Up)),
		radius: float64(w.Radius), halfWidth: float64(w.HalfWidth),
		best: WheelHit{Drop: float64(w.Reach)},
	}
	c.axle = c.ahead.Cross(c.up)
	switch s.Kind {
	case state.Plane:
		c.ontoPlane(c.directionOf(widen(s.extent)), widen(s.extent).Dot(c.hub), far)
	case state.Sphere:
		c.ontoBall(c.pointOf(Vec{}), float64(s.Radius))
	case state.Capsule:
		c.ontoCapsule(s)
	case state.Box, state.Hull:
		var buffer coreBuffer
		polytope := s.core(&buffer)
		c.ontoPolytope(&polytope)
	case state.Mesh, state.HeightField:
		c.ontoSurface(s.surface)
	case state.Voxels:
		c.ontoCells(s)
	}
	return c.best, c.found
}

// directionOf takes a direction from the shape's own frame to the wheel's.
func (c *wheelCast) directionOf(v vec64) vec64 {
	return vec64{X: c.ahead.Dot(v), Y: c.up.Dot(v), Z: c.axle.Dot(v)}
}

// pointOf takes a point from the shape's own frame to the wheel's.
func (c *wheelCast) pointOf(p Vec) vec64 { return c.directionOf(widen(p).Sub(c.hub)) }

// offer keeps a hit if it is the first so far. Top is the height of what was hit.
func (c *wheelCast) offer(drop float64, normal vec64, top float64, onEdge bool) (kept bool) {
	if drop >= c.best.Drop || normal.Y < minWheelSupport {
		return false
	}
	c.best = WheelHit{Drop: drop, Normal: narrow(normal), Rise: top + drop + c.radius, OnEdge: onEdge, Triangle: -1}
	c.found = true
	return true
}

// extentAlong returns how far the wheel reaches from its hub along a unit direction of its frame.
func (c *wheelCast) extentAlong(v vec64) float64 {
	return float64(c.radius*math.Sqrt(float64(v.X*v.X)+float64(v.Y*v.Y))) + float64(c.halfWidth*math.Abs(v.Z))
}

// ontoPlane is given the plane's normal in the wheel's frame, how far the hub starts from it, and the height of its top.
func (c *wheelCast) ontoPlane(normal vec64, distance, top float64) (kept bool) {
	if normal.Y < minWheelSupport {
		return false
	}
	drop := (distance - c.extentAlong(normal)) / normal.Y
	touch := -drop - c.radius*normal.Y/math.Sqrt(float64(normal.X*normal.X)+float64(normal.Y*normal.Y))
	return touch < 0 && c.offer(drop, normal, top, false)
}

// sliceOf returns the radius of a ball's widest slice that is within the wheel's width, or 0.
func (c *wheelCast) sliceOf(center vec64, radius float64) float64 {
	aside := max(math.Abs(center.Z)-c.halfWidth, 0)
	return math.Sqrt(max(float64(radius*radius)-float64(aside*aside), 0))
}

func (c *wheelCast) ontoBall(center vec64, radius float64) {
	slice := c.sliceOf(center, radius)
	drop, normal, hits := dropOntoPoint(center, c.radius+slice)
	if slice > 0 && hits && center.Y+float64(slice*normal.Y) < 0 {
		c.offer(drop, normal, center.Y+slice, slice < c.radius)
	}
}

// ontoCapsule finds the ball of a capsule that the wheel meets first, by a golden-section search. Along the capsule the
// drop is convex where there is one, and so is the distance by which the wheel misses elsewhere.
func (c *wheelCast) ontoCapsule(s *Shape) {
	const rounds, golden, missed = 28, 0.6180339887498949, 1e7
	radius := float64(s.Radius)
	start := c.pointOf(s.extent.Neg())
	span := c.pointOf(s.extent).Sub(start)
	dropAt := func(fraction float64) float64 {
		center := start.AddScaled(span, fraction)
		if drop, _, hits := dropOntoPoint(center, c.radius+c.sliceOf(center, radius)); hits && math.Abs(center.Z) < c.halfWidth+radius {
			return drop
		}
		outside := vec64{X: max(math.Abs(center.X)-c.radius, 0), Z: max(math.Abs(center.Z)-c.halfWidth, 0)}
		return missed + outside.Dot(outside)
	}
	// The best fraction so far lies between the other two, which may be in either order.
	near, best, beyond := 1.0, golden, 0.0
	least := dropAt(best)
	for range rounds {
		next := beyond + float64(golden*(best-beyond))
		if drop := dropAt(next); drop < least {
			near, best, least = best, next, drop
		} else {
			near, beyond = next, near
		}
	}
	c.ontoBall(start.AddScaled(span, best), radius)
}

func (c *wheelCast) ontoPolytope(polytope *core) {
	var corners, spare [hull.MaxVertices + 2]vec64
	for face := range uint8(len(polytope.faces)) {
		normal := c.directionOf(widen(polytope.normal(face)))
		if !c.mayStopOn(normal, c.pointOf(polytope.vertex(polytope.cornersOf(face)[0]))) {
			continue
		}
		polygon := corners[:0]
		for _, corner := range polytope.cornersOf(face) {
			polygon = append(polygon, c.pointOf(polytope.vertex(corner)))
		}
		c.ontoFace(polygon, spare[:0], normal)
	}
}

// boxAround returns a box of the shape's own frame around all that the lower half of the wheel may pass.
func (c *wheelCast) boxAround() mesh.Box {
	middle := narrow(c.hub.AddScaled(c.up, float64(-0.5*(c.best.Drop+c.radius))))
	f := frame{x: narrow(c.ahead), y: narrow(c.up), z: narrow(c.axle)}
	half := f.halfSizeAround(narrow(vec64{X: c.radius, Y: 0.5 * (c.best.Drop + c.radius), Z: c.halfWidth}))
	return grownBox(middle.Sub(half), middle.Add(half), tolerance)
}

func (c *wheelCast) ontoCells(s *Shape) {
	hub := c.hub
	s.eachBlockAround(c.boxAround(), func(block voxel.Block, _ voxel.Box) {
		middle, half := s.placeOf(block.Box)
		var buffer coreBuffer
		box := Shape{Kind: state.Box, extent: half}
		polytope := box.core(&buffer)
		c.hub = hub.Sub(widen(middle))
		c.ontoPolytope(&polytope)
	})
}

func (c *wheelCast) ontoSurface(surface *mesh.Surface) {
	region := meshlanes.Region{Box: meshlanes.Box(c.boxAround())}
	var batch meshlanes.Triangles
	surface.Gather(&region, &batch, func() {
		for lane := range batch.Count {
			var corners [5]vec64
			for k := range batch.Corners {
				at := &batch.Corners[k]
				corners[k] = c.pointOf(Vec{X: at.X[lane], Y: at.Y[lane], Z: at.Z[lane]})
			}
			if material, exists := surface.MaterialOf(batch.Index[lane]); exists && c.ontoTriangle(&corners) {
				c.best.Triangle = batch.Index[lane]
				c.best.Material = material
			}
		}
	})
}

// ontoTriangle is given three corners in the wheel's frame, and room for two more.
func (c *wheelCast) ontoTriangle(corners *[5]vec64) (kept bool) {
	p, q, r := corners[0], corners[1], corners[2]
	isAside := p.Z > c.halfWidth && q.Z > c.halfWidth && r.Z > c.halfWidth || p.Z < -c.halfWidth && q.Z < -c.halfWidth && r.Z < -c.halfWidth
	normal := q.Sub(p).Cross(r.Sub(p))
	squared := normal.Dot(normal)
	if isAside || squared == 0 {
		return false
	}
	normal = normal.Scale(1 / math.Sqrt(squared))
	var spare [5]vec64
	return c.mayStopOn(normal, p) && c.ontoFace(corners[:3], spare[:0], normal)
}

// mayStopOn reports whether a face looks up, and whether the wheel would meet its plane before the first hit so far.
func (c *wheelCast) mayStopOn(normal, corner vec64) bool {
	return normal.Y > 0 && -normal.Dot(corner)-c.extentAlong(normal) < float64(c.best.Drop*normal.Y)
}

// isUnder reports whether the lowest point of the wheel, as a polygon's normal sees it, is over that polygon.
func (c *wheelCast) isUnder(polygon []vec64, normal vec64) bool {
	x := -c.radius * normal.X / math.Sqrt(float64(normal.X*normal.X)+float64(normal.Y*normal.Y))
	z := math.Copysign(c.halfWidth, -normal.Z)
	from := polygon[len(polygon)-1]
	for _, to := range polygon {
		if float64((to.Z-from.Z)*(x-from.X)) < float64((to.X-from.X)*(z-from.Z)) {
			return false
		}
		from = to
	}
	return true
}

// topOf returns the height of a polygon's highest corner.
func topOf(polygon []vec64) float64 {
	top := polygon[0].Y
	for _, corner := range polygon[1:] {
		if corner.Y > top {
			top = corner.Y
		}
	}
	return top
}

// ontoFace drops the wheel onto a convex polygon of its own frame. It writes over the polygon and the spare list.
func (c *wheelCast) ontoFace(polygon, spare []vec64, faceNormal vec64) (kept bool) {
	if faceNormal.Y >= minWheelSupport && c.isUnder(polygon, faceNormal) {
		return c.ontoPlane(faceNormal, -faceNormal.Dot(polygon[0]), topOf(polygon))
	}
	polygon = c.clipToSide(c.clipToSide(polygon, spare, 1), polygon[:0], -1)
	if len(polygon) == 0 {
		return false
	}
	first := float64(far)
	var normal vec64
	from := polygon[len(polygon)-1]
	for _, to := range polygon {
		if drop, n, hits := dropOntoSide(from, to, c.radius); hits && drop < first {
			first, normal = drop, n
		}
		if drop, n, hits := dropOntoPoint(to, c.radius); hits && drop < first {
			first, normal = drop, n
		}
		from = to
	}
	touch := -first - float64(c.radius*normal.Y)
	if isMissed := normal.Y == 0; isMissed || touch >= 0 {
		return false
	}
	// If the wheel rests on the face and not on its rim, the normal also leans to the side as the face does.
	const sameDirection = 0.005 // rad
	if math.Abs(normal.Cross(faceNormal).Z) < float64(sameDirection*normal.Dot(faceNormal)) && faceNormal.Y >= minWheelSupport {
		return c.offer(first, faceNormal, topOf(polygon), false)
	}
	return c.offer(first, normal, touch, true)
}

// clipToSide appends to dst the part of a polygon that is not past one side of the wheel: 1 or −1 along its axle.
func (c *wheelCast) clipToSide(polygon, dst []vec64, side float64) []vec64 {
	if len(polygon) == 0 {
		return dst
	}
	from := polygon[len(polygon)-1]
	fromPast := float64(side*from.Z) - c.halfWidth
	for _, to := range polygon {
		toPast := float64(side*to.Z) - c.halfWidth
		// Rounding can dent a polygon that lies along the side, which would then get more corners than there is room for.
		if (fromPast > 0) != (toPast > 0) && len(dst) < cap(dst) {
			dst = append(dst, from.AddScaled(to.Sub(from), fromPast/(fromPast-toPast)))
		}
		if toPast <= 0 && len(dst) < cap(dst) {
			dst = append(dst, to)
		}
		from, fromPast = to, toPast
	}
	return dst
}

// dropOntoPoint returns how far a circle about the origin drops until it rests on a point, both seen along z.
func dropOntoPoint(p vec64, radius float64) (drop float64, normal vec64, hits bool) {
	if math.Abs(p.X) >= radius {
		return 0, vec64{}, false
	}
	above := math.Sqrt(float64(radius*radius) - float64(p.X*p.X))
	return -p.Y - above, vec64{X: -p.X / radius, Y: above / radius}, true
}

// dropOntoSide is [dropOntoPoint] for the inside of a segment.
func dropOntoSide(a, b vec64, radius float64) (drop float64, normal vec64, hits bool) {
	const shortest = 1e-9 // m
	if a.X > b.X {
		a, b = b, a
	}
	run, rise := b.X-a.X, b.Y-a.Y
	if run < shortest || a.X >= radius || b.X <= -radius {
		return 0, vec64{}, false
	}
	inverse := 1 / math.Sqrt(float64(run*run)+float64(rise*rise))
	normal = vec64{X: float64(-rise * inverse), Y: float64(run * inverse)}
	touch := float64(-radius * normal.X)
	if touch < a.X || touch > b.X {
		return 0, vec64{}, false
	}
	return -(normal.Dot(a) + radius) / normal.Y, normal, true
}
