package collide

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

var up = Vec{Y: 1}

func vec(x, y, z float32) Vec { return Vec{X: x, Y: y, Z: z} }

func at(x, y, z float32) Transform { return Transform{vec(x, y, z), geom3d.NoRot()} }

func (t Transform) turned(axis Vec, angle float32) Transform {
	return Transform{t.Position, geom3d.AxisAngle(axis, angle).Mul(t.Rotation)}
}

func (t Transform) moved(by Vec) Transform { return Transform{t.Position.Add(by), t.Rotation} }

func near(got, want, within float32) bool { return math.Abs(float64(got-want)) <= float64(within) }

func nearVec(got, want Vec, within float32) bool { return got.Sub(want).Len() <= within }

// specimen is a shape together with what it was made from, which the oracle reads.
type specimen struct {
	*Shape
	geometry state.Geometry
	asset    asset.Asset
	center   Vec
}

func newSpecimen(g state.Geometry, a asset.Asset, center Vec) specimen {
	s := specimen{new(Shape), g, a, center}
	s.Set(&g, a, center)
	return s
}

func sphere(radius float32) specimen {
	return newSpecimen(state.Geometry{Kind: state.Sphere, Radius: radius}, nil, Vec{})
}

func capsule(half Vec, radius float32) specimen {
	return newSpecimen(state.Geometry{Kind: state.Capsule, Radius: radius, Offset: half.Neg(), Extent: half}, nil, Vec{})
}

func box(x, y, z float32) specimen {
	return newSpecimen(state.Geometry{Kind: state.Box, Extent: vec(x, y, z), Rotation: geom3d.NoRot()}, nil, Vec{})
}

func plane(normal Vec) specimen {
	return newSpecimen(state.Geometry{Kind: state.Plane, Extent: normal.Unit()}, nil, Vec{})
}

func hullOf(points []hull.Vec) specimen {
	h, err := hull.New(points)
	if err != nil {
		panic(err)
	}
	return newSpecimen(state.Geometry{Kind: state.Hull, Rotation: geom3d.NoRot()}, h, Vec{})
}

func boxHull(x, y, z float32) specimen {
	var buffer coreBuffer
	buffer.setBox(vec(x, y, z))
	return hullOf(buffer.vertices[:])
}

// prism stands along y.
func prism(sides int, radius, halfHeight float32) specimen {
	var points []hull.Vec
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		x, z := radius*float32(cos), radius*float32(sin)
		points = append(points, hull.Vec{X: x, Y: -halfHeight, Z: z}, hull.Vec{X: x, Y: halfHeight, Z: z})
	}
	return hullOf(points)
}

// placed returns the shape turned and moved on its body, whose center of mass is elsewhere again.
func (s specimen) placed(offset Vec, rotation geom3d.Quat, center Vec) specimen {
	g := s.geometry
	g.Offset = rotation.Apply(g.Offset).Add(offset)
	switch g.Kind {
	case state.Sphere:
	case state.Capsule:
		g.Extent = rotation.Apply(g.Extent).Add(offset)
	case state.Plane:
		g.Extent = rotation.Apply(g.Extent).Unit()
	default:
		g.Rotation = rotation.Mul(g.Rotation).Unit()
	}
	return newSpecimen(g, s.asset, center)
}

func meshOf(def mesh.Def) specimen {
	surface, err := mesh.New(def)
	if err != nil {
		panic(err)
	}
	return newSpecimen(state.Geometry{Kind: state.Mesh, Rotation: geom3d.NoRot()}, surface, Vec{})
}

func level(float32, float32) float32 { return 0 }

// gridDef returns a square mesh about the origin.
func gridDef(cells int, size float32, height func(x, z float32) float32) (def mesh.Def) {
	for row := range cells + 1 {
		for column := range cells + 1 {
			x, z := size*float32(2*column-cells)/2, size*float32(2*row-cells)/2
			def.Vertices = append(def.Vertices, mesh.Vec{X: x, Y: height(x, z), Z: z})
			if i, next := uint32(row*(cells+1)+column), uint32(cells+1); row < cells && column < cells {
				def.Indices = append(def.Indices, i, i+next, i+1, i+1, i+next, i+next+1)
			}
		}
	}
	return def
}

func grid(cells int, size float32, height func(x, z float32) float32) specimen {
	return meshOf(gridDef(cells, size, height))
}

// field is [grid] as a height field.
func field(cells int, size float32, height func(x, z float32) float32) specimen {
	def := mesh.HeightFieldDef{Columns: cells + 1, CellSize: size}
	for _, vertex := range gridDef(cells, size, height).Vertices {
		def.Heights = append(def.Heights, vertex.Y)
	}
	surface, err := mesh.NewHeightField(def)
	if err != nil {
		panic(err)
	}
	half := size * float32(cells) / 2
	return newSpecimen(state.Geometry{Kind: state.HeightField, Offset: vec(-half, 0, -half), Rotation: geom3d.NoRot()}, surface, Vec{})
}

// skinOf returns the faces of a polytope as a closed mesh.
func skinOf(polytope specimen) specimen {
	var def mesh.Def
	for _, t := range polytope.model(at(0, 0, 0)).triangles {
		for _, vertex := range t {
			def.Indices = append(def.Indices, uint32(len(def.Vertices)))
			def.Vertices = append(def.Vertices, mesh.Vec(narrow(vertex)))
		}
	}
	return meshOf(def)
}

func hills(x, z float32) float32 {
	return float32(0.4 * math.Sin(0.2*math.Pi*float64(x)) * math.Sin(0.1*math.Pi*float64(z)+1))
}

var cases = flag.Uint64("cases", 3, "which random cases to try")

// dice makes random cases, the same ones in every run.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, *cases))} }

func (d dice) between(low, high float32) float32 { return low + (high-low)*d.Float32() }

func (d dice) vec(reach float32) Vec {
	return vec(d.between(-reach, reach), d.between(-reach, reach), d.between(-reach, reach))
}

func (d dice) direction() Vec {
	return vec(float32(d.NormFloat64()), float32(d.NormFloat64()), float32(d.NormFloat64())).Unit()
}

func (d dice) rotation() geom3d.Quat { return geom3d.AxisAngle(d.direction(), d.between(0, math.Pi)) }

// rock returns the hull of points on a sphere.
func (d dice) rock(vertices int, radius float32) specimen {
	for {
		points := make([]hull.Vec, vertices)
		for i := range points {
			points[i] = hull.Vec(d.direction().Scale(radius))
		}
		if h, err := hull.New(points); err == nil && h.Inradius > radius/10 {
			return hullOf(points)
		}
	}
}

func (d dice) polytope() specimen {
	switch d.IntN(8) {
	case 0, 1, 2:
		return box(d.between(0.05, 1), d.between(0.05, 1), d.between(0.05, 1))
	case 3:
		return prism(3+d.IntN(8), d.between(0.2, 1), d.between(0.05, 1))
	case 4:
		return boxHull(d.between(0.05, 1), d.between(0.05, 1), d.between(0.05, 1))
	}
	return d.rock(4+d.IntN(12), d.between(0.3, 1))
}

// convex returns a shape of any convex kind, half of the time away from its body's center of mass.
func (d dice) convex() specimen {
	s := sphere(d.between(0.05, 1))
	switch d.IntN(6) {
	case 0:
	case 1:
		s = capsule(d.vec(0.7), d.between(0.05, 0.5))
	default:
		s = d.polytope()
	}
	if d.IntN(2) == 0 {
		return s.placed(d.vec(1), d.rotation(), d.vec(0.5))
	}
	return s
}

// aligned returns a shape whose sizes are multiples of 1/4, so that features coincide at an [dice.alignedPose].
func (d dice) aligned() specimen {
	size := func() float32 { return float32(1+d.IntN(3)) / 4 }
	switch d.IntN(6) {
	case 0:
		return sphere(size())
	case 1:
		return capsule(unitAxes[d.IntN(3)].Scale(size()), size())
	case 2:
		return boxHull(size(), size(), size())
	case 3:
		return prism(4+2*d.IntN(3), size(), size())
	}
	return box(size(), size(), size())
}

// alignedPose is on a lattice, and turned by eighths of a turn. Some are off by a hair.
func (d dice) alignedPose() Transform {
	step := func() float32 { return float32(d.IntN(9)-4) / 4 }
	pose := at(step(), step(), step())
	for range d.IntN(3) {
		pose = pose.turned(unitAxes[d.IntN(3)], math.Pi/4*float32(d.IntN(8)))
	}
	if d.IntN(3) == 0 {
		hair := float32(math.Pow(10, -float64(d.between(2, 7))))
		pose = pose.turned(d.direction(), hair).moved(d.vec(hair))
	}
	return pose
}

// poseAtGap returns a pose of b at about a separation from a.
func (d dice) poseAtGap(a, b specimen, separation float32) Transform {
	pose := Transform{Rotation: d.rotation()}
	pose.Position = a.Centroid.Sub(pose.Rotation.Apply(b.Centroid)).AddScaled(d.direction(), a.MaxExtent+b.MaxExtent+a.Radius+b.Radius)
	if !a.Kind.IsConvex() {
		pose.Position = vec(d.between(-1, 1), 5, d.between(-1, 1))
	}
	hit, _ := a.ClosestTo(b.Shape, pose, far)
	return pose.moved(hit.Normal.Scale(separation - hit.Separation))
}

// eachPair visits pairs of convex shapes in colliding order: nearly touching, anywhere, and degenerate.
func eachPair(t *testing.T, seed uint64, count int, visit func(d dice, a, b specimen, pose Transform)) {
	d := newDice(seed)
	for i := 0; i < count && !t.Failed(); i++ {
		a, b := d.convex(), d.convex()
		if i%3 == 2 {
			a, b = d.aligned(), d.aligned()
		}
		if b.Precedes(a.Shape) {
			a, b = b, a
		}
		var pose Transform
		switch i % 3 {
		case 0:
			pose = d.poseAtGap(a, b, d.between(-0.05, 0.04))
		case 1:
			pose = Transform{d.vec(1.2), d.rotation()}
		case 2:
			pose = d.alignedPose()
		}
		visit(d, a, b, pose)
		if t.Failed() {
			t.Logf("case %d: %+v and %+v at %+v", i, a.geometry, b.geometry, pose)
		}
	}
}

func collide(a, b specimen, pose Transform, motion Vec) *Result {
	r := new(Result)
	r.Collide(a.Shape, b.Shape, pose, 0, motion)
	return r
}

// separationAt is what the solver makes of a point.
func (m *Manifold) separationAt(i int, b specimen, pose Transform) float32 {
	return m.Normal.Dot(pose.Apply(m.Points[i].Local)) - b.Radius - m.Points[i].Plane
}
