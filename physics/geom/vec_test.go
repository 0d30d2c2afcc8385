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

func TestAPosAndAVecConvert(t *testing.T) {
	if got := (Vec{1.5, -2}).Pos(); got != (Pos{1.5, -2}) {
		t.Errorf("the place is %v", got)
	}
	if got := (Pos{0.1, -1e300}).Vec(); got != (Vec{0.1, -MaxOffset}) {
		t.Errorf("the offset is %v", got)
	}
}
