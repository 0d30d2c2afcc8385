package physics3d_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// fabric is what the scenery of a course is made of.
type fabric string

const (
	ofBoxes  fabric = "boxes"
	ofHulls  fabric = "hulls"
	ofMeshes fabric = "meshes"
	ofFields fabric = "height fields" // its terrain and its tiles; the rest is boxes
	ofVoxels fabric = "voxels"        // the walls and tiles that fit its cells; its terrain is hulls
)

// course is a level for characters that is built and read in distances along it and in heights. So one test
// serves each fabric, each shape of character, and any heading.
type course struct {
	testWorld
	*testing.T
	fabric fabric
	box    bool
	turn   geom3d.Quat
	grid   physics3d.Voxels
}

// courseWidth is how far the scenery of a course reaches to each side.
const courseWidth = 4

// cellsPerMeter is how fine the voxels of a course are.
const cellsPerMeter = 10

// onEachCourse runs a test on each fabric, with each shape of character. A box cannot turn, so its courses
// follow the axes.
func onEachCourse(t *testing.T, test func(course)) {
	for i, made := range []fabric{ofBoxes, ofHulls, ofMeshes, ofFields, ofVoxels} {
		for _, box := range []bool{false, true} {
			heading := 0.65 * float32(i)
			if box {
				heading = math.Pi / 2 * float32(i)
			}
			t.Run(fmt.Sprintf("%s, box is %v", made, box), func(t *testing.T) { test(newCourse(t, made, box, heading)) })
		}
	}
}

func newCourse(t *testing.T, made fabric, box bool, heading float32) course {
	capacity := physics3d.Capacity{Bodies: 96, Contacts: 400, Joints: 8, Characters: 16}
	if made == ofVoxels {
		capacity.Chunks = 300
	}
	c := course{T: t, fabric: made, box: box, turn: geom3d.AxisAngle(yAxis, heading)}
	c.testWorld = newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: capacity})
	if made == ofVoxels {
		body := must(c.CreateBody(physics3d.BodyDef{Rotation: c.turn}))
		c.grid = c.Voxels(must(c.CreateVoxels(body, physics3d.VoxelsDef{CellSize: 1.0 / cellsPerMeter, NoFragments: true}, physics3d.ShapeDef{})))
	}
	return c
}

func (c course) vec(x, height float32) geom3d.Vec { return c.turn.Apply(geom3d.Vec{X: x, Y: height}) }
func (c course) at(x, height float64) geom3d.Pos  { return c.vec(float32(x), float32(height)).Pos() }

// along returns the part of a vector that leads along the course.
func (c course) along(v geom3d.Vec) float64 { return float64(c.turn.Undo(v).X) }

// x returns how far along the course a body or a character is.
func (c course) x(it interface{ Position() geom3d.Pos }) float64 { return c.along(it.Position().Vec()) }

func heightOf(it interface{ Position() geom3d.Pos }) float64 { return it.Position().Y }

// spawn adds a character just above a height. Unless the def says otherwise, it weighs 1 kg.
func (c course) spawn(x, height float64, def physics3d.CharacterDef) physics3d.Character {
	def.Position = c.at(x, height+0.01)
	def.Box = c.box
	def.Mass = physics.Some(def.Mass.Or(1))
	return c.Character(must(c.CreateCharacter(def)))
}

// settled adds a character, and gives it time to find the ground.
func (c course) settled(x, height float64) physics3d.Character {
	hero := c.spawn(x, height, physics3d.CharacterDef{})
	c.run(10)
	return hero
}

// cuboid returns a box in a fabric.
func (f fabric) cuboid(half geom3d.Vec) geom3d.Shape {
	var corners []geom3d.Vec
	for i := range 8 {
		corners = append(corners, half.Mul(geom3d.Vec{X: float32(i&1*2 - 1), Y: float32(i&2 - 1), Z: float32(i&4/2 - 1)}))
	}
	switch f {
	case ofHulls:
		return must(geom3d.NewHull(corners))
	case ofMeshes:
		return must(geom3d.NewMesh(corners, []uint32{
			1, 3, 7, 1, 7, 5, 0, 4, 6, 0, 6, 2, 2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 4, 5, 7, 4, 7, 6, 0, 2, 3, 0, 3, 1,
		}))
	}
	return geom3d.Cuboid{HalfSize: half}
}

// block adds a convex box between two corners. A dynamic one is 1 m wide, so its mass is its density times its side.
func (c course) block(kind physics3d.BodyType, x0, bottom, x1, top float64, def physics3d.ShapeDef) physics3d.Body {
	half := geom3d.Vec{X: float32(x1-x0) / 2, Y: float32(top-bottom) / 2, Z: courseWidth}
	made := c.fabric
	if kind == physics3d.Dynamic {
		half.Z = 0.5
	}
	if made == ofMeshes && kind != physics3d.Static {
		made = ofHulls
	}
	body := physics3d.BodyDef{Type: kind, Position: c.at((x0+x1)/2, (bottom+top)/2), Rotation: c.turn}
	return c.Body(c.add(body, made.cuboid(half), def))
}

func (c course) wall(x0, bottom, x1, top float64) {
	fits := c.fabric == ofVoxels
	cell := func(meters float64) int {
		rounded := math.Round(meters * cellsPerMeter)
		fits = fits && math.Abs(meters*cellsPerMeter-rounded) < 1e-6
		return int(rounded)
	}
	from := geom3d.Cell{X: cell(x0), Y: cell(bottom), Z: cell(-courseWidth)}
	to := geom3d.Cell{X: cell(x1) - 1, Y: cell(top) - 1, Z: cell(courseWidth) - 1}
	if fits {
		c.check(c.grid.Fill(from, to, 1))
	} else {
		c.block(physics3d.Static, x0, bottom, x1, top, physics3d.ShapeDef{})
	}
}

// lift adds a kinematic slab that is 0.2 m thick below a height. On a course of meshes it is a mesh.
func (c course) lift(x0, x1, top float64, def physics3d.ShapeDef) physics3d.Body {
	body := physics3d.BodyDef{Type: physics3d.Kinematic, Position: c.at((x0+x1)/2, top-0.1), Rotation: c.turn}
	return c.Body(c.add(body, c.fabric.cuboid(geom3d.Vec{X: float32(x1-x0) / 2, Y: 0.1, Z: courseWidth}), def))
}

// tiles adds a floor of 1 m tiles at height 0.
func (c course) tiles(x0, x1 float64) {
	for x := x0; x < x1; x++ {
		if c.fabric == ofFields {
			c.terrain(float32(x), 0, float32(x+1), 0)
		} else {
			c.wall(x, -1, x+1, 0)
		}
	}
}

// terrain adds ground whose profile leads through pairs of x and height. Each x is a multiple of 0.5 m.
func (c course) terrain(profile ...float32) {
	const cell = 0.5
	body := physics3d.BodyDef{Rotation: c.turn}
	var vertices []geom3d.Vec
	var indices []uint32
	heights := []float32{profile[1]}
	for i := 0; i+3 < len(profile); i += 2 {
		x0, y0, x1, y1 := profile[i], profile[i+1], profile[i+2], profile[i+3]
		strip := []geom3d.Vec{{X: x0, Y: y0, Z: -courseWidth}, {X: x0, Y: y0, Z: courseWidth}, {X: x1, Y: y1, Z: -courseWidth}, {X: x1, Y: y1, Z: courseWidth}}
		first := uint32(len(vertices))
		vertices = append(vertices, strip...)
		indices = append(indices, first, first+1, first+2, first+2, first+1, first+3)
		for x := x0 + cell; x <= x1; x += cell {
			heights = append(heights, y0+(y1-y0)*(x-x0)/(x1-x0))
		}
		if c.fabric != ofMeshes && c.fabric != ofFields {
			for _, top := range strip[:4] {
				strip = append(strip, geom3d.Vec{X: top.X, Y: min(y0, y1) - 1, Z: top.Z})
			}
			c.add(body, must(geom3d.NewHull(strip)), physics3d.ShapeDef{})
		}
	}
	switch c.fabric {
	case ofMeshes:
		c.add(body, must(geom3d.NewMesh(vertices, indices)), physics3d.ShapeDef{})
	case ofFields:
		field := must(geom3d.NewHeightField(slices.Repeat(heights, 2*courseWidth/cell+1), len(heights), cell))
		c.add(body, field.At(geom3d.Vec{X: profile[0], Z: -courseWidth}, geom3d.Quat{}), physics3d.ShapeDef{})
	}
}

// walkAt holds a level velocity for some steps, and returns in how many the character was in the air.
func (c course) walkAt(hero physics3d.Character, velocity geom3d.Vec, steps int) (airborne float64) {
	for range steps {
		velocity.Y = hero.Velocity().Y
		hero.SetVelocity(velocity)
		c.run(1)
		if !hero.Grounded() {
			airborne++
		}
	}
	return airborne
}

// walk is walkAt for a speed along the course.
func (c course) walk(hero physics3d.Character, speed float32, steps int) (airborne float64) {
	return c.walkAt(hero, c.vec(speed, 0), steps)
}

// jump returns how high a character rises in two seconds.
func (c course) jump(hero physics3d.Character, speed float32) (rise float64) {
	start := heightOf(hero)
	hero.SetVelocity(geom3d.Vec{Y: speed})
	for range 120 {
		c.run(1)
		rise = max(rise, heightOf(hero)-start)
	}
	return rise
}

// crushesIn takes some steps, and returns their crushes.
func (c course) crushesIn(steps int) (crushes []physics3d.CrushEvent) {
	for range steps {
		c.run(1)
		crushes = slices.AppendSeq(crushes, c.CharacterCrushes())
	}
	return crushes
}

func (c course) tie(def physics3d.JointDef) physics3d.Joint { return c.Joint(must(c.CreateJoint(def))) }

func (c course) firstShapeOf(body physics3d.Body) physics3d.Shape {
	return c.Shape(slices.Collect(body.Shapes())[0])
}

// wantNear is [near] without its log, which would be long.
func (c course) wantNear(what string, got, want, tolerance float64) {
	c.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		c.Errorf("%s is %.5g, want %.5g ± %v", what, got, want, tolerance)
	}
}

// wantShort checks that a vector is no longer than a tolerance.
func (c course) wantShort(what string, got geom3d.Vec, tolerance float32) {
	c.Helper()
	if !(got.Len() <= tolerance) {
		c.Errorf("%s is %v, want no more than %v", what, got, tolerance)
	}
}

func (c course) wantAbove(what string, got, least float64) {
	c.Helper()
	if !(got > least) {
		c.Errorf("%s is %.5g, want more than %v", what, got, least)
	}
}

func wantEqual[T comparable](c course, what string, got, want T) {
	c.Helper()
	if got != want {
		c.Errorf("%s is %v, want %v", what, got, want)
	}
}

func isTouching(hero physics3d.Character, side physics3d.Side) bool {
	_, found := hero.Touching(side)
	return found
}

func weighing(density float32) physics3d.ShapeDef {
	return physics3d.ShapeDef{Density: physics.Some(density)}
}
