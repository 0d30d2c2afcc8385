package rally3d

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// These are the posts at which things stand.
const (
	gantryPost      = 3
	rampPost        = 17
	cratesPost      = 33
	logsPost        = 68
	iceFrom, iceTo  = 113, 128
	seesawPost      = 139
	tabletopPost    = 178
	landHalfX       = 110 // m
	landHalfZ       = 85
	landCell        = 2.5
	farthestOffRoad = 40 // m, past which a vehicle is put back
)

var vec = kit3d.Vec

func buildCourse(b *kit3d.Builder) {
	buildLand(b)
	buildRoad(b, iceTo, iceFrom+len(posts), physics3d.ShapeDef{UserData: dirt})
	buildRoad(b, iceFrom, iceTo, physics3d.ShapeDef{Friction: physics.Some(0.08), UserData: ice})
	buildGantry(b)
	buildRamp(b, rampPost, calc.Points(-4, 0, 3.5, 1.25, 3.5, -0.3))
	buildRamp(b, tabletopPost, calc.Points(-9, -0.2, -2, 1.2, 3, 1.2, 13, -0.3))
	buildLogs(b)
	buildSeesaw(b)
	buildTrees(b)
}

// buildLand makes the hills, and a plain that runs on from their edges.
func buildLand(b *kit3d.Builder) {
	const columns, rows = 2*landHalfX/landCell + 1, 2*landHalfZ/landCell + 1
	const plain, rim = -2.2, 25 // m: its height, and the width over which the hills sink to it
	var heights []float32
	for row := range int(rows) {
		for column := range int(columns) {
			x, z := float32(float32(column)*landCell)-landHalfX, float32(float32(row)*landCell)-landHalfZ
			inland := min(landHalfX-geom.Abs(x), landHalfZ-geom.Abs(z), rim) / rim
			heights = append(heights, calc.Lerp(plain-0.05, landHeight(x, z), inland*inland*(3-float32(2*inland))))
		}
	}
	land, err := geom3d.NewHeightField(heights, columns, landCell)
	b.Check(err)
	grass := physics3d.ShapeDef{Friction: physics.Some(0.4), RollingResistance: 0.08, UserData: role.Grass}
	b.Body(physics3d.BodyDef{}, grass, land.At(vec(-landHalfX, 0, -landHalfZ), geom3d.NoRot()), geom3d.Plane{Point: vec(0, plain, 0)})
}

// buildRoad makes the stretch of road between two posts.
func buildRoad(b *kit3d.Builder, from, to int, surface physics3d.ShapeDef) {
	const lanes = 4
	var vertices []geom3d.Vec
	var indices []uint32
	for post := from; post <= to; post++ {
		for edge := range lanes + 1 {
			if next := uint32(len(vertices)); post > from && edge > 0 {
				indices = append(indices, next-lanes-2, next-lanes-1, next, next-lanes-2, next, next-1)
			}
			vertices = append(vertices, onRoad(post, calc.Lerp(-roadHalfWidth, roadHalfWidth, float32(edge)/lanes)))
		}
	}
	road, err := geom3d.NewMesh(vertices, indices)
	b.Check(err)
	b.Body(physics3d.BodyDef{}, surface, road)
}

// fixture makes a static body on the road, whose x is along it.
func fixture(b *kit3d.Builder, post int, right float32, look uint64, shapes ...geom3d.Shape) physics3d.BodyID {
	pose := poseOnRoad(post, right)
	return b.Body(physics3d.BodyDef{Position: pose.Position, Rotation: pose.Rotation}, physics3d.ShapeDef{UserData: look}, shapes...)
}

func boxAt(x, y, z, halfX, halfY, halfZ float32) geom3d.Cuboid {
	return geom3d.Box(halfX, halfY, halfZ).At(vec(x, y, z), geom3d.NoRot())
}

// extruded returns the hull of an outline in x and y, drawn out both ways along z.
func extruded(b *kit3d.Builder, outline []geom.Vec, halfWidth float32) geom3d.Hull {
	var points []geom3d.Vec
	for _, p := range outline {
		points = append(points, vec(p.X, p.Y, -halfWidth), vec(p.X, p.Y, halfWidth))
	}
	return b.Hull(points...)
}

// buildGantry makes the start: a checkered beam on two legs.
func buildGantry(b *kit3d.Builder) {
	const squares, reach, height = 12, roadHalfWidth + 1, 8
	gantry := fixture(b, gantryPost, 0, role.Steel, boxAt(0, height/2, -reach, 0.2, height/2, 0.2), boxAt(0, height/2, reach, 0.2, height/2, 0.2))
	const half = float32(reach) / squares
	for i := range squares {
		look := [2]uint64{role.Chalk, dark}[i%2]
		b.Shapes(gantry, physics3d.ShapeDef{UserData: look}, boxAt(0, height, float32(2*i+1-squares)*half, 0.25, half, half))
	}
}

func buildRamp(b *kit3d.Builder, post int, profile []geom.Vec) {
	fixture(b, post, 0, role.Wood, extruded(b, profile, 4.6))
}

// buildLogs lays half logs on the left and on the right in turn, which works the springs and the anti-roll bars.
func buildLogs(b *kit3d.Builder) {
	for i := range 7 {
		log := geom3d.Capsule{A: vec(0, -0.08, -2.6), B: vec(0, -0.08, 2.6), Radius: 0.2}
		fixture(b, logsPost+i, float32(2*(i%2)-1)*2.8, role.Log, log)
	}
}

// buildSeesaw makes a plank that a vehicle tips as it crosses. Its near end is the heavier, so it tips back.
func buildSeesaw(b *kit3d.Builder) {
	const right, height, halfWidth = 0, 0.75, 2.2
	trestle := fixture(b, seesawPost, right, role.Steel, extruded(b, calc.Points(-0.5, -0.1, 0.5, -0.1, 0, height-0.08), halfWidth))
	pose := poseOnRoad(seesawPost, right)
	plank := b.Body(
		physics3d.BodyDef{Type: physics3d.Dynamic, Position: pose.ToWorld(vec(0, height, 0)), Rotation: pose.Rotation, UserData: role.Protected},
		physics3d.ShapeDef{Density: physics.Some(40), UserData: role.Hue(6)},
		extruded(b, calc.Points(-6, -0.06, -5, 0.06, 4.4, 0.06, 5.4, -0.06), halfWidth))
	b.Joint(physics3d.RevoluteDef{A: trestle, B: plank, AnchorA: vec(0, height, 0)})
}

// The wall of crates is a triangle.
const (
	crateRows  = 4
	crateCount = crateRows * (crateRows + 1) / 2
)

// cratePose returns where the nth crate of the wall is stacked.
func cratePose(n int) geom3d.Pose {
	row := 0
	for ; n >= crateRows-row; row++ {
		n -= crateRows - row
	}
	pose := poseOnRoad(cratesPost, 0)
	pose.Position = pose.ToWorld(vec(0, float32(2*row+1)*0.45, float32(2*n+row+1-crateRows)*0.5))
	return pose
}

func buildCrates(b *kit3d.Builder) (crates [crateCount]physics3d.BodyID) {
	for n := range crates {
		pose := cratePose(n)
		crates[n] = b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: pose.Position, Rotation: pose.Rotation},
			physics3d.ShapeDef{Density: physics.Some(12), UserData: role.Hue(n)}, geom3d.Box(0.45, 0.45, 0.45))
	}
	return crates
}

// buildTrees scatters pines that are clear of the road.
func buildTrees(b *kit3d.Builder) {
	const trees, sides, clearance = 70, 7, roadHalfWidth + 6
	points := []geom3d.Vec{vec(0, 7, 0)}
	for side := range sides {
		points = append(points, geom3d.AxisAngle(kit3d.AxisY, 2*math.Pi*float32(side)/sides).Apply(vec(1.9, 1.7, 0)))
	}
	crown := b.Hull(points...)
	forest := b.Static(geom3d.Pos{}, 0)
	for n, planted := uint64(0), 0; planted < trees; n++ {
		at := kit3d.RandomIn(kit3d.Bounds(-88, 0, -62, 88, 0, 62), 5, n).Vec()
		if _, distance := nearestPost(at.Pos()); distance < clearance {
			continue
		}
		at.Y = landHeight(at.X, at.Z) - float32(0.6*calc.Random(6, n))
		b.Shapes(forest, physics3d.ShapeDef{UserData: role.Log}, geom3d.Capsule{A: at, B: at.Add(vec(0, 2, 0)), Radius: 0.3})
		b.Shapes(forest, physics3d.ShapeDef{UserData: pine}, crown.At(at, geom3d.AxisAngle(kit3d.AxisY, float32(n))))
		planted++
	}
}
