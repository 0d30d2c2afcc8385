package fluid

import (
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func TestALatticeFillsACircleEvenly(t *testing.T) {
	circle := state.Geometry{Count: 1, Radius: 1}
	lattice := NewLattice(&circle, testRadius)
	sites := slices.Collect(lattice.Sites())
	if lattice.Count(1000) != len(sites) {
		t.Errorf("it counts %d sites, and visits %d", lattice.Count(1000), len(sites))
	}
	// Each site has the area of the square around its particle, and the centers keep a radius from the rim.
	want := math.Pi * (1 - testRadius) * (1 - testRadius) / (4 * testRadius * testRadius)
	if math.Abs(float64(len(sites))/want-1) > 0.05 {
		t.Errorf("it has %d sites, not about %v", len(sites), want)
	}

	const spacing = testRadius * spacingPerRadius
	for _, site := range sites {
		neighbors := 0
		for _, other := range sites {
			if geom.Abs(site.Offset.Sub(other.Offset).Len()-spacing) < 1e-5 {
				neighbors++
			}
		}
		depth := 1 - site.Offset.Len()
		if depth < 0.89*testRadius || depth > testRadius+spacing && neighbors != state.Sides {
			t.Fatalf("%+v is %v deep, and has %d neighbors", site, depth, neighbors)
		}
	}
}
