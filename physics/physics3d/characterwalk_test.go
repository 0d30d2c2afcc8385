package physics3d_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestACharacterWalksOverTilesAndStopsAtAWall(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.tiles(-2, 12)
		c.wall(10, 0, 12, 10)
		hero := c.settled(0, 0)
		c.wantNear("steps in the air", c.walk(hero, 4, 120), 0, 0)
		c.wantShort("miss", hero.Position().Sub(c.at(8, 0.01)), 0.002)
		c.walk(hero, 4, 60)
		c.wantNear("x at the wall", c.x(hero), 9.69, 0.002)
		c.wantShort("speed at the wall", hero.Velocity(), 1e-4)

		hero.SetVelocity(c.vec(0, 6))
		c.walk(hero, 4, 36)
		c.wantNear("height of a jump along the wall", heightOf(hero), 1.81, 0.005)
		c.wantNear("steps until it lands", c.walk(hero, 4, 60), 35.5, 1)
	})
}

func TestACharacterClimbsSlopesUpToItsLimitAndStaysOnThemGoingDown(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.terrain(-5, 0, 0, 0, 3, 3, 5, 3, 8, 0, 12, 0, 13, 2) // 45° up and down, then 63°
		hero := c.settled(-2, 0)
		c.wantNear("steps in the air", c.walk(hero, 6, 60), 0, 0)
		c.wantShort("miss on the hill", hero.Position().Sub(c.at(4, 3.01)), 0.02)
		c.walk(hero, 6, 25)
		held := hero.Position()
		c.walk(hero, 0, 60)
		c.wantShort("creep on a slope", hero.Position().Sub(held), 1e-3)
		c.wantNear("steps in the air", c.walk(hero, 6, 120), 0, 0)
		c.wantNear("height at the steep face", heightOf(hero), 0.01, 0.002)

		hero.SetPosition(c.at(12.55, 2))
		c.walk(hero, 0, 90)
		c.wantNear("height after sliding down it", heightOf(hero), 0.01, 0.002)
	})
}

func TestACharacterTakesStepsUpToItsLimit(t *testing.T) {
	for _, speed := range []float32{0.5, 3, 12} {
		onEachCourse(t, func(c course) {
			for i, top := range []float64{0, 0.28, 0.56, 0.28, 0.65} {
				c.wall(float64(2*i-1), top-2, float64(2*i+1), top)
			}
			hero := c.settled(0, 0)
			c.wantNear("steps in the air", c.walk(hero, speed, int(480/speed)), 0, 0)
			c.wantNear("x at the step that is too high", c.x(hero), 6.69, 0.005)
			c.wantNear("height", heightOf(hero), 0.29, 0.002)
		})
	}
}

func TestACharacterClimbsAStepAtAnyRateAndAtAnyAngle(t *testing.T) {
	for _, rate := range []int{30, 60, 300} {
		for _, sideways := range []float32{0, 1.5} {
			onEachCourse(t, func(c course) {
				c.tiles(-2, 1)
				c.wall(1, 0, 4, 0.3)
				hero := c.spawn(0, 0, physics3d.CharacterDef{StepHeight: physics.Some(0.35)})
				velocity := c.turn.Apply(geom3d.Vec{X: 1, Z: sideways})
				for range 2 * rate {
					hero.SetVelocity(velocity.Add(geom3d.Vec{Y: hero.Velocity().Y}))
					c.check(c.Step(1/float32(rate), 4))
				}
				c.wantShort(fmt.Sprintf("miss at %d Hz", rate), hero.Position().Sub(c.at(0, 0.31).Add(velocity.Scale(2))), 0.05)
				c.wantNear("height", heightOf(hero), 0.31, 0.002)
			})
		}
	}
}

func TestACharacterSlidesAlongATiledWallAndUpTheStairsBesideIt(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.tiles(-2, 12)
		for x := -2.0; x < 12; x++ {
			side := physics3d.BodyDef{Position: c.at(x+0.5, 2).Add(c.turn.Apply(zAxis)), Rotation: c.turn}
			c.add(side, c.fabric.cuboid(geom3d.Vec{X: 0.5, Y: 2, Z: 0.5}), physics3d.ShapeDef{})
		}
		for i := range 4 {
			c.wall(5+0.4*float64(i), 0, 12, 0.2*float64(i+1))
		}
		c.wall(10, 0, 11, 4)
		hero := c.settled(0, 0)
		aslant := c.turn.Apply(geom3d.Vec{X: 4, Z: 3})
		c.wantNear("steps in the air", c.walkAt(hero, aslant, 60), 0, 0)
		c.wantShort("lost speed", hero.Velocity().Sub(c.vec(4, 0)), 1e-3)
		c.wantShort("miss", c.turn.Undo(hero.Position().Vec()).Sub(geom3d.Vec{X: 4, Y: 0.01, Z: 0.19}), 0.003)
		wall, _ := hero.Touching(physics3d.WallSide)
		c.wantShort("error of the wall's normal", c.turn.Undo(wall.Normal).Add(zAxis), 0.15)
		c.wantNear("steps in the air on the stairs", c.walkAt(hero, aslant, 100), 0, 0)
		c.wantShort("miss of the corner", c.turn.Undo(hero.Position().Vec()).Sub(geom3d.Vec{X: 9.69, Y: 0.81, Z: 0.19}), 0.003)
		c.wantShort("speed in the corner", hero.Velocity(), 1e-3)
	})
}

func TestACharacterRestsInACornerOfAnyAngle(t *testing.T) {
	for _, half := range []float32{0.3, 0.8, 1.3} { // of the corner's angle
		onEachCourse(t, func(c course) {
			c.tiles(-2, 4)
			for _, sign := range []float32{-1, 1} {
				turn := c.turn.Mul(geom3d.AxisAngle(yAxis, sign*half))
				body := physics3d.BodyDef{Position: c.at(3, 1).Add(turn.Apply(geom3d.Vec{X: -1, Z: sign * 0.1})), Rotation: turn}
				c.add(body, c.fabric.cuboid(geom3d.Vec{X: 2, Y: 2, Z: 0.1}), physics3d.ShapeDef{})
			}
			hero := c.settled(0, 0)
			into := c.turn.Apply(geom3d.Vec{X: 5, Z: 0.4})
			c.walkAt(hero, into, 90)
			rest := hero.Position()
			c.wantAbove("x", c.x(hero), 1.5)
			for range 10 {
				c.wantNear("steps in the air", c.walkAt(hero, into, 1), 0, 0)
				c.wantShort("tremble", hero.Position().Sub(rest), 1e-3)
			}
		})
	}
}

func TestACharacterKeepsToRollingGroundInAnyDirectionAndFarFromTheOrigin(t *testing.T) {
	const samples, cell = 41, 0.5
	hills := func(x, z float32) float32 {
		return float32(0.8*math.Sin(0.7*float64(x))*math.Cos(0.6*float64(z)) + 0.05*math.Sin(4*float64(x+z)))
	}
	var heights []float32
	for i := range samples * samples {
		heights = append(heights, hills(float32(i%samples-samples/2)*cell, float32(i/samples-samples/2)*cell))
	}
	field := must(geom3d.NewHeightField(heights, samples, cell)).At(geom3d.Vec{X: -10, Z: -10}, geom3d.Quat{})
	for i, ground := range []geom3d.Shape{field, gridMesh(samples-1, cell, hills), field, gridMesh(samples-1, cell, hills)} {
		c := newCourse(t, ofMeshes, i > 1, 0)
		middle := geom3d.Pos{X: 1e7 * float64(i%2)}
		c.add(physics3d.BodyDef{Position: middle}, ground, physics3d.ShapeDef{})
		hero := c.spawn(0, 0, physics3d.CharacterDef{})
		for heading := float32(0); heading < 6.2; heading += 0.785398 / 2 {
			hero.SetPosition(middle.Add(geom3d.Vec{Y: 0.4}))
			c.walk(hero, 0, 30)
			start := hero.Position()
			velocity := geom3d.AxisAngle(yAxis, heading).Apply(geom3d.Vec{X: 6})
			c.wantNear("steps in the air", c.walkAt(hero, velocity, 80), 0, 0)
			c.wantShort("miss", hero.Position().Sub(start).Mul(geom3d.Vec{X: 1, Z: 1}).Sub(velocity.Scale(80*dt)), 0.02)
			touch, _ := hero.Touching(physics3d.GroundSide)
			below, _ := c.CastRay(touch.Point.Add(geom3d.Vec{Y: 0.001}), geom3d.Vec{Y: -0.01}, physics3d.Filter{})
			c.wantNear("triangle underfoot, within a row of cells", float64(touch.Triangle), float64(below.Triangle), 2*samples)
		}
	}
}

func TestACharacterStaysOnTheGroundAlongTheFootOfASteepFace(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.terrain(-2, 1, 0, 1, 6, -2, 9, -2)
		lean := c.turn.Mul(geom3d.AxisAngle(xAxis, 0.45))
		cliff := physics3d.BodyDef{Position: c.at(3, 0).Add(c.turn.Apply(geom3d.Vec{Z: 1.5})), Rotation: lean}
		c.add(cliff, c.fabric.cuboid(geom3d.Vec{X: 9, Y: 5, Z: 0.5}), physics3d.ShapeDef{})
		hero := c.settled(-1, 1)
		c.wantNear("steps in the air going down", c.walkAt(hero, c.turn.Apply(geom3d.Vec{X: 4, Z: 4}), 130), 0, 0)
		c.wantNear("height below", heightOf(hero), -1.99, 0.005)
		c.wantNear("steps in the air going up", c.walkAt(hero, c.turn.Apply(geom3d.Vec{X: -4, Z: 4}), 110), 0, 0)
		c.wantAbove("height above", heightOf(hero), 0.5)
	})
}

func TestACharacterRidesLiftsAndConveyorsAndStaysGrounded(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		onEachCourse(t, func(c course) {
			lift := c.lift(-1, 1, 0, physics3d.ShapeDef{OneWay: oneWay})
			lift.SetVelocity(c.vec(0, 4))
			hero := c.settled(0.5, 0.3)
			for _, v := range []geom3d.Vec{{Y: 5}, {Y: -25}, {X: 9}, {X: -4, Y: 12, Z: 3}, {}} {
				lift.SetVelocity(v)
				c.wantNear("steps in the air", c.walk(hero, 0, 40), 0, 0)
				c.wantShort("slip", hero.Position().Sub(lift.Position()).Sub(c.vec(0.5, 0.11)), 0.003)
			}
			lift.SetSpin(geom3d.Vec{Y: 2 * math.Pi})
			c.walk(hero, 0, 30)
			c.wantShort("slip in half a turn", hero.Position().Sub(lift.Position()).Sub(c.vec(-0.5, 0.11)), 0.003)
			lift.SetSpin(geom3d.Vec{})
			c.firstShapeOf(lift).SetConveyorVelocity(geom3d.Vec{X: -1})
			c.walk(hero, 0, 60)
			c.wantShort("miss on the conveyor", hero.Position().Sub(lift.Position()).Sub(c.vec(0.5, 0.11)), 0.005)
		})
	}
}

func TestACharacterFallsPastTheSeamsOfAWall(t *testing.T) {
	onEachCourse(t, func(c course) {
		for y := range 12 {
			c.wall(1, float64(y)-0.5, 2, float64(y)+0.5)
		}
		hero := c.settled(0, 20)
		for start := 8.0; start < 9; start += 0.05 {
			hero.SetPosition(c.at(0.5, start))
			hero.SetVelocity(geom3d.Vec{})
			c.wantNear("steps in the air", c.walk(hero, 3, 70), 70, 0)
		}
	})
}

func TestACharacterStandsWhereItIsWedged(t *testing.T) {
	for name, build := range map[string]func(course){
		"steep slopes": func(c course) { c.terrain(-2, 3.464, 0, 0, 2, 3.464) },
		"slope and wall": func(c course) {
			c.terrain(-2, 3.464, 1, -1.732)
			c.wall(0.6, -3, 1, 9)
		},
		"boulders": func(c course) {
			for _, x := range []float64{-2.1, 2.1} {
				c.add(physics3d.BodyDef{Position: c.at(x, 0)}, geom3d.Sphere{Radius: 2}, physics3d.ShapeDef{})
			}
		},
		"a steep pit": func(c course) {
			c.add(physics3d.BodyDef{Rotation: geom3d.AxisAngle(yAxis, 0.3)}, fourSidedPit(2, 4), physics3d.ShapeDef{})
		},
	} {
		t.Run(name, func(t *testing.T) {
			onEachCourse(t, func(c course) {
				build(c)
				hero := c.spawn(0.1, 4, physics3d.CharacterDef{})
				c.run(120)
				rest := hero.Position()
				c.wantNear("steps in the air", c.walk(hero, 0, 60), 0, 0)
				c.wantShort("creep", hero.Position().Sub(rest), 1e-3)
				c.wantShort("speed", hero.Velocity(), 0)
				c.wantNear("steps in the air while it walks at the sides", c.walk(hero, 3, 20)+c.walk(hero, -3, 20), 0, 0)
				c.wantNear("jump", c.jump(hero, 5), 1.25, 0.01)
			})
		})
	}
}

func TestACharacterSlidesDownAGrooveThatIsTooSteep(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.tiles(-4, 4)
		for _, sign := range []float32{-1, 1} {
			turn := c.turn.Mul(geom3d.AxisAngle(zAxis, 1.1)).Mul(geom3d.AxisAngle(xAxis, -sign*0.9))
			c.add(physics3d.BodyDef{Rotation: turn}, geom3d.Box(9, 0.5, 3).At(geom3d.Vec{Y: -0.5}, geom3d.Quat{}), physics3d.ShapeDef{})
		}
		hero := c.spawn(1.5, 5, physics3d.CharacterDef{})
		c.run(120)
		c.wantNear("height", heightOf(hero), 0.01, 0.002)
	})
}

func TestABoxCrossesSeamsClimbsAndStandsOnTheVeryEdge(t *testing.T) {
	onEachCourse(t, func(c course) {
		if !c.box {
			return
		}
		c.tiles(-2, 6)
		c.terrain(6, 0, 8, 1, 10, 1, 12, 0, 14, 0)
		c.wall(13, 0, 15, 0.25)
		for y := -20.0; y < 3; y++ {
			c.wall(17, y, 18, y+1)
		}
		hero := c.spawn(0, 0, physics3d.CharacterDef{})
		for range 228 {
			if c.walk(hero, 4, 1) > 0 {
				c.Fatalf("at %v it is in the air", hero.Position())
			}
			if c.x(hero) < 5 && isTouching(hero, physics3d.WallSide) {
				c.Fatalf("at %v a seam is a wall", hero.Position())
			}
		}
		c.wantNear("x", c.x(hero), 15.2, 0.08)
		c.wantNear("height with its center past the edge", heightOf(hero), 0.26, 2e-3)
		c.wantNear("steps in the air down a tiled wall", c.walk(hero, 4, 90), 89, 1)
		c.wantNear("x at that wall", c.x(hero), 16.69, 2e-3)
		c.wantNear("speed of the fall", float64(hero.Velocity().Len()), 14.67, 0.2)
	})
}

func TestACharacterChangesItsHeightOnlyWhereItFits(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.tiles(-3, 12)
		for y := 0.0; y < 3; y += 0.25 {
			c.wall(-2, y, -1, y+0.25)
		}
		c.wall(2, 1, 4, 1.1)
		c.block(physics3d.Static, 5, 1.2, 7, 1.4, physics3d.ShapeDef{OneWay: true})
		hero := c.spawn(0, 0, physics3d.CharacterDef{})
		wantEqual(c, "crouches", hero.SetHeight(0.9), true)
		c.walk(hero, -3, 30)
		wantEqual(c, "fits beside a wall", hero.Fits(1.8), true)
		c.walk(hero, 3, 74)
		hash := c.Hash()
		wantEqual(c, "fits under a beam", hero.Fits(1.8), false)
		wantEqual(c, "stands up under it", hero.SetHeight(1.8), false)
		wantEqual(c, "hash", c.Hash(), hash)
		wantEqual(c, "grows a little", hero.SetHeight(0.97), true)
		c.walk(hero, 3, 60)
		feet := hero.Position()
		wantEqual(c, "stands up in a one-way shelf", hero.SetHeight(1.8), true)
		wantEqual(c, "feet", hero.Position(), feet)
		wantEqual(c, "height", hero.Height(), 1.8)
		bounds := c.Shape(hero.Shape()).Bounds()
		c.wantNear("height of its shape", bounds.Max.Y-bounds.Min.Y, 1.8, 1e-5)
		c.check(c.LastMisuse())
		wantEqual(c, "has no height", hero.SetHeight(0), false)
		wantEqual(c, "the error names it", strings.Contains(fmt.Sprint(c.LastMisuse()), "Character.SetHeight: height 0"), true)
	})
}

func TestADisabledCharacterIsOutOfTheWorld(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.tiles(-2, 2)
		hero := c.spawn(0, 0, physics3d.CharacterDef{Solid: true})
		rider := c.spawn(0, 1.81, physics3d.CharacterDef{Solid: true})
		c.run(5)
		hero.SetEnabled(false)
		hero.SetVelocity(c.vec(1, 0))
		c.run(60)
		c.wantNear("x", c.x(hero), 0, 1e-9)
		c.wantNear("height of its rider", heightOf(rider), 0.01, 2e-3)
		wantEqual(c, "shapes there", len(c.OverlapPoint(c.at(0, 1), physics3d.Filter{}, nil)), 1)
		wantEqual(c, "touches the ground", hero.Grounded() || isTouching(hero, physics3d.GroundSide), false)
		c.checkStepsLikeACopy(2)
		hero.SetEnabled(true)
		c.run(60)
		c.wantAbove("x once enabled", c.x(hero), 0.9)
	})
}

func TestACharacterReportsWhatItTouches(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.block(physics3d.Static, -5, -1, 5, 0, physics3d.ShapeDef{UserData: 1})
		c.block(physics3d.Static, 1, 0, 2, 5, physics3d.ShapeDef{UserData: 2})
		c.block(physics3d.Static, -5, 2.5, 1, 3, physics3d.ShapeDef{UserData: 3})
		hero := c.spawn(0, 0.45, physics3d.CharacterDef{UserData: 9})
		var log []string
		play := func(speed float32, steps int) {
			for range steps {
				c.walk(hero, speed, 1)
				for e := range c.CharacterTouchBegins() {
					log = append(log, fmt.Sprintf("%d meets %v %d at %.0f", e.CharacterData, e.Side, e.ShapeData, e.Speed))
				}
				for e := range c.CharacterTouchEnds() {
					log = append(log, fmt.Sprintf("leaves %v", e.Side))
				}
			}
		}
		play(0, 30)
		play(4, 30)
		play(0, 5)
		wall, _ := hero.Touching(physics3d.WallSide)
		c.wantNear("normal of a wall that it rests against", c.along(wall.Normal), -1, 1e-4)
		c.wantNear("point on it", c.along(wall.Point.Vec()), 1, 1e-3)
		copied := reopened(c.T, c.snapshot()).Character(c.CharacterOf(hero.Body()))
		wantEqual(c, "the same touches in a copy", slices.Equal(slices.Collect(copied.Touches()), slices.Collect(hero.Touches())), true)
		hero.SetVelocity(c.vec(0, 7))
		play(0, 10)
		hero.Destroy()
		play(0, 1)
		want := "[9 meets ground 1 at 3 9 meets wall 2 at 4 leaves ground 9 meets ceiling 3 at 6 leaves ceiling leaves wall]"
		wantEqual(c, "events", fmt.Sprint(log), want)
	})
}

func TestACharacterNamesTheCellThatItStandsOnAndFallsWhenThatIsDugAway(t *testing.T) {
	for _, box := range []bool{false, true} {
		c := newCourse(t, ofVoxels, box, 0)
		c.wall(-2, -3, 2, 0)
		c.check(c.grid.Fill(geom3d.Cell{X: -5, Y: -1, Z: -5}, geom3d.Cell{X: 5, Y: -1, Z: 5}, 7))
		hero := c.settled(0.05, 0)
		ground, _ := hero.Touching(physics3d.GroundSide)
		wantEqual(c, "payload underfoot", ground.Voxel.Payload, 7)
		wantEqual(c, "layer underfoot", ground.Voxel.Cell.Y, -1)
		c.check(c.grid.Fill(geom3d.Cell{X: -5, Y: -20, Z: -5}, geom3d.Cell{X: 5, Y: -1, Z: 5}, 0))
		c.walk(hero, 0, 30)
		c.walk(hero, 2, 30)
		c.wantShort("miss in the shaft", hero.Position().Sub(c.at(0.29, -1.99)), 0.002)

		c.check(c.grid.Fill(geom3d.Cell{X: -5, Y: -20, Z: -5}, geom3d.Cell{X: 5, Y: -19, Z: 5}, 7))
		c.walk(hero, 0, 5)
		c.wantNear("height once cells are put at its feet", heightOf(hero), -1.79, 0.002)
	}
}
