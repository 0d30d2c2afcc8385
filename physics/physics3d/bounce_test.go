package physics3d_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// peaks drops a shape that is 1 m tall from 5 m, and returns the heights that it rises to.
func peaks(t *testing.T, shape geom3d.Shape, restitution float32, steps int) (heights []float64, body physics3d.Body) {
	w := onEarth(t)
	w.floor(physics3d.ShapeDef{})
	body = w.Body(w.add(dynamicAt(0, 5.5, 0), shape, physics3d.ShapeDef{Restitution: restitution}))
	for range steps {
		wasRising := body.Velocity().Y > 0
		w.run(1)
		if wasRising && body.Velocity().Y <= 0 {
			heights = append(heights, body.Position().Y-0.5)
		}
	}
	return heights, body
}

func TestABallRisesByTheSquareOfItsRestitution(t *testing.T) {
	heights, _ := peaks(t, geom3d.Sphere{Radius: 0.5}, 0.8, 130)
	near(t, "its first peak", heights[0], 3.2, 0.03*3.2)
}

func TestAPerfectBounceNeverGainsHeight(t *testing.T) {
	heights, _ := peaks(t, geom3d.Sphere{Radius: 0.5}, 1, 3000)
	for i, height := range heights {
		if height > 5 || height < 4 {
			t.Fatalf("peak %d is at %v", i, height)
		}
	}
}

func TestABoxThatLandsFlatBouncesFlat(t *testing.T) {
	heights, box := peaks(t, unitCube, 0.8, 130)
	near(t, "its first peak", heights[0], 3.2, 0.03*3.2)
	near(t, "its spin", box.Spin().Len(), 0, 0.02)
}
