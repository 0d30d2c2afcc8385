package mesh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// castAtEach is the test of Möller and Trumbore on every triangle. It is right for a ray that passes no edge closely.
func castAtEach(triangles []Triangle, origin, translation Vec) (fraction float64, index int32) {
	fraction, index = 1, -1
	for _, t := range triangles {
		first, second := t.Vertices[0].To(t.Vertices[1]), t.Vertices[0].To(t.Vertices[2])
		across := translation.Wide().Cross(second)
		determinant := first.Dot(across)
		if determinant <= 0 {
			continue
		}
		offset := t.Vertices[0].To(origin)
		u := offset.Dot(across) / determinant
		v := translation.Wide().Dot(offset.Cross(first)) / determinant
		if at := second.Dot(offset.Cross(first)) / determinant; u >= 0 && v >= 0 && u+v <= 1 && at >= 0 && at < fraction {
			fraction, index = at, t.Index
		}
	}
	return fraction, index
}

func TestRaysHitWhatBruteForceHits(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for _, s := range sampleSurfaces(t) {
		all := allTriangles(s.Surface)
		hits := 0
		for range 2000 {
			origin := somewhereNear(r, s.Surface).Wide().Add(within(r, 0.5)).Narrow()
			translation := someTranslation(r)
			want, wantIndex := castAtEach(all, origin, translation)
			got, hit, found := s.RayCast(origin, translation)
			if found != (wantIndex >= 0) || found && (hit.Index != wantIndex || math.Abs(float64(got)-want) > 1e-7) {
				t.Fatalf("%s: from %v by %v it hits %d at %v (%v), want %d at %v", s.name, origin, translation, hit.Index, got, found, wantIndex, want)
			}
			if found {
				hits++
			}
		}
		if hits < 10 {
			t.Errorf("%s: only %d rays hit", s.name, hits)
		}
	}
}

func TestRaysDownGridLinesAndVerticesAllHitTheLowestTriangle(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for _, cellSize := range []float32{0.001, 0.1, 1, 4321.7} {
		def := hills(r, 19, 12, cellSize)
		for _, s := range []*Surface{mustField(t, def), mustMesh(t, meshOf(def))} {
			all := allTriangles(s)
			for _, triangle := range all {
				for k, from := range triangle.Vertices {
					to := triangle.Vertices[(k+1)%3]
					onEdge := from.Wide().Add(from.To(to).Scale(share(r))).Narrow()
					if _, _, found := s.RayCast(vec(onEdge.X, 20*cellSize, onEdge.Z), Vec{Y: -21 * cellSize}); !found {
						t.Fatalf("a ray misses %v", onEdge)
					}
					fraction, hit, found := s.RayCast(vec(from.X, 16*cellSize, from.Z), Vec{Y: -16 * cellSize})
					lowest := slices.IndexFunc(all, func(t Triangle) bool { return slices.Contains(t.Vertices[:], from) })
					if !found || hit != all[lowest] || math.Abs(float64(1-from.Y/(16*cellSize)-fraction)) > 1e-6 {
						t.Fatalf("a ray at %v hits %v at %v, want triangle %d", from, hit, fraction, lowest)
					}
				}
			}
		}
	}
}

// seamedRoom returns a closed, bent tetrahedron that faces inward. Each of its edges has a vertex in the middle
// on one side only, and a sliver to close the seam.
func seamedRoom(r *rand.Rand, center point.Wide) Def {
	var corners [4]Vec
	for i, corner := range []point.Wide{{X: 1, Y: 1, Z: 1}, {X: 1, Y: -1, Z: -1}, {X: -1, Y: 1, Z: -1}, {X: -1, Y: -1, Z: 1}} {
		corners[i] = center.Add(corner.Scale(3)).Add(within(r, 0.5)).Narrow()
	}
	var triangles [][3]Vec
	for _, face := range [][3]int{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}} {
		middle := corners[face[0]].Wide().Add(corners[face[1]].Wide()).Add(corners[face[2]].Wide()).Scale(1.0 / 3).Narrow()
		for k := range face {
			from, to := corners[face[k]], corners[face[(k+1)%3]]
			if face[k] > face[(k+1)%3] {
				triangles = append(triangles, [3]Vec{from, to, middle})
				continue
			}
			split := from.Wide().Add(from.To(to).Scale(0.37)).Narrow()
			triangles = append(triangles, [3]Vec{from, split, middle}, [3]Vec{split, to, middle}, [3]Vec{from, to, split})
		}
	}
	return soup(triangles...)
}

func TestNoRayLeavesAClosedMeshEvenThroughASliver(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	for range 40 {
		center := within(r, 1000)
		def := seamedRoom(r, center)
		s := mustMesh(t, def)
		if slivers := s.TriangleCount() - len(allTriangles(s)); slivers != 6 {
			t.Fatalf("there are %d slivers", slivers)
		}
		for range 500 {
			triangle := def.Vertices[3*r.IntN(s.TriangleCount()):]
			k := r.IntN(3)
			target := triangle[k].Wide().Add(triangle[k].To(triangle[(k+1)%3]).Scale(float64(r.IntN(8)) / 8))
			origin := center.Add(within(r, 0.3)).Narrow()
			fraction, hit, found := s.RayCast(origin, target.Sub(origin.Wide()).Scale(2).Narrow())
			if want, ok := s.Triangle(hit.Index); !found || !ok || hit != want || math.Abs(float64(fraction)-0.5) > 1e-3 {
				t.Fatalf("a ray from %v through %v hits %v at %v (%v)", origin, target, hit, fraction, found)
			}
		}
	}
}

func TestARayHitsOnlyAFrontThatItReaches(t *testing.T) {
	level := HeightFieldDef{Heights: make([]float32, 6), Columns: 3, CellSize: 1, Holes: []bool{false, true}}
	for _, s := range []*Surface{mustField(t, level), mustMesh(t, meshOf(level))} {
		for _, c := range []struct {
			name                string
			origin, translation Vec
			fraction            float32 // or −1
		}{
			{"from above", vec(0.3, 1, 0.3), Vec{Y: -4}, 0.25},
			{"from far above", vec(0.3, 1e9, 0.3), Vec{Y: -2e9}, 0.5},
			{"just reaching", vec(0.3, 1, 0.3), Vec{Y: -1}, 1},
			{"starting on it", vec(0.3, 0, 0.3), vec(1, -1, 0), 0},
			{"on the rim of a hole", vec(1, 1, 0.3), Vec{Y: -2}, 0.5},
			{"in a hole", vec(1.0000001, 1, 0.3), Vec{Y: -2}, -1},
			{"falling short", vec(0.3, 1, 0.3), Vec{Y: -0.999999}, -1},
			{"from below", vec(0.3, -1, 0.3), Vec{Y: 4}, -1},
			{"starting under it", vec(0.3, -1e-30, 0.3), Vec{Y: -1}, -1},
			{"leaving it", vec(0.3, 0, 0.3), Vec{Y: 1}, -1},
			{"in its plane", vec(-1, 0, 0.3), Vec{X: 4}, -1},
			{"of no length", vec(0.3, 0, 0.3), Vec{}, -1},
		} {
			if got, _, found := s.RayCast(c.origin, c.translation); found != (c.fraction >= 0) || found && got != c.fraction {
				t.Errorf("a ray %s gives %v, %v", c.name, got, found)
			}
		}
	}
}
