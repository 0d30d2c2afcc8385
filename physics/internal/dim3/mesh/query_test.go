package mesh

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
)

func queried(s *Surface, box Box) (triangles []Triangle) {
	s.Query(box, func(t Triangle) bool {
		triangles = append(triangles, t)
		return true
	})
	return triangles
}

func byIndex(a, b Triangle) int { return int(a.Index - b.Index) }

func TestQueryVisitsJustTheTrianglesWhoseBoxesOverlap(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, s := range sampleSurfaces(t) {
		inOrder := queried(s.Surface, s.Bounds)
		if !slices.Equal(slices.SortedFunc(slices.Values(inOrder), byIndex), allTriangles(s.Surface)) {
			t.Fatalf("%s: its bounds do not find each triangle once", s.name)
		}
		if s.IsHeightField() && !slices.IsSortedFunc(inOrder, byIndex) {
			t.Errorf("%s: its triangles are out of order", s.name)
		}
		for range 500 {
			box := someBox(r, s.Surface)
			want := slices.DeleteFunc(slices.Clone(inOrder), func(t Triangle) bool {
				around := boxAround(&t.Vertices)
				low, high := around.Min.Max(box.Min), around.Max.Min(box.Max)
				return low.X > high.X || low.Y > high.Y || low.Z > high.Z
			})
			if got := queried(s.Surface, box); !slices.Equal(got, want) {
				t.Fatalf("%s: %v finds %d triangles, want %d in the usual order", s.name, box, len(got), len(want))
			}
		}
	}
}

func TestGatherHasAllThatAQueryVisitsInItsOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 3))
	for _, s := range sampleSurfaces(t) {
		for range 200 {
			box := someBox(r, s.Surface)
			var got []Triangle
			var batch meshlanes.Triangles
			s.Gather(&meshlanes.Region{Box: meshlanes.Box(box)}, &batch, func() {
				for lane, index := range batch.Index[:batch.Count] {
					found, ok := s.Triangle(index)
					for k, corner := range batch.Corners {
						if ok && vec(corner.X[lane], corner.Y[lane], corner.Z[lane]) != found.Vertices[k] {
							t.Fatalf("%s: lane %d of %v is not %v", s.name, lane, batch, found)
						}
					}
					if around := boxAround(&found.Vertices); ok && around.overlaps(&box) {
						got = append(got, found)
					}
				}
			})
			if want := queried(s.Surface, box); !slices.Equal(got, want) {
				t.Fatalf("%s: %v gathers %d triangles that overlap it, want %d", s.name, box, len(got), len(want))
			}
		}
	}
}

func TestAVisitorCanStop(t *testing.T) {
	for _, s := range sampleSurfaces(t) {
		queries, sweeps := 0, 0
		s.Query(s.Bounds, func(Triangle) bool {
			queries++
			return false
		})
		s.Sweep(s.Bounds, Vec{X: 1}, func(Triangle) float32 {
			sweeps++
			return -1
		})
		if queries != 1 || sweeps != 1 {
			t.Errorf("%s: a query visits %d triangles, and a sweep %d", s.name, queries, sweeps)
		}
	}
}

// meetsBy reports whether a moving box, grown by a margin, meets another by a fraction of its translation.
func meetsBy(moving Box, translation Vec, other Box, fraction, margin float64) bool {
	axes := func(v Vec) [3]float64 { return [3]float64{float64(v.X), float64(v.Y), float64(v.Z)} }
	first, last := 0.0, fraction
	for i, speed := range axes(translation) {
		low := axes(other.Min)[i] - axes(moving.Max)[i] - margin
		high := axes(other.Max)[i] - axes(moving.Min)[i] + margin
		if speed != 0 {
			first = max(first, min(low/speed, high/speed))
			last = min(last, max(low/speed, high/speed))
		} else if low > 0 || high < 0 {
			return false
		}
	}
	return first <= last
}

func TestSweepVisitsJustTheTrianglesOnItsWay(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for _, s := range sampleSurfaces(t) {
		all := allTriangles(s.Surface)
		for i := range 300 {
			box := someBox(r, s.Surface)
			translation := someTranslation(r)
			limit := [...]float32{1, 0.3, 0}[i%3]
			visits := make([]int, s.TriangleCount())
			fraction := 1.0
			s.Sweep(box, translation, func(found Triangle) float32 {
				if !meetsBy(box, translation, boxAround(&found.Vertices), fraction, 1e-5) {
					t.Fatalf("%s: %v moving by %v visits %v", s.name, box, translation, found)
				}
				visits[found.Index]++
				fraction = float64(limit)
				return limit
			})
			for _, want := range all {
				if n := visits[want.Index]; n > 1 || n == 0 && meetsBy(box, translation, boxAround(&want.Vertices), float64(limit), 0) {
					t.Fatalf("%s: %v moving by %v visits %v %d times", s.name, box, translation, want, n)
				}
			}
		}
	}
}

func TestALongSweepComesToWhatIsNearFirst(t *testing.T) {
	level := HeightFieldDef{Heights: make([]float32, 129*129), Columns: 129, CellSize: 1}
	for _, s := range []*Surface{mustField(t, level), mustMesh(t, meshOf(level))} {
		for _, start := range []float32{-2, 130} {
			visits := 0
			travel := 128 - 2*start
			s.Sweep(Box{vec(start, -1, start), vec(start+1, 1, start+1)}, vec(travel, 0, travel), func(found Triangle) float32 {
				visits++
				return (found.Vertices[0].X - start) / travel
			})
			if visits == 0 || visits > 40 {
				t.Errorf("from %v it visits %d triangles", start, visits)
			}
		}
	}
}

func TestNoNumberTroublesASearch(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	finite := []float32{0, 1, -1, 1e-45, -1e-45, 1e9, -1e9, math.MaxFloat32, -math.MaxFloat32}
	all := append(slices.Clone(finite), float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)))
	steep := mustField(t, HeightFieldDef{Heights: []float32{1e5, -1e5, 0, -1e5, 1e5, 1e-45}, Columns: 3, CellSize: MinCellSize})
	vast := mustMesh(t, soup([3]Vec{vec(-1e5, 1e5, -1e5), vec(-1e5, -1e5, 1e5), vec(1e5, 0, 1e-45)}))
	for _, s := range append(sampleSurfaces(t), namedSurface{"steep", steep}, namedSurface{"vast", vast}) {
		search := func(numbers []float32) {
			for range 300 {
				pick := func() float32 { return numbers[r.IntN(len(numbers))] }
				a, b := vec(pick(), pick(), pick()), vec(pick(), pick(), pick())
				s.Query(Box{a, b}, func(Triangle) bool { return false })
				s.Sweep(Box{a.Min(b), a.Max(b)}, b, func(Triangle) float32 { return pick() })
				if fraction, _, _ := s.RayCast(a, b); !(fraction >= 0 && fraction <= 1) {
					t.Errorf("%s: a ray from %v by %v gives %v", s.name, a, b, fraction)
				}
			}
		}
		if raised := fpflags.During(func() { search(finite) }); raised != "" {
			t.Errorf("%s: %s", s.name, raised)
		}
		search(all)
	}
}

func TestSearchesAllocateNothing(t *testing.T) {
	for _, s := range sampleSurfaces(t) {
		visits := 0
		allocations := testing.AllocsPerRun(3, func() {
			s.Query(s.Bounds, func(Triangle) bool {
				visits++
				return true
			})
			s.Sweep(s.Bounds, Vec{X: 1}, func(Triangle) float32 {
				visits++
				return 1
			})
			s.RayCast(vec(0, 50, 0), Vec{Y: -100})
			s.Triangle(0)
		})
		if allocations != 0 || visits == 0 {
			t.Errorf("%s: %v allocations in %d visits", s.name, allocations, visits)
		}
	}
}

func depthOf(m *triangleMesh, index int32) (depth int) {
	n := &m.nodes[index]
	for mask := n.used; mask != 0 && !n.isTwig; mask &= mask - 1 {
		depth = max(depth, depthOf(m, n.starts[lowestLane(mask)]))
	}
	return 1 + depth
}

func TestNoMeshMakesADeepOrLargeTree(t *testing.T) {
	var crowding, stacked [][3]Vec
	for i := range 3000 {
		y := float32(math.Ldexp(1, 16-i%160))
		crowding = append(crowding, [3]Vec{{Y: y}, {Y: y, Z: 1}, {X: 1, Y: y}})
		stacked = append(stacked, [3]Vec{{}, {Z: 1}, {X: 1}})
	}
	for _, triangles := range [][][3]Vec{crowding, stacked} {
		m := mustMesh(t, soup(triangles...)).mesh
		if depth := depthOf(m, 0); depth > maxSpatialDepth+4 || len(m.nodes) > maxNodes(len(triangles)) {
			t.Errorf("it is %d deep, with %d nodes", depth, len(m.nodes))
		}
	}
}

// A change to this sum changes the results of every world with a mesh or a height field.
func TestSearchesAreTheSameOnEveryTarget(t *testing.T) {
	const want = "bca09911b602f5de"
	sum := sha256.New()
	r := rand.New(rand.NewPCG(5, 5))
	for _, s := range sampleSurfaces(t) {
		fmt.Fprint(sum, s.Digest(), s.Memory(), s.Bounds, queried(s.Surface, s.Bounds))
		for range 100 {
			fraction, hit, _ := s.RayCast(somewhereNear(r, s.Surface), someTranslation(r))
			fmt.Fprint(sum, fraction, hit.Index)
			s.Sweep(someBox(r, s.Surface), someTranslation(r), func(found Triangle) float32 {
				fmt.Fprint(sum, found.Index)
				return 0.5
			})
		}
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:8]); got != want {
		t.Errorf("the sum is %s, want %s", got, want)
	}
}

// BenchmarkSurfaces uses a million triangles.
func BenchmarkSurfaces(b *testing.B) {
	r := rand.New(rand.NewPCG(6, 6))
	field := hills(r, 708, 708, 1)
	triangles := meshOf(field)
	for name, build := range map[string]func() *Surface{
		"mesh":  func() *Surface { return mustMesh(b, triangles) },
		"field": func() *Surface { return mustField(b, field) },
	} {
		s := build()
		b.Run(name+"/build", func(b *testing.B) {
			for b.Loop() {
				build()
			}
			b.ReportMetric(float64(s.Memory())/float64(s.TriangleCount()), "B/triangle")
		})
		b.Run(name+"/query", func(b *testing.B) {
			visits := 0
			for b.Loop() {
				p := somewhereNear(r, s)
				s.Query(Box{p, vec(p.X+1, p.Y+1, p.Z+1)}, func(Triangle) bool {
					visits++
					return true
				})
			}
			b.ReportMetric(float64(visits)/float64(b.N), "triangles/op")
		})
		b.Run(name+"/ray", func(b *testing.B) {
			for b.Loop() {
				p := somewhereNear(r, s)
				s.RayCast(vec(p.X, 20, p.Z), vec(300-p.X, -40, 300-p.Z))
			}
		})
	}
}
