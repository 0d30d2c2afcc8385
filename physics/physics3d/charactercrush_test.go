package physics3d_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestAPressCrushesACharacterWhereItStands(t *testing.T) {
	for _, speed := range []float32{0.5, 3, 24} {
		for _, halfWidth := range []float64{0.35, 3} {
			onEachCourse(t, func(c course) {
				c.tiles(-4, 4)
				hero := c.spawn(0, 0, physics3d.CharacterDef{})
				press := c.block(physics3d.Kinematic, -halfWidth, 2, halfWidth, 2.5, physics3d.ShapeDef{UserData: 7})
				steps := int(2 * 60 / speed)
				press.SetVelocity(c.vec(0, -speed))
				crushes := c.crushesIn(steps - 1)
				if len(crushes) != 1 {
					c.Fatalf("at %v m/s there were %d crushes", speed, len(crushes))
				}
				wantEqual(c, "crusher", crushes[0].ShapeData, 7)
				wantEqual(c, "type of what it is pressed against", c.Body(c.Shape(crushes[0].Against).Body()).Type(), physics3d.Static)
				c.wantNear("normal", float64(crushes[0].Normal.Y), -1, 1e-3)
				press.SetVelocity(geom3d.Vec{})
				c.wantNear("a jump into the press", c.jump(hero, 7), 0, 1e-3)
				wantEqual(c, "crushed", hero.Crushed(), true)
				c.wantShort("distance moved", hero.Position().Sub(c.at(0, 0.01)), 1e-3)

				press.SetVelocity(c.vec(0, speed))
				wantEqual(c, "crushes as it lifts", len(c.crushesIn(steps)), 0)
				wantEqual(c, "crushed afterwards", hero.Crushed(), false)
				c.wantShort("distance moved afterwards", hero.Position().Sub(c.at(0, 0.01)), 1e-3)
			})
		}
	}
}

func TestARamPushesACharacterOverACurbAndCrushesItAtAThinWall(t *testing.T) {
	for _, speed := range []float32{1, 6, 20} {
		onEachCourse(t, func(c course) {
			c.tiles(-4, 6)
			c.wall(1, 0, 3, 0.1)
			c.wall(3, 0, 3.2, 4)
			hero := c.spawn(0, 0, physics3d.CharacterDef{})
			ram := c.block(physics3d.Kinematic, -4, 0.2, -1, 3, physics3d.ShapeDef{})
			ram.SetVelocity(c.vec(speed, 0))
			wantEqual(c, "crushes", len(c.crushesIn(int(4*60/speed))), 1)
			c.wantNear("x", c.x(hero), 2.69, 2e-3)
			c.wantNear("height", heightOf(hero), 0.11, 2e-3)
		})
	}
}

func TestALiftCrushesACharacterAtACeilingAndTakesItDownAgain(t *testing.T) {
	for _, speed := range []float32{1, 10} {
		onEachCourse(t, func(c course) {
			c.wall(-5, 3, 5, 3.2)
			lift := c.block(physics3d.Kinematic, -1, -0.2, 1, 0, physics3d.ShapeDef{})
			hero := c.spawn(0, 0, physics3d.CharacterDef{})
			c.run(2)
			steps := int(2.5 * 60 / speed)
			lift.SetVelocity(c.vec(0, speed))
			wantEqual(c, "crushes", len(c.crushesIn(steps)), 1)
			c.wantNear("height at the ceiling", heightOf(hero), 1.19, 2e-3)
			lift.SetVelocity(c.vec(0, -speed))
			c.run(steps)
			lift.SetVelocity(geom3d.Vec{})
			c.run(60)
			c.wantNear("height afterwards", heightOf(hero), 0.01, 5e-3)
		})
	}
}

func TestASlantedPressSqueezesACharacterOut(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.tiles(-8, 8)
		hero := c.spawn(0.5, 0, physics3d.CharacterDef{})
		def := physics3d.BodyDef{Type: physics3d.Kinematic, Position: c.at(0, 4), Rotation: c.turn.Mul(geom3d.AxisAngle(zAxis, 0.785)), Velocity: c.vec(0, -2)}
		c.add(def, geom3d.Box(1, 1, 1), physics3d.ShapeDef{})
		wantEqual(c, "crushes", len(c.crushesIn(120)), 0)
		c.wantAbove("x", c.x(hero), 1.6)
	})
}

var mills = flag.Uint64("mills", 16, "how many seeded rooms of presses and lifts to try")

// The room is 8 m long, 3 m wide and 5 m high. Its sides are thin tiles.
func TestNothingPutsACharacterInsideOrBeyondStaticGround(t *testing.T) {
	crushes := 0
	for seed := range *mills {
		c := newCourse(t, []fabric{ofBoxes, ofMeshes, ofHulls, ofVoxels}[seed%4], false, 0)
		w := walker{testWorld: c.testWorld, rand: rand.New(rand.NewPCG(seed, 2))}
		buildMill(c)
		var machines []physics3d.Body
		for range 4 {
			def := physics3d.BodyDef{Type: physics3d.Kinematic, Position: c.at(float64(w.between(-4, 4)), -3)}
			machine := c.fabric.cuboid(geom3d.Vec{X: w.between(0.1, 2), Y: w.between(0.1, 1), Z: w.between(0.3, 2)})
			machines = append(machines, c.Body(c.add(def, machine, physics3d.ShapeDef{OneWay: w.oneIn(6)})))
			c.add(dynamicAt(float64(w.between(-3, 3)), 4.3, 0), w.convex(), weighing(w.between(0.1, 30)))
		}
		var crowd []physics3d.Character
		for i := range 8 {
			c.box = w.oneIn(2)
			crowd = append(crowd, c.spawn(0.9*float64(i)-3.2, 1.05, physics3d.CharacterDef{Height: 1.2, Solid: !w.oneIn(5), Pushable: w.oneIn(2)}))
		}
		for range 400 {
			stirMill(w, machines, crowd)
			crushes += len(c.crushesIn(1))
			for i, hero := range crowd {
				if problem := problemInMill(c, hero); problem != "" {
					t.Fatalf("seed %d, step %d: character %d, at %v, is %s", seed, c.StepCount(), i, hero.Position(), problem)
				}
			}
		}
		c.checkStepsLikeACopy(5)
	}
	if crushes < int(*mills) {
		t.Errorf("there were only %d crushes", crushes)
	}
}

func buildMill(c course) {
	c.wall(-1, 2.6, 1, 2.7)
	c.add(physics3d.BodyDef{Position: c.at(2, 0), Rotation: geom3d.AxisAngle(geom3d.Vec{X: 0.3, Y: 0.4, Z: 1}, 0.6)}, c.fabric.cuboid(geom3d.Vec{X: 0.6, Y: 0.4, Z: 0.5}), physics3d.ShapeDef{})
	for _, z := range []float64{-1.6, 1.6} {
		c.add(staticAt(0, 2.5, z), c.fabric.cuboid(geom3d.Vec{X: 5, Y: 3, Z: 0.1}), physics3d.ShapeDef{})
	}
	for i := -5.0; i < 5; i += 2 {
		c.wall(i, -0.2, i+2, 0)
		c.wall(i, 5, i+2, 5.2)
		c.wall(-4.2, i, -4, i+2)
		c.wall(4, i, 4.2, i+2)
	}
}

// stirMill now and then sends a machine across the room, and has a character run, jump, crouch or be struck.
func stirMill(w walker, machines []physics3d.Body, crowd []physics3d.Character) {
	for _, machine := range machines {
		if w.oneIn(40) {
			to := geom3d.Vec{X: w.between(-5, 5), Y: w.between(-1, 6), Z: w.between(-2, 2)}
			machine.SetTargetPose(to.Pos(), w.rotation(), w.between(0.15, 2))
		}
	}
	for _, hero := range crowd {
		switch w.rand.Uint32() % 60 {
		case 0, 1, 2:
			hero.SetVelocity(w.vec(11))
		case 3:
			hero.SetHeight(w.between(0.6, 2.2))
		case 4:
			hero.ApplyImpulse(w.vec(30))
		case 5:
			hero.DropThrough()
		}
	}
}

func problemInMill(c course, hero physics3d.Character) string {
	shape := c.Shape(hero.Shape())
	if room := (geom3d.Bounds{Min: geom3d.Pos{X: -4, Z: -1.5}, Max: geom3d.Pos{X: 4, Y: 5, Z: 1.5}}); !room.Contains(shape.Bounds()) {
		return "not within the room"
	}
	for _, other := range c.OverlapShape(shape.Geometry(), c.Body(hero.Body()).Pose(), physics3d.Filter{}, nil) {
		if c.Body(c.Shape(other).Body()).Type() == physics3d.Static {
			return fmt.Sprint("in shape ", other.Index())
		}
	}
	return ""
}
