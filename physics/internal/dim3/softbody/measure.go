package softbody

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Stored is a soft body as the state has it. Its methods only read that, so any number may run at once.
type Stored struct {
	Row       *state.SoftBody
	Particles []state.Particle
	Mesh      *softmesh.Mesh
}

// MassOf returns the mass of a particle.
func (s Stored) MassOf(particle int) float32 {
	return s.Row.Mass / float32(s.Row.Count) / s.Mesh.InvMasses[particle]
}

// from returns the way from a place to a particle.
func (s Stored) from(origin geom3d.Pos, particle uint16) point.Wide {
	return point.Vec(s.Particles[particle].Position.Sub(origin)).Wide()
}

// Center returns where the center of mass is, and its velocity.
func (s Stored) Center() (geom3d.Pos, Vec) {
	origin := s.Particles[0].Position
	var sums rigidSums
	for i := range s.Particles {
		sums.add(s.from(origin, uint16(i)), point.Vec(s.Particles[i].Velocity).Wide(), float64(1/s.Mesh.InvMasses[i]))
	}
	return origin.Add(Vec(sums.position.Scale(1 / sums.mass).Narrow())), Vec(sums.velocity.Scale(1 / sums.mass).Narrow())
}

// Volume returns the volume that the faces enclose, or 0 if they are open.
func (s Stored) Volume() float32 {
	if !s.Mesh.Closed {
		return 0
	}
	origin := s.Particles[0].Position
	var sixVolumes float64
	for _, face := range s.Mesh.Faces {
		sixVolumes += s.from(origin, face[0]).Dot(s.from(origin, face[1]).Cross(s.from(origin, face[2])))
	}
	return float32(sixVolumes / 6)
}

// EachShown visits each corner of each face, with the way to it from a place, and its share of the area that the face
// shows to that place.
func (s Stored) EachShown(place geom3d.Pos, visit func(particle int, away Vec, area float32)) {
	for _, face := range s.Mesh.Faces {
		a, b, c := s.from(place, face[0]), s.from(place, face[1]), s.from(place, face[2])
		toward := a.Add(b).Add(c).Unit()
		corners := face[:]
		area := float64(-0.5 * b.Sub(a).Cross(c.Sub(a)).Dot(toward))
		switch {
		case s.Mesh.Kind == softmesh.Rope:
			corners = face[:2]
			area = float64(2 * float64(s.Row.Radius) * b.Sub(a).Cross(toward).Len())
		case !s.Mesh.Closed:
			area = math.Abs(area)
		}
		for _, corner := range corners {
			visit(int(corner), s.Particles[corner].Position.Sub(place), float32(max(area, 0)/float64(len(corners))))
		}
	}
}

// Hit is where a ray meets a soft body.
type Hit struct {
	Fraction float32
	Normal   Vec // toward the ray's start
	Face     int
	Particle int // the corner of that face which is nearest
}

// CastRay returns where a ray first meets a triangle, from either side, or comes within the radius of a segment.
func (s Stored) CastRay(from geom3d.Pos, by Vec) (first Hit, found bool) {
	ray := point.Vec(by).Wide()
	if !meetsBox(ray, s.Row.Bounds.Grow(float64(s.Row.Radius)), from) {
		return Hit{}, false
	}
	for number, face := range s.Mesh.Faces {
		corners := [3]point.Wide{s.from(from, face[0]), s.from(from, face[1]), s.from(from, face[2])}
		var fraction float64
		var normal point.Wide
		var meets bool
		if s.Mesh.Kind == softmesh.Rope {
			fraction, normal, meets = meetsSegment(ray, corners[0], corners[1], float64(s.Row.Radius))
		} else {
			fraction, normal, meets = meetsTriangle(ray, &corners)
		}
		if !meets || found && float32(fraction) >= first.Fraction {
			continue
		}
		at, nearest := ray.Scale(fraction), 0
		for i, corner := range corners {
			if corner.Sub(at).Len() < corners[nearest].Sub(at).Len() {
				nearest = i
			}
		}
		first = Hit{Fraction: float32(fraction), Normal: Vec(normal.Unit().Narrow()), Face: number, Particle: int(face[nearest])}
		found = true
	}
	return first, found
}

// meetsBox reports whether no axis parts a ray from a box, by the separating axes of a segment and a box.
func meetsBox(ray point.Wide, bounds geom3d.Bounds, from geom3d.Pos) bool {
	const rounding = 1.001
	low, high := point.Vec(bounds.Min.Sub(from)).Wide(), point.Vec(bounds.Max.Sub(from)).Wide()
	apart, size := low.Add(high).Sub(ray), high.Sub(low).Scale(rounding)
	within := func(v, bound point.Wide) bool { return v.Abs().Sub(bound).Largest() <= 0 }
	return within(apart, size.Add(ray.Abs())) && within(apart.Cross(ray), size.CrossBound(ray))
}

// meetsTriangle is given a ray from the origin. Two triangles work out the same number for the edge that they share,
// so no ray slips between them.
func meetsTriangle(ray point.Wide, c *[3]point.Wide) (fraction float64, normal point.Wide, meets bool) {
	u, v, w := ray.Dot(c[0].Cross(c[1])), ray.Dot(c[1].Cross(c[2])), ray.Dot(c[2].Cross(c[0]))
	if min(u, v, w) < 0 && max(u, v, w) > 0 {
		return 0, point.Wide{}, false
	}
	normal = c[1].Sub(c[0]).Cross(c[2].Sub(c[0]))
	if normal.Dot(ray) > 0 {
		normal = normal.Scale(-1)
	}
	height, closing := -normal.Dot(c[0]), -normal.Dot(ray)
	if closing == 0 || height < 0 || height > closing {
		return 0, point.Wide{}, false
	}
	return height / closing, normal, true
}

// meetsSegment finds where a ray from the origin enters the ball about the segment's point that is nearest to its line.
func meetsSegment(ray, a, b point.Wide, radius float64) (fraction float64, normal point.Wide, meets bool) {
	squaredRay := ray.Dot(ray)
	if squaredRay < 1e-30 {
		return 0, point.Wide{}, false
	}
	across := b.Sub(a).Cross(ray)
	center := a.Add(b.Sub(a).Scale(min(max(-a.Cross(ray).Dot(across)/max(across.Dot(across), 1e-60), 0), 1)))
	moment := center.Cross(ray)
	discriminant := float64(float64(radius*radius)*squaredRay) - moment.Dot(moment)
	if discriminant < 0 {
		return 0, point.Wide{}, false
	}
	fraction = (center.Dot(ray) - math.Sqrt(discriminant)) / squaredRay
	return fraction, ray.Scale(fraction).Sub(center), fraction >= 0 && fraction <= 1
}
