package geom

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestTrigonometryIsAccurateToAFloat32(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float32Range(-1e8, 1e8).Draw(t, "angle")
		sin, cos := math.Sincos(float64(angle))
		if math.Abs(float64(Sin(angle))-sin) > 1e-7 || math.Abs(float64(Cos(angle))-cos) > 1e-7 {
			t.Fatalf("got %v and %v, want %v and %v", Sin(angle), Cos(angle), sin, cos)
		}
		x, y := rapid.Float32().Draw(t, "x"), rapid.Float32().Draw(t, "y")
		if want := math.Atan2(float64(y), float64(x)); y != 0 && math.Abs(float64(Atan2(y, x))-want) > 2e-7 {
			t.Fatalf("Atan2 is %v, want %v", Atan2(y, x), want)
		}
	})
}
