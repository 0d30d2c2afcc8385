package inertia

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// turned returns the tensor that has some moments about the axes of a rotation.
func turned(moments [3]float64, rotation geom3d.Quat) (t Tensor) {
	axes := rotation.Matrix()
	for row := range 3 {
		for column := range 3 {
			for axis, moment := range moments {
				t[row][column] += float64(axes[row][axis]) * moment * float64(axes[column][axis])
			}
		}
	}
	return t
}

func randomRotation(r *rand.Rand) geom3d.Quat {
	return geom3d.AxisAngle(geom3d.Vec{X: r.Float32() - 0.5, Y: r.Float32() - 0.5, Z: r.Float32() - 0.5}, 7*r.Float32())
}

func TestThePrincipalAxesAndMomentsGiveTheTensorBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		// Equal moments are common, since they leave the axes open.
		moments := [3]float64{float64(1 + r.IntN(3)), float64(1 + r.IntN(3)), 3 * r.Float64()}
		want := turned(moments, randomRotation(r))
		p := Diagonalize(want)
		got := turned(p.Moments, p.Rotation())
		for row := range 3 {
			for column := range 3 {
				if math.Abs(got[row][column]-want[row][column]) > 1e-5 {
					t.Fatalf("%v has become %v", want, got)
				}
			}
		}
	}
}

func TestATensorInRangeIsStoredAsItIs(t *testing.T) {
	got := Store(Tensor{{2.5, 0.25, 0}, {0.25, 0.5, 0}, {0, 0, 2.5}})
	if want := (state.Inertia{XX: 2.5, YY: 0.5, ZZ: 2.5, XY: 0.25}); got != want {
		t.Errorf("it is stored as %+v", got)
	}
}

func TestEveryStoredMomentIsAboveZeroAndInRange(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, moments := range [][3]float64{{1, 1, 1e-12}, {1e30, 1e29, 1}, {1e-20, 1e-20, 1e-20}} {
		for range 100 {
			stored := Store(turned(moments, randomRotation(r)))
			for _, moment := range Diagonalize(TensorOf(&stored)).Moments {
				if moment < 0.5*limit.MinInertia || moment > 1.001*limit.Inertia {
					t.Fatalf("the moments %v leave one of %v", moments, moment)
				}
			}
		}
	}
}
