package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

var slidingShapes = []geom.Shape{
	geom.Box(0.5, 0.5), geom.Box(0.3, 0.3).Rounded(0.2), geom.Circle{Radius: 0.5},
	geom.Capsule{A: geom.Vec{X: -0.5}, B: geom.Vec{X: 0.5}, Radius: 0.5},
}

// checkSlidesSmoothly slides a frictionless shape of half height 0.5 along y = 0.
func checkSlidesSmoothly(t *testing.T, w testWorld, shape geom.Shape, speed float32) {
	t.Helper()
	def := dynamicAt(0, 0.5)
	def.Velocity.X = speed
	body := w.Body(w.add(def, shape, physics.ShapeDef{Friction: physics.Some(0)}))
	hop := 0.0
	for range 120 {
		w.run(1)
		hop = max(hop, math.Abs(body.Position().Y-0.5))
	}
	what := fmt.Sprintf("%T at %v m/s: ", shape, speed)
	near(t, what+"hop", hop, 0, 0.01)
	near(t, what+"share of speed kept", body.Velocity().X/speed, 1, 0.01)
	near(t, what+"share of distance gone", body.Position().X/float64(2*speed), 1, 0.01)
}

func TestABodySlidesOverAbuttingTilesWithoutCatching(t *testing.T) {
	for _, shape := range slidingShapes {
		for _, speed := range []float32{1, 5, -12, 45} {
			w := onEarth(t)
			for x := -100; x <= 100; x++ {
				w.add(staticAt(float64(x), -0.5), geom.Box(0.5, 0.5), physics.ShapeDef{})
			}
			checkSlidesSmoothly(t, w, shape, speed)
		}
	}
}

func TestAChainHasNoBumpsAtItsJoints(t *testing.T) {
	for _, spacing := range []float32{1, 0.23} {
		var points []geom.Vec
		for x := float32(-100); x < 100; x += spacing {
			points = append(points, geom.Vec{X: x})
		}
		for _, shape := range slidingShapes {
			for _, speed := range []float32{0.5, -7, 45} {
				w := onEarth(t)
				w.chain(physics.ChainDef{Points: points})
				checkSlidesSmoothly(t, w, shape, speed)
			}
		}
	}
}

func TestARoundBodyLandsAndRestsOnTheCornerOfALedge(t *testing.T) {
	for _, speed := range []float32{0, 5, 40} {
		w := onEarth(t)
		def := dynamicAt(0.05, 0.51+float64(speed)/20)
		w.add(staticAt(-1, -1), geom.Box(1, 1), physics.ShapeDef{})
		def.Velocity.Y = -speed
		def.FixedRotation = true
		ball := w.Body(w.add(def, geom.Circle{Radius: 0.5}, physics.ShapeDef{}))
		w.run(90)
		near(t, "distance from the corner", ball.Position().Sub(geom.Pos{}).Len(), 0.5, 0.002)
		if ball.Awake() {
			t.Errorf("from %v m/s, it does not come to rest", speed)
		}
	}
}
