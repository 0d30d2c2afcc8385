package scenes3d

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// This file builds what is in the harbor. A boat's bow is along +x, and its waterline is near y = 0.

var harborCrate = geom3d.Box(0.5, 0.4, 0.5)

// madeOf returns a material that is slippery, as wet things are. Its density is in kg/m³.
func madeOf(userData uint64, density float32) physics3d.ShapeDef {
	return physics3d.ShapeDef{Density: physics.Some(density), Friction: physics.Some(0.3), UserData: userData}
}

// afloat returns the def of a body on the mean level, which is turned to the left by a heading.
func afloat(x, z, heading float32) physics3d.BodyDef {
	return physics3d.BodyDef{Type: physics3d.Dynamic, Position: kit3d.Pos(x, 0, z), Rotation: geom3d.AxisAngle(kit3d.AxisY, heading)}
}

// blockFrom returns the box between two corners.
func blockFrom(from, to geom3d.Vec) geom3d.Cuboid {
	half := to.Sub(from).Scale(0.5)
	return geom3d.Box(half.X, half.Y, half.Z).At(from.Add(half), geom3d.Quat{})
}

// upAt stands a hull at a place on its body.
func upAt(hull geom3d.Hull, x, y, z float32) geom3d.Hull { return hull.At(vec(x, y, z), geom3d.Quat{}) }

// buildBasin builds the bed and the quay. The near side is cut away, to show what is under water.
func buildBasin(b *kit3d.Builder) (land physics3d.BodyID) {
	const x, z, bed, top = basinHalfLength, basinHalfWidth, -basinDepth, quayHeight
	land = b.Body(physics3d.BodyDef{}, madeOf(role.Wood, 1), blockFrom(vec(-x-1, bed-1, -z-5), vec(x+1, bed, z)))
	b.Shapes(land, madeOf(role.Stone, 1),
		blockFrom(vec(-x-1, bed, -z-5), vec(x+1, top, -z)),
		blockFrom(vec(-x-1, bed, -z), vec(-x, top, z)), blockFrom(vec(x, bed, -z), vec(x+1, top, z)))
	glass := madeOf(role.Hidden, 1)
	glass.Filter = kit3d.Glass
	b.Shapes(land, glass, blockFrom(vec(-x-1, bed-1, z), vec(x+1, top+3, z+1)))

	// Sheds stand along the quay, and rocks lie on the bed.
	walls := geom3d.Box(2, 1.1, 1.3)
	roof := b.Hull(vec(-2.2, 0, -1.6), vec(-2.2, 0, 1.6), vec(-2.2, 1.1, 0), vec(2.2, 0, -1.6), vec(2.2, 0, 1.6), vec(2.2, 1.1, 0))
	for i, along := range [...]float32{-16, -10.5, 8, 13.5} {
		b.Shapes(land, madeOf(role.Hue(3*i+1), 1), walls.At(vec(along, top+1.1, -z-3.2), geom3d.Quat{}))
		b.Shapes(land, madeOf(role.Clay, 1), upAt(roof, along, top+2.2, -z-3.2))
	}
	for i := range uint64(12) {
		at := kit3d.RandomIn(kit3d.Bounds(2-x, bed, 2-z, x-2, bed+0.2, z-2), 3, i)
		b.Static(at, role.Stone, rockHull(b, i%4))
	}
	return land
}

func buildLighthouse(b *kit3d.Builder) {
	// cone returns part of an upright cone of twelve sides, from one height and radius to another.
	cone := func(foot, footRadius, top, topRadius float32) geom3d.Hull {
		var points []geom3d.Vec
		for i := range 12 {
			turn := geom3d.AxisAngle(kit3d.AxisY, float32(i)*math.Pi/6)
			points = append(points, turn.Apply(vec(footRadius, foot, 0)), turn.Apply(vec(topRadius, top, 0)))
		}
		return b.Hull(points...)
	}
	island := b.Body(physics3d.BodyDef{}, madeOf(role.Stone, 1), cone(-basinDepth, 4.6, 1.2, 2.4))
	b.Shapes(island, madeOf(role.Grass, 1), cone(1.2, 2.4, 1.5, 1.9))
	b.Shapes(island, madeOf(role.Chalk, 1), cone(1.5, 1.1, 2.9, 1), cone(4.1, 0.9, 5.3, 0.8))
	b.Shapes(island, madeOf(role.Hue(7), 1), cone(2.9, 1, 4.1, 0.9), cone(5.3, 1.1, 5.5, 1.1), cone(6.3, 0.85, 7, 0.1))
	b.Shapes(island, madeOf(role.Hue(5), 1), cone(5.5, 0.55, 6.3, 0.55))
}

// buildJetty hinges pontoons in a row along the quay. The first slides up and down a pile.
func buildJetty(b *kit3d.Builder, land physics3d.BodyID) {
	const z, half = 1.1 - basinHalfWidth, 1.5
	var last physics3d.BodyID
	for i := range 4 {
		pontoon := b.Body(afloat(float32(2*half*i-7), z, 0), madeOf(role.Plank, 300), geom3d.Box(half-0.08, 0.3, 0.8))
		if i == 0 {
			b.Joint(physics3d.PrismaticDef{A: land, B: pontoon, AnchorA: vec(-7, 0, z), Axis: kit3d.AxisY, CollideConnected: true})
		} else {
			b.Joint(physics3d.RevoluteDef{A: last, B: pontoon, AnchorA: vec(half, 0.3, 0), AnchorB: vec(-half, 0.3, 0), Limit: true, Lower: -0.2, Upper: 0.2})
		}
		last = pontoon
	}
	for _, x := range [...]float32{-8.8, 3.8} {
		b.Shapes(land, madeOf(role.Steel, 1), geom3d.Capsule{A: vec(x, -basinDepth, z), B: vec(x, 2.2, z), Radius: 0.2})
	}
}

// boatHull returns a hull with a pointed bow and a flat bottom, from half its length, half its beam and half its height.
func boatHull(b *kit3d.Builder, half geom3d.Vec) geom3d.Hull {
	points := []geom3d.Vec{vec(1.2, 1, 0), vec(0.85, -1, 0)}
	for _, side := range [...]float32{-1, 1} {
		points = append(points, vec(-1, 1, 0.8*side), vec(0, 1, side), vec(0.65, 1, 0.7*side), vec(-0.9, -1, 0.6*side), vec(0.3, -1, 0.65*side))
	}
	for i := range points {
		points[i] = points[i].Mul(half)
	}
	return b.Hull(points...)
}

func buildTug(b *kit3d.Builder, def physics3d.BodyDef) physics3d.BodyID {
	def.UserData = role.Protected
	tug := b.Body(def, madeOf(role.Player, 320), boatHull(b, vec(2.1, 0.55, 1.15)))
	b.Shapes(tug, madeOf(role.Steel, 3000), blockFrom(vec(-1.2, -0.85, -0.15), vec(0.8, -0.55, 0.15)))
	b.Shapes(tug, madeOf(role.Chalk, 30), blockFrom(vec(-0.2, 0.55, -0.55), vec(1, 1.55, 0.55)))
	b.Shapes(tug, madeOf(role.Steel, 30), blockFrom(vec(-0.3, 1.55, -0.65), vec(1.15, 1.65, 0.65)), upAt(b.Cylinder(0.26, 0.75, 10), -0.7, 1.3, 0))
	return tug
}

// buildSloop builds a sailing boat, which a heavy keel rights.
func buildSloop(b *kit3d.Builder, def physics3d.BodyDef, hue uint64) physics3d.BodyID {
	// sheet returns a thin triangle in the boat's middle plane.
	sheet := func(corners ...geom3d.Vec) geom3d.Hull {
		var points []geom3d.Vec
		for _, corner := range corners {
			points = append(points, corner.Add(vec(0, 0, 0.015)), corner.Add(vec(0, 0, -0.015)))
		}
		return b.Hull(points...)
	}
	sloop := b.Body(def, madeOf(hue, 250), boatHull(b, vec(1.9, 0.4, 0.85)))
	b.Shapes(sloop, madeOf(role.Steel, 2600), blockFrom(vec(-0.4, -1.5, -0.07), vec(0.4, -0.4, 0.07)))
	b.Shapes(sloop, madeOf(role.Wood, 200), geom3d.Capsule{A: vec(0.4, 0.4, 0), B: vec(0.4, 5, 0), Radius: 0.05})
	b.Shapes(sloop, madeOf(role.Chalk, 20),
		sheet(vec(0.3, 0.9, 0), vec(0.3, 4.9, 0), vec(-1.8, 0.9, 0)), sheet(vec(0.55, 0.8, 0), vec(0.5, 4.2, 0), vec(2.1, 0.6, 0)))
	return sloop
}

func buildBuoy(b *kit3d.Builder, def physics3d.BodyDef, hue uint64) physics3d.BodyID {
	top := b.Hull(vec(0.35, 0.4, 0), vec(-0.35, 0.4, 0), vec(0, 0.4, 0.35), vec(0, 0.4, -0.35), vec(0, 1.7, 0))
	buoy := b.Body(def, madeOf(hue, 150), geom3d.Sphere{Radius: 0.6}, top)
	b.Shapes(buoy, madeOf(role.Steel, 3500), geom3d.Capsule{A: vec(0, -0.6, 0), B: vec(0, -1.1, 0), Radius: 0.16})
	return buoy
}

// moor ties a point of a body to the bed below it, by a rope of a length.
func moor(b *kit3d.Builder, land, body physics3d.BodyID, point geom3d.Vec, length float32) {
	anchor := b.World.Body(body).Pose().ToWorld(point).Vec()
	anchor.Y = -basinDepth
	b.Joint(physics3d.DistanceDef{A: land, B: body, AnchorA: anchor, AnchorB: point, Limit: true, Upper: length, CollideConnected: true})
}

// buildBarge builds a barge with a rail, and stacks loose crates on it.
func buildBarge(b *kit3d.Builder, def physics3d.BodyDef) {
	const x, z, rail = 2.6, 1.4, 0.55
	barge := b.Body(def, madeOf(role.Hue(11), 280), geom3d.Box(x, 0.35, z))
	b.Shapes(barge, madeOf(role.Chalk, 100),
		blockFrom(vec(-x, 0.35, -z), vec(x, rail, 0.1-z)), blockFrom(vec(-x, 0.35, z-0.1), vec(x, rail, z)),
		blockFrom(vec(-x, 0.35, 0.1-z), vec(0.1-x, rail, z-0.1)), blockFrom(vec(x-0.1, 0.35, 0.1-z), vec(x, rail, z-0.1)))
	for _, at := range [...]geom3d.Vec{vec(-1.2, 0.76, 0), vec(0, 0.76, 0), vec(1.2, 0.76, 0), vec(-0.6, 1.57, 0), vec(0.6, 1.57, 0)} {
		def.Position = b.World.Body(barge).Pose().ToWorld(at)
		b.Body(def, physics3d.ShapeDef{Density: physics.Some(200), UserData: role.Crate}, harborCrate)
	}
}

// buildFlotsam adds crates of four densities, of which the last sinks, and logs, barrels and balls.
func buildFlotsam(b *kit3d.Builder) {
	for i, density := range [...]float32{200, 500, 850, 1300} {
		def := afloat(float32(2*i-14), 11.5, float32(i))
		def.Position.Y = float64(1 + i)
		b.Body(def, madeOf(role.Crate, density), harborCrate)
	}
	for i := range 3 {
		n := float32(i)
		b.Body(afloat(float32(3*i+5), -7, 1+n), madeOf(role.Clay, 550), geom3d.Capsule{A: vec(-1, 0, 0), B: vec(1, 0, 0), Radius: 0.28})
		b.Body(afloat(12, float32(2*i), n), madeOf(role.Hue(5), 400), b.Cylinder(0.38, 0.55, 12))
		b.Body(afloat(float32(2*i-16), 7, n), madeOf(role.Hue(4*i+2), 120), geom3d.Sphere{Radius: 0.45})
	}
}
