package geom

import (
	"math"
	"testing"
)

func TestAFarOffsetIsHeldToRange(t *testing.T) {
	if got := (Pos{math.MaxFloat64, 1e7 + 0.25}).Sub(Pos{-math.MaxFloat64, 1e7}); got != (Vec{MaxOffset, 0.25}) {
		t.Errorf("got %v", got)
	}
}
