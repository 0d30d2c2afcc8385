package physics3d_test

import (
	"errors"
	"flag"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// A walk is a run of random calls from the whole API. Each frame's calls depend only on the seed, the step
// count and the state, so a walk can be taken up from any snapshot, and gives the same bits on every target.

var walks = flag.Uint64("walks", 3, "how many random walks to try")

// walkState is the game block of a walk.
type walkState struct {
	Frames int32
	Last   physics3d.BodyID
	Trail  [2]geom3d.Vec
	Facing geom3d.Quat
	Odd    bool
	Recent physics.List[physics3d.BodyID, [2]physics3d.BodyID]
}

// walker makes the calls of a walk in a world.
type walker struct {
	testWorld
	seed uint64
	rand *rand.Rand // seeded afresh for each frame
}

var walkMaterials = []geom3d.Material{{Friction: 0.9}, {Friction: 0.2, Restitution: 0.5}}

// fourSidedPit returns four faces that meet in a point. A shape that lies in it has a chain of up to four contacts.
func fourSidedPit(halfWidth, depth float32) geom3d.Mesh {
	return must(geom3d.NewMeshFrom(geom3d.MeshDef{
		Vertices:          []geom3d.Vec{{}, {X: halfWidth, Y: depth}, {Y: depth, Z: -halfWidth}, {X: -halfWidth, Y: depth}, {Y: depth, Z: halfWidth}},
		Indices:           []uint32{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1},
		Materials:         walkMaterials,
		TriangleMaterials: []uint8{0, 1, 0, 0},
	}))
}

// eggCrate returns a height field of steep pits about the origin, with one hole.
func eggCrate(samples int, cellSize float32) geom3d.HeightField {
	cells := (samples - 1) * (samples - 1)
	def := geom3d.HeightFieldDef{Columns: samples, CellSize: cellSize, Materials: walkMaterials, Holes: make([]bool, cells)}
	for i := range samples * samples {
		def.Heights = append(def.Heights, float32(1-i/samples%2*(i%samples%2))*cellSize)
	}
	for i := range cells {
		def.CellMaterials = append(def.CellMaterials, uint8(i%3/2))
	}
	def.Holes[0] = true
	half := cellSize * float32(samples-1) / 2
	return must(geom3d.NewHeightFieldFrom(def)).At(geom3d.Vec{X: -half, Z: -half}, geom3d.Quat{})
}

func tetrahedron(size float32) geom3d.Hull {
	return must(geom3d.NewHull([]geom3d.Vec{{X: -size}, {X: size}, {Y: size, Z: size}, {Y: size, Z: -size}}))
}

// The walks draw on several hulls and surfaces, so that each has few users and often has none.
var (
	walkHulls = []geom3d.Hull{
		tetrahedron(0.3), tetrahedron(0.4), tetrahedron(0.5), tetrahedron(0.6), tetrahedron(0.7),
		must(geom3d.NewCylinder(0.4, 0.3, 3)), must(geom3d.NewCylinder(0.3, 0.5, 5)), must(geom3d.NewCylinder(0.5, 0.1, 6)),
	}
	walkMeshes  = []geom3d.Mesh{fourSidedPit(1, 1), fourSidedPit(2, 1), fourSidedPit(1.5, 2)}
	walkFields  = []geom3d.HeightField{eggCrate(3, 1), eggCrate(3, 0.5)}
	walkGrounds = []geom3d.Shape{fourSidedPit(7, 4), eggCrate(7, 1.2)}
)

// newWalk builds pits for the walk's bodies to lodge in, and a plane under them.
func newWalk(t testing.TB, capacity physics3d.Capacity, seed uint64) walker {
	capacity.Chunks = 12
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: withSoftRoom(capacity)})
	ground := w.add(physics3d.BodyDef{}, walkGrounds[seed%2], physics3d.ShapeDef{})
	must(w.CreateShape(ground, geom3d.Plane{Point: geom3d.Vec{Y: -0.5}}, physics3d.ShapeDef{}))
	if seed%3 == 0 {
		w.layRope()
	}
	return walker{testWorld: w, seed: seed}
}

// startWalk starts a walk. Every third has too few contact slots, and too few for geometry.
func startWalk(t testing.TB, seed uint64) walker {
	capacity := physics3d.Capacity{Bodies: 32, Shapes: 56, Contacts: 260, Joints: 14, Geometries: 16, GameBytes: 96}
	if seed%3 == 2 {
		capacity.Contacts = 40
		capacity.Geometries = 7
	}
	return newWalk(t, capacity, seed)
}

func (w walker) between(lo, hi float32) float32 {
	fraction := float32(float32(w.rand.Uint32()>>8) / (1 << 24))
	return lo + float32(fraction*(hi-lo))
}

func (w walker) oneIn(n uint32) bool { return w.rand.Uint32()%n == 0 }

func (w walker) vec(size float32) geom3d.Vec {
	return geom3d.Vec{X: w.between(-size, size), Y: w.between(-size, size), Z: w.between(-size, size)}
}

// rotation returns none, or one that is not of unit length.
func (w walker) rotation() geom3d.Quat {
	if w.oneIn(3) {
		return geom3d.Quat{}
	}
	v := w.vec(1)
	return geom3d.Quat{X: v.X, Y: v.Y, Z: v.Z, W: w.between(-1, 1)}
}

// position returns a point in or above the pits.
func (w walker) position() geom3d.Pos { return geom3d.Pos{Y: 2.8}.Add(w.vec(2.2)) }

// anyOf returns one of some values at random, or the zero value if there is none.
func anyOf[T any](w walker, values []T) (value T) {
	if len(values) > 0 {
		value = values[w.rand.Uint32()%uint32(len(values))]
	}
	return value
}

func pickID[T any](w walker, all iter.Seq[T]) T { return anyOf(w, slices.Collect(all)) }

// bodyID picks any body but the ground.
func (w walker) bodyID() physics3d.BodyID {
	if id := pickID(w, w.Bodies()); id.Index() > 0 {
		return id
	}
	return physics3d.BodyID{}
}

func (w walker) anyBody() physics3d.Body   { return w.Body(w.bodyID()) }
func (w walker) anyShape() physics3d.Shape { return w.Shape(pickID(w, w.Shapes())) }

// bodyShape picks any shape but the ground's.
func (w walker) bodyShape() physics3d.Shape { return w.Shape(pickID(w, w.anyBody().Shapes())) }

func (w walker) convex() geom3d.Shape {
	size := w.between(0.1, 0.7)
	offset := w.vec(0.3)
	switch w.rand.Uint32() % 8 {
	case 0, 1:
		return geom3d.Sphere{Center: offset, Radius: size}
	case 2:
		return geom3d.Capsule{A: offset, B: w.vec(1), Radius: float32(size * 0.5)}
	case 3, 4, 5:
		return anyOf(w, walkHulls).At(offset, w.rotation())
	case 6:
		return geom3d.Box(size, 0.2, 0.3).At(offset, w.rotation())
	}
	return geom3d.Box(size, size, size)
}

// surface returns a shape that has no volume.
func (w walker) surface() geom3d.Shape {
	switch w.rand.Uint32() % 6 {
	case 0:
		return geom3d.Plane{Normal: yAxis.Add(w.vec(0.4)), Point: geom3d.Vec{Y: -2}}
	case 1, 2:
		return anyOf(w, walkFields)
	}
	return anyOf(w, walkMeshes).At(w.vec(0.3), geom3d.Quat{})
}

// shapeFor returns a shape that a body can most likely have.
func (w walker) shapeFor(body physics3d.BodyID) geom3d.Shape {
	if w.Body(body).Type() != physics3d.Dynamic && w.oneIn(2) || w.oneIn(40) {
		return w.surface()
	}
	return w.convex()
}

func (w walker) addShape(body physics3d.BodyID) {
	def := physics3d.ShapeDef{Sensor: w.oneIn(12), UserData: w.rand.Uint64(), Friction: physics.Some(w.between(0, 1))}
	if w.oneIn(4) {
		def.Restitution = w.between(0, 1)
		def.Density = physics.Some(w.between(0, 9))
		def.Filter.Group = -1
	}
	if w.oneIn(3) {
		def.RollingResistance = w.between(0, 0.5)
	}
	_, _ = w.CreateShape(body, w.shapeFor(body), def)
}

// move is one thing that a walk does. It may be refused, as for a stale id.
type move struct {
	method string // that it calls
	weight uint32 // how often it is drawn, against the other moves
	do     func(walker)
}

// makeCalls makes a frame's calls. Busy periods alternate with quiet ones, in which things fall asleep.
func (w *walker) makeCalls() {
	w.rand = rand.New(rand.NewPCG(w.seed, w.StepCount()))
	frame := w.StepCount() % 200
	switch frame {
	case 140: // Most bodies have landed.
		w.calmDown()
	case 30: // The calls so far have met sleepers.
		w.endCalm()
	}
	if frame < 100 {
		w.makeMoves(5)
	}
}

// makeMoves draws moves by their weights, and makes them.
func (w walker) makeMoves(count int) {
	var total uint32
	for _, m := range moves {
		total += m.weight
	}
	for range count {
		draw := w.rand.Uint32() % total
		for _, m := range moves {
			if draw < m.weight {
				m.do(w)
				break
			}
			draw -= m.weight
		}
	}
}

// step takes a step, which now and then has another length. It may run out of contact slots.
func (w walker) step() {
	seconds := float32(dt)
	substeps := 4
	if w.oneIn(40) {
		seconds = w.between(0.001, 0.05)
		substeps = 1 + int(w.rand.Uint32()%6)
	}
	if err := w.Step(seconds, substeps); !errors.Is(err, physics.ErrCapacity) {
		w.check(err)
	}
}

func (w walker) frames(count int) {
	for range count {
		w.makeCalls()
		w.step()
	}
}
