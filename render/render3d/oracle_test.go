package render3d_test

import (
	"math"
	"math/rand/v2"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d"
)

// This file is a ray tracer that shares no code with the renderer. It works in each shape's own frame.

// object is a shape at a pose. Its id is its index plus 1.
type object struct {
	shape geom3d.Shape
	pose  geom3d.Pose
}

type objects []object

func (all objects) list(p render3d.Paint) *render3d.List {
	l := new(render3d.List)
	for i, o := range all {
		l.Shape(o.shape, o.pose, p, uint64(i+1))
	}
	return l
}

// entry is where a ray enters a shape.
type entry struct {
	distance float32
	normal   geom3d.Vec
	id       uint64 // 0 for a miss
}

// trace returns the first entry that is at least some way along a ray.
func (all objects) trace(origin geom3d.Pos, direction geom3d.Vec, least float32) entry {
	first := entry{distance: math.MaxFloat32}
	for i, o := range all {
		o.pose.Rotation = o.pose.Rotation.Unit()
		enter(o.shape, o.pose.ToLocal(origin), o.pose.Rotation.Undo(direction), func(distance float32, normal geom3d.Vec) {
			if distance >= least && distance < first.distance {
				first = entry{distance, o.pose.Rotation.Apply(normal), uint64(i + 1)}
			}
		})
	}
	return first
}

type visitor func(distance float32, normal geom3d.Vec)

// local returns a ray in a shape's own frame, and a visitor that turns normals back.
func local(offset geom3d.Vec, rotation geom3d.Quat, origin, direction geom3d.Vec, visit visitor) (o, d geom3d.Vec, v visitor) {
	rotation = rotation.Unit()
	return rotation.Undo(origin.Sub(offset)), rotation.Undo(direction), func(distance float32, normal geom3d.Vec) {
		visit(distance, rotation.Apply(normal))
	}
}

func enter(shape geom3d.Shape, origin, direction geom3d.Vec, visit visitor) {
	switch s := shape.(type) {
	case geom3d.Sphere:
		enterCapsule(geom3d.Capsule{A: s.Center, B: s.Center, Radius: s.Radius}, origin, direction, visit)
	case geom3d.Capsule:
		enterCapsule(s, origin, direction, visit)
	case geom3d.Plane:
		normal := s.Normal.Unit()
		if rate := normal.Dot(direction); rate < 0 {
			visit(normal.Dot(s.Point.Sub(origin))/rate, normal)
		}
	case geom3d.Cuboid:
		origin, direction, visit = local(s.Center, s.Rotation, origin, direction, visit)
		normals := [6]geom3d.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}
		enterConvex(6, func(i int) (normal, point geom3d.Vec) { return normals[i], normals[i].Mul(s.HalfSize) }, origin, direction, visit)
	case geom3d.Hull:
		origin, direction, visit = local(s.Offset(), s.Rotation(), origin, direction, visit)
		var corners [geom3d.MaxHullVertices]int
		face := func(i int) (normal, point geom3d.Vec) {
			return s.FaceNormal(i), s.Vertex(s.FaceVertices(i, corners[:0])[0])
		}
		enterConvex(s.FaceCount(), face, origin, direction, visit)
	case geom3d.Mesh:
		origin, direction, visit = local(s.Offset(), s.Rotation(), origin, direction, visit)
		enterTriangles(s.TriangleCount(), s.Triangle, origin, direction, visit)
	case geom3d.HeightField:
		origin, direction, visit = local(s.Offset(), s.Rotation(), origin, direction, visit)
		enterTriangles(s.TriangleCount(), s.Triangle, origin, direction, visit)
	}
}

// enterCapsule steps along the ray by its distance from the capsule, until that is nothing.
func enterCapsule(c geom3d.Capsule, origin, direction geom3d.Vec, visit visitor) {
	segment := c.B.Sub(c.A)
	previous := float32(math.MaxFloat32)
	for travelled := float32(0); ; {
		p := origin.AddScaled(direction, travelled).Sub(c.A)
		share := min(max(p.Dot(segment)/(segment.Dot(segment)+1e-20), 0), 1)
		away := p.AddScaled(segment, -share)
		gap := away.Len() - c.Radius
		if gap < 1e-4 {
			if travelled > 0 {
				visit(travelled, away.Unit())
			}
			return
		}
		if gap >= previous {
			return
		}
		previous = gap
		travelled += gap
	}
}

func enterConvex(faces int, face func(int) (normal, point geom3d.Vec), origin, direction geom3d.Vec, visit visitor) {
	in, out := float32(-math.MaxFloat32), float32(math.MaxFloat32)
	var inNormal geom3d.Vec
	for i := range faces {
		normal, point := face(i)
		rate := normal.Dot(direction)
		distance := normal.Dot(point.Sub(origin)) / rate
		if rate >= 0 {
			out = min(out, distance)
		} else if distance > in {
			in = distance
			inNormal = normal
		}
	}
	if in <= out {
		visit(in, inNormal)
	}
}

// enterTriangles takes both sides, as suits an open surface.
func enterTriangles(count int, triangle func(int) (geom3d.Triangle, bool), origin, direction geom3d.Vec, visit visitor) {
	for i := range count {
		t, ok := triangle(i)
		if !ok {
			continue
		}
		rate := t.Normal.Dot(direction)
		distance := t.Normal.Dot(t.Vertices[0].Sub(origin)) / rate
		p := origin.AddScaled(direction, distance)
		inside := true
		for k, from := range t.Vertices {
			inside = inside && t.Vertices[(k+1)%3].Sub(from).Cross(p.Sub(from)).Dot(t.Normal) >= 0
		}
		if inside {
			visit(distance, t.Normal.Scale(float32(math.Copysign(1, float64(-rate)))))
		}
	}
}

// randomConvex returns a sphere, a capsule, a box or a hull, off its body's origin.
func randomConvex(r *rand.Rand) geom3d.Shape {
	size := func() float32 { return 0.2 + r.Float32() }
	offset := randomVec(r, 0.5)
	rotation := geom3d.AxisAngle(randomVec(r, 1), 6*r.Float32())
	switch r.IntN(4) {
	case 0:
		return geom3d.Sphere{Center: offset, Radius: size()}
	case 1:
		return geom3d.Capsule{A: offset, B: randomVec(r, 2), Radius: size() / 2}
	case 2:
		return geom3d.Box(size(), size(), size()).At(offset, rotation)
	}
	points := make([]geom3d.Vec, 8)
	for i := range points {
		points[i] = randomVec(r, 1.3).Add(vec(1, 0, 0))
	}
	return must(geom3d.NewHull(points)).At(offset, rotation)
}

func randomObjects(r *rand.Rand, count int, center geom3d.Pos, reach float32) (all objects) {
	for range count {
		all = append(all, object{randomConvex(r), randomPose(r, center, reach)})
	}
	return all
}
