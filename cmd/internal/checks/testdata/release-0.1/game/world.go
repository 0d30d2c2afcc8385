package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/clock"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/tilemap"
	"github.com/retrace/retrace/render"
)

const dt = 1.0 / 60

// yard is a world with a floor whose top is at y = 0.
type yard struct {
	*physics.World
	floor physics.BodyID
}

func newYard() yard {
	def := physics.WorldDef{Gravity: geom.Vec{Y: -10}, Workers: 2, Capacity: physics.Capacity{Bodies: 64, Particles: 256, GameBytes: 64}}
	y := yard{World: must(physics.NewWorld(def))}
	y.floor = y.add(physics.BodyDef{Position: geom.Pos{Y: -1}}, geom.Box(60, 1), physics.ShapeDef{})
	return y
}

func (y yard) add(body physics.BodyDef, shape geom.Shape, def physics.ShapeDef) physics.BodyID {
	id := must(y.CreateBody(body))
	must(y.CreateShape(id, shape, def))
	return id
}

func (y yard) drop(x, height float64, shape geom.Shape) physics.BodyID {
	return y.add(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: x, Y: height}}, shape, physics.ShapeDef{})
}

func (y yard) run(steps int) {
	for range steps {
		check(y.Step(dt, 4))
	}
}

func bodies() {
	y := newYard()
	defer y.Close()
	wedge := must(geom.Hull([]geom.Vec{{X: -1}, {X: 1}, {Y: 0.6}}))
	shapes := []geom.Shape{geom.Box(0.5, 0.5), geom.Circle{Radius: 0.3}, geom.Capsule{A: geom.Vec{X: -1}, B: geom.Vec{X: 1}, Radius: 0.2}, wedge}
	for i, shape := range shapes {
		y.drop(float64(4*i), 3, shape)
	}
	y.add(physics.BodyDef{Position: geom.Pos{Y: 1.8}}, geom.Box(1, 0.1), physics.ShapeDef{Sensor: true, UserData: 7})
	var begins, hits, entries, exits int
	for range 240 {
		y.run(1)
		begins += len(slices.Collect(y.ContactBegins()))
		hits += len(slices.Collect(y.ContactHits()))
		entries += len(slices.Collect(y.SensorBegins()))
		exits += len(slices.Collect(y.SensorEnds()))
	}
	fmt.Println("events:", begins >= 4, hits >= 4, entries, exits)
	for id := range y.Bodies() {
		b := y.Body(id)
		fmt.Printf("body %d: %v, height %.1f, mass %.2f, awake %v, %d contacts\n", id.Index(), b.Type(), b.Center().Y, b.Mass(), b.Awake(), len(b.Contacts(nil)))
	}

	crate := y.Body(slices.Collect(y.Bodies())[1])
	crate.SetMassData(physics.MassData{Mass: 4, Inertia: 1})
	crate.ApplyImpulse(geom.Vec{X: 8})
	crate.SetDamping(0.5, 0.25)
	crate.SetLocks(false, true)
	crate.SetUserData(9)
	linear, angular := crate.Damping()
	fmt.Println("crate:", crate.Velocity(), linear, angular, crate.UserData(), crate.Awake())
	pieces := must(y.Shatter(slices.Collect(y.Bodies())[4], physics.ShatterDef{Speed: 1}))
	y.Explode(physics.ExplosionDef{Position: geom.Pos{X: 4}, Radius: 1, Falloff: 1, Impulse: 2})
	y.SetWind(physics.Wind{Velocity: geom.Vec{X: 3}, Drag: 0.1})
	y.run(10)
	fmt.Println("shattered:", len(pieces) > 1, y.WindAt(geom.Pos{}), y.LastMisuse(), y.Validate())
}

func joints() {
	y := newYard()
	defer y.Close()
	defs := []func(a, b physics.BodyID, at geom.Vec) physics.JointDef{
		func(a, b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.RevoluteDef{A: a, B: b, AnchorA: at, Motor: true, MotorSpeed: 1, MaxTorque: 100}
		},
		func(a, b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.DistanceDef{A: a, B: b, AnchorA: at.Add(geom.Vec{Y: 2}), Length: 2}
		},
		func(a, b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.PrismaticDef{A: a, B: b, AnchorA: at, Axis: geom.Vec{Y: 1}, Limit: true, Lower: -1, Upper: 1}
		},
		func(a, b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.WheelDef{A: a, B: b, AnchorA: at, Axis: geom.Vec{Y: 1}, Spring: physics.Spring{Hertz: 5, DampingRatio: 1}}
		},
		func(a, b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.WeldDef{A: a, B: b, AnchorA: at}
		},
		func(a, b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.MotorDef{A: a, B: b, Offset: at, MaxForce: 100, MaxTorque: 100}
		},
		func(_, b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.MouseDef{Body: b, Target: geom.Pos{Y: -1}.Add(at)}
		},
		func(a, b physics.BodyID, _ geom.Vec) physics.JointDef {
			return physics.GearDef{A: a, B: b, Ratio: 2, CollideConnected: true}
		},
		func(a, b physics.BodyID, _ geom.Vec) physics.JointDef {
			return physics.RatchetDef{A: a, B: b, Pitch: 0.5, CollideConnected: true}
		},
		func(a, b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.WeldDef{A: a, B: b, AnchorA: at, BreakForce: 1, CollideConnected: true}
		},
	}
	for i, def := range defs {
		x := float32(3 * i)
		must(y.CreateJoint(def(y.floor, y.drop(float64(x), 5, geom.Box(0.5, 0.5)), geom.Vec{X: x, Y: 6})))
	}
	breaks := 0
	for range 120 {
		y.run(1)
		breaks += len(slices.Collect(y.JointBreaks()))
	}
	for id := range y.Joints() {
		j := y.Joint(id)
		_, b := j.Bodies()
		fmt.Printf("%v joint: height %.1f, load %.0f\n", j.Kind(), y.Body(b).Position().Y, j.ReactionForce().Len())
	}
	fmt.Println("broken:", breaks)
}

func queries() {
	y := newYard()
	defer y.Close()
	crate := y.drop(0, 0.5, geom.Box(0.5, 0.5))
	must(y.CreateChain(y.floor, physics.ChainDef{Points: []geom.Vec{{X: 5, Y: 3}, {X: 9, Y: 3}}}))
	var anything physics.Filter
	ray, hit := y.CastRay(geom.Pos{Y: 5}, geom.Vec{Y: -10}, anything)
	fmt.Printf("ray: %v %v %.2f %.0f\n", hit, ray.Body == crate, ray.Fraction, ray.Normal.Y)
	above := geom.Pose{Position: geom.Pos{X: 7, Y: 5}, Rotation: geom.NoRot()}
	cast, hit := y.CastShape(geom.Circle{Radius: 1}, above, geom.Vec{Y: -10}, anything)
	fmt.Printf("cast: %v %.2f\n", hit, cast.Fraction)
	nearest, found := y.ClosestPoint(geom.Pos{X: -3, Y: 2}, 5, anything)
	fmt.Printf("nearest: %v %.2f\n", found, nearest.Distance)
	fmt.Println("overlaps:", len(y.OverlapPoint(geom.Pos{Y: 0.5}, anything, nil)), len(y.CastRayAll(geom.Pos{Y: 5}, geom.Vec{Y: -10}, anything, nil)),
		len(y.OverlapBounds(geom.Bounds{Min: geom.Pos{X: -1, Y: -1}, Max: geom.Pos{X: 1, Y: 1}}, anything, nil)))
}

func water() {
	y := newYard()
	defer y.Close()
	pond := y.Volume(must(y.CreateVolume(physics.VolumeDef{Bounds: geom.Bounds{Min: geom.Pos{X: -5}, Max: geom.Pos{X: 5, Y: 6}}})))
	pond.SetSurface(4)
	raft := y.add(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 4}}, geom.Box(2, 0.25), physics.ShapeDef{Density: physics.Some(0.5)})
	count := must(y.FillParticles(geom.Box(0.5, 0.5), physics.ParticleDef{Kind: physics.ViscousParticle, Position: geom.Pos{X: 20, Y: 1}}))
	y.run(120)
	sunk := slices.ContainsFunc(y.ParticlePositions(nil), func(p geom.Pos) bool { return p.Y < 0 })
	fmt.Printf("water: raft at %.1f, wet %v, %d particles, sunk %v\n", y.Body(raft).Position().Y, pond.Contains(geom.Pos{Y: 1}), count, sunk)
}

func level(folder string) {
	y := newYard()
	defer y.Close()
	tiles := must(tilemap.Create(y.World, geom.Pos{X: 4}, tilemap.Def{Columns: 2, Rows: 2, CellSize: 1},
		[]tilemap.Cell{tilemap.Solid, tilemap.Solid, tilemap.Solid, tilemap.Solid}))
	check(tiles.Set(1, 1, tilemap.Empty))
	hero := y.Character(must(y.CreateCharacter(physics.CharacterDef{Position: geom.Pos{Y: 1}})))

	var ticks clock.Clock
	var poses render.Poses
	ticks.Speed = 1
	for range 120 {
		for ticks.Add(time.Second / 60); ticks.Take(dt); {
			poses.Capture(y.World, dt)
			hero.SetVelocity(geom.Vec{X: 1, Y: hero.Velocity().Y})
			y.run(1)
		}
	}
	fmt.Printf("hero: at %.0f, grounded %v, cell %v\n", hero.Position().X, hero.Grounded(), tiles.At(1, 1) == tilemap.Empty)

	view := image.Rect(0, 0, 64, 48)
	var list render.List
	list.Reset(view)
	list.World(y.World, render.Fit(render.Extent(y.World), view), render.Style{Blend: render.Blend{From: &poses, Alpha: ticks.Alpha(dt)}})
	list.Line(render.Point{}, render.Point{X: 9}, 1, color.NRGBA{A: 255})
	render.Rasterize(image.NewRGBA(view), &list)
	picture := render.Image(y.World, render.Picture{Width: 64, Height: 48})
	check(render.SavePNG(filepath.Join(folder, "level.png"), picture))
	fmt.Println("picture:", picture.Bounds(), len(list.Vertices) > 0)
}

type score struct {
	Points int32
	Ball   physics.BodyID
	Dice   random.Source
}

func rewind() {
	y := newYard()
	defer y.Close()
	block := must(physics.GameOf[score](y.World))
	block.Set(score{Ball: y.drop(0, 3, geom.Circle{Radius: 0.5}), Dice: random.New(5)})
	play := func() uint64 {
		for range 60 {
			s := block.Get()
			s.Points += int32(s.Dice.IntN(6))
			y.Body(s.Ball).ApplyForce(geom.Vec{X: s.Dice.Range(-5, 5)})
			block.Set(s)
			y.run(1)
		}
		return y.Hash()
	}
	saved := make([]byte, y.MaxSnapshotSize())
	saved = saved[:must(y.Snapshot(saved))]
	tape := make([]byte, y.JournalBaseSize()+1<<16)
	check(y.StartJournal(tape))
	first := play()
	tape = tape[:must(y.StopJournal())]
	check(y.Restore(saved))
	second := play()
	other := must(physics.NewWorldFromSnapshot(saved, physics.Options{}))
	defer other.Close()
	differing := other.HashParts().Diff(y.HashParts())
	check(other.ReplayJournal(tape))
	fmt.Println("rewind:", first == second, other.Hash() == first, block.Get().Points, "differed in", differing)
}

func refusals() {
	y := newYard()
	defer y.Close()
	_, tooDense := y.CreateShape(y.floor, geom.Box(1, 1), physics.ShapeDef{Density: physics.Some(2 * physics.MaxDensity)})
	y.SetGravity(geom.Vec{Y: float32(math.NaN())})
	_, tooSmall := y.Snapshot(make([]byte, 8))
	fmt.Println("refusals:", errors.Is(tooDense, physics.ErrLimit), errors.Is(y.LastMisuse(), physics.ErrInvalid), y.Counters().Misuses,
		physics.Needed(tooSmall) == y.SnapshotSize(), errors.Is(y.Restore(make([]byte, 600)), physics.ErrFormat))
}
