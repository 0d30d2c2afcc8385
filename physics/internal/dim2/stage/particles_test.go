package stage

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/fluid"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func TestFillJoinsJustTheParticlesThatAreSideBySide(t *testing.T) {
	const radius = 0.05
	type points = [geom.MaxVertices]geom.Vec
	for name, geometry := range map[string]state.Geometry{
		"circle":        {Count: 1, Radius: 0.5},
		"slanted strip": {Count: 2, Radius: 0.12, Points: points{{}, {X: -1.5, Y: 0.7}}},
		"triangle":      {Count: 3, Points: points{{}, {X: 1.3, Y: 0.9}, {X: -0.4, Y: 0.6}}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, 0, state.Capacity{Particles: 1000})
			lattice := fluid.NewLattice(&geometry, radius)
			f.particles.Fill(&lattice, state.ParticleSettings{Kind: state.Elastic})
			sites := slices.Collect(lattice.Sites())
			if f.Particles.Len() != len(sites) || len(sites) < 20 {
				t.Fatalf("there are %d particles on %d sites", f.Particles.Len(), len(sites))
			}
			for i, site := range sites {
				if got, want := f.Particles.Rows[i].Neighbors, neighborsOf(site, sites); got != want {
					t.Errorf("particle %d has the neighbors %v, and should have %v", i, got, want)
				}
			}
		})
	}
}

// neighborsOf searches all sites for the six around one, and returns their indices plus 1.
func neighborsOf(site fluid.Site, sites []fluid.Site) (neighbors [state.Sides]int32) {
	offsets := [state.Sides]struct{ column, row int }{{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}}
	for side, offset := range offsets {
		index := slices.IndexFunc(sites, func(other fluid.Site) bool {
			return other.Column == site.Column+offset.column && other.Row == site.Row+offset.row
		})
		neighbors[side] = int32(index + 1)
	}
	return neighbors
}
