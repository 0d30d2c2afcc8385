package inspect

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAnyRotationIsReadAsAnglesThatGiveItBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		typed := [3]float64{358*random.Float64() - 179, 178*random.Float64() - 89, 358*random.Float64() - 179}
		locked := i%3 == 0 // Yaw and roll are then about one axis.
		if locked {
			typed[1] = math.Copysign(90, typed[1])
		}
		q := rotationOf(typed)
		read := eulerAngles([]float64{float64(q.X), float64(q.Y), float64(q.Z), float64(q.W)})
		if apart := q.Inverse().Mul(rotationOf(read)); length([]float64{float64(apart.X), float64(apart.Y), float64(apart.Z)}) > 1e-4 {
			t.Fatalf("%v reads as %v, which is another rotation", typed, read)
		}
		for axis := range read {
			if !locked && math.Abs(read[axis]-typed[axis]) > 0.005 {
				t.Fatalf("%v reads as %v", typed, read)
			}
		}
	}
}
