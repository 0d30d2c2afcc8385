package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// energyOf returns the energy of a body's motion, and of its height above y = 0.
func energyOf(b physics.Body, gravity float64) float64 {
	mass := b.MassData()
	speed := float64(b.Velocity().Len())
	spin := float64(b.Spin())
	return float64(mass.Mass)*(speed*speed/2+gravity*b.Center().Y) + float64(mass.Inertia)*spin*spin/2
}

func TestABoxThatLandsFlatBouncesBackFlatToItsHeight(t *testing.T) {
	for _, half := range []geom.Vec{{X: 0.15, Y: 0.5}, {X: 0.3, Y: 1}, {X: 0.5, Y: 0.15}, {X: 1, Y: 0.3}, {X: 0.5, Y: 0.5}} {
		for _, drop := range []float64{1, 4, 20} {
			w := onEarth(t)
			w.floor()
			body := w.Body(w.add(dynamicAt(0, drop+float64(half.Y)), geom.Box(half.X, half.Y), physics.ShapeDef{Restitution: 1}))
			w.run(int(90 * math.Sqrt(drop/5))) // until halfway back up
			name := fmt.Sprintf("%v from %v m", half, drop)
			above(t, name+": the rising speed", body.Velocity().Y, 0)
			near(t, name+": the energy in m", energyOf(body, 10)/float64(10*body.Mass())-float64(half.Y), drop, drop/20)
			near(t, name+": the spin", body.Spin(), 0, 0.01)
		}
	}
}

// peakEnergy lets perfectly elastic polygons loose in a room for 30 s. It returns the most energy that
// they have had, over what they started with.
func peakEnergy(t *testing.T, corners, count int, gravity, friction float32) (peak float64) {
	w := newTestWorld(t, physics.WorldDef{Gravity: geom.Vec{Y: -gravity}})
	surface := physics.ShapeDef{Restitution: 1, Friction: physics.Some(friction)}
	for i := range 4 {
		w.add(physics.BodyDef{Position: geom.Pos{Y: 4}, Angle: float32(i) * math.Pi / 2}, geom.Box(5, 0.5).At(geom.Vec{Y: 4.5}, 0), surface)
	}
	var bodies []physics.Body
	for i := range count {
		def := dynamicAt(float64(i%4)*1.6-2.4, float64(i/4)*1.6+2)
		def.Angle = float32(i)
		def.Velocity = geom.RotOf(float32(2*i + 1)).Apply(geom.Vec{X: 6})
		bodies = append(bodies, w.Body(w.add(def, regularPolygon(w, corners, 0.5), surface)))
	}
	total := func() (sum float64) {
		for _, b := range bodies {
			sum += energyOf(b, float64(gravity))
		}
		return sum
	}
	start := total()
	for range 30 * 60 {
		w.run(1)
		peak = max(peak, total()/start)
	}
	return peak
}

func TestBouncesAddNoEnergy(t *testing.T) {
	for _, corners := range []int{3, 4, 8} {
		// Each contact limits its own bounce, so a body that strikes two things in one step can gain a little.
		for count, most := range map[int]float64{1: 1.001, 12: 1.02} {
			for _, gravity := range []float32{0, 10} {
				for _, friction := range []float32{0, 0.6} {
					peak := peakEnergy(t, corners, count, gravity, friction)
					if peak > most {
						t.Errorf("%d polygons of %d corners, with gravity %v and friction %v, reach %.4f times their energy", count, corners, gravity, friction, peak)
					}
				}
			}
		}
	}
}

func TestADroppedBodyRisesByTheSquareOfItsRestitution(t *testing.T) {
	for _, shape := range []geom.Shape{geom.Circle{Radius: 0.5}, geom.Circle{Radius: 0.1}, geom.Box(0.5, 0.5)} {
		for _, height := range []float64{5, 12} {
			w := onEarth(t)
			w.floor()
			rest := float64(shape.Core().Radius + shape.Core().Points[2].Y)
			body := w.Body(w.add(dynamicAt(0, height+rest), shape, physics.ShapeDef{Restitution: 0.8}))
			for i := 0; body.Velocity().Y <= 0 && i < 200; i++ {
				w.run(1)
			}
			for body.Velocity().Y > 0 {
				w.run(1)
			}
			near(t, fmt.Sprintf("rise of a %T from %v m", shape, height), body.Position().Y-rest, 0.64*height, 0.03*0.64*height)
			near(t, "its spin", body.Spin(), 0, 0.2)
		}
	}
}

func TestASlowImpactDoesNotBounce(t *testing.T) {
	w := onEarth(t)
	w.floor()
	ball := w.Body(w.add(dynamicAt(0, 0.53), geom.Circle{Radius: 0.5}, physics.ShapeDef{Restitution: 1}))
	w.run(15)
	near(t, "speed after landing at 0.8 m/s", ball.Velocity().Len(), 0, 0.01)
}
