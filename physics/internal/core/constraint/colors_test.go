package constraint

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/limit"
)

type colored struct {
	a, b  int32
	color uint8
}

// isFree reports whether no constraint of a color has a dynamic body among a and b.
func isFree(constraints []colored, a, b int32, color uint8) bool {
	shared := func(body int32) bool { return body != Fixed && (body == a || body == b) }
	return !slices.ContainsFunc(constraints, func(c colored) bool {
		return c.color == color && (shared(c.a) || shared(c.b))
	})
}

// searchForColor does by brute force what Pick does.
func searchForColor(constraints []colored, a, b int32) uint8 {
	if a == Fixed || b == Fixed {
		for color := uint8(limit.Colors); color >= 1; color-- {
			if isFree(constraints, a, b, color) {
				return color
			}
		}
		return OverflowColor
	}
	for color := uint8(1); color <= limit.Colors-4; color++ {
		if isFree(constraints, a, b, color) {
			return color
		}
	}
	return OverflowColor
}

func TestPickGivesTheLowestFreeColorOrAgainstAFixedBodyTheHighest(t *testing.T) {
	const bodies = 6
	r := rand.New(rand.NewPCG(1, 2))
	masks := make(ColorMasks, bodies)
	var constraints []colored
	picked := map[uint8]bool{}
	for range 5000 {
		// The count hovers near 75, at which bodies often run out of colors.
		if at := r.IntN(150); at < len(constraints) {
			c := constraints[at]
			masks.Release(c.a, c.b, c.color)
			constraints = slices.Delete(constraints, at, at+1)
			continue
		}
		pair := r.Perm(bodies + 1)
		a, b := int32(pair[0])+Fixed, int32(pair[1])+Fixed
		want := searchForColor(constraints, a, b)
		got := masks.Pick(a, b)
		if got != want {
			t.Fatalf("bodies %d and %d got the color %d, want %d", a, b, got, want)
		}
		constraints = append(constraints, colored{a, b, got})
		picked[got] = true
	}
	if len(picked) != limit.Colors+1 {
		t.Errorf("the test reached only %d colors", len(picked))
	}
}

func TestTakeReportsAClashOnlyOnADynamicBodyAndNeverForOverflow(t *testing.T) {
	masks := make(ColorMasks, 5)
	for _, c := range []struct {
		colored
		free bool
	}{
		{colored{0, 1, 3}, true},
		{colored{1, 2, 3}, false},
		{colored{Fixed, 0, 3}, false},
		{colored{0, 1, 4}, true},
		{colored{Fixed, 3, 5}, true},
		{colored{4, Fixed, 5}, true},
		{colored{0, 1, OverflowColor}, true},
		{colored{0, 1, OverflowColor}, true},
	} {
		free := masks.Take(c.a, c.b, c.color)
		if free != c.free {
			t.Errorf("taking %+v reports %v", c.colored, free)
		}
	}
}
