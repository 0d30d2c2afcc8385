package hull

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// describe prints every field of a hull, so that numbers with other bits print otherwise.
func describe(h *Hull) string { return fmt.Sprint(*h) }

func shuffled(r *rand.Rand, points []Vec) []Vec {
	points = slices.Clone(points)
	r.Shuffle(len(points), func(i, k int) { points[i], points[k] = points[k], points[i] })
	return points
}

func TestALatticeIsABoxInAnyOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	first := mustBuild(t, lattice(5))
	if len(first.Vertices) != 8 || len(first.Faces) != 6 || math.Abs(first.Volume-64) > 1e-12 || first.Inradius != 2 {
		t.Fatalf("it is %v", describe(first))
	}
	for range 20 {
		points := shuffled(r, append(lattice(5), Vec{X: float32(math.Copysign(0, -1))}))
		if h := mustBuild(t, points); describe(h) != describe(first) {
			t.Fatalf("it is %v, and was %v", describe(h), describe(first))
		}
	}
}

func TestRoundingMakesNoVerticesOrFaces(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for i := range 60 {
		sides := 3 + i%30
		for _, c := range []struct {
			name            string
			points          []Vec
			vertices, faces int
		}{
			{"turned lattice", turned(r, lattice(5), 100), 8, 6},
			{"turned plate", turned(r, stretched(lattice(4), 1, 0.001, 1), 1), 8, 6},
			{"wide floor", stretched(lattice(3+i%4), 2e4, 0.001, 1.7e4), 8, 6},
			{"lattice to five digits", shaken(r, turned(r, lattice(3), 1), 5e-6), 8, 6},
			{"turned prism", turned(r, prism(sides), 10), 2 * sides, sides + 2},
			{"prism with points on it", turned(r, slices.Concat(prism(sides), stretched(prism(sides), 0.5, 1, 0.5),
				stretched(prism(sides), 1, 0.5, 1)), 1), 2 * sides, sides + 2},
		} {
			if h := mustBuild(t, c.points); len(h.Vertices) != c.vertices || len(h.Faces) != c.faces {
				t.Errorf("%s %d has %d vertices and %d faces, want %d and %d", c.name, i, len(h.Vertices), len(h.Faces), c.vertices, c.faces)
			}
		}
	}
}

func TestAwkwardCloudsGiveSoundHulls(t *testing.T) {
	for _, kind := range awkwardClouds {
		t.Run(kind.name, func(t *testing.T) {
			for seed := range uint64(60) {
				r := rand.New(rand.NewPCG(seed, 3))
				points := kind.make(r)
				h := mustBuild(t, points)
				if err := checkHull(h); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				if slices.ContainsFunc(h.Vertices, func(v Vec) bool { return !slices.Contains(points, v) }) {
					t.Fatalf("seed %d: a vertex is none of the points", seed)
				}
				if over := worstOverhang(h, points); len(h.Vertices) < MaxVertices && over > 3*slackOf(h) {
					t.Fatalf("seed %d: a point is %v outside", seed, over)
				}
				if again := mustBuild(t, shuffled(r, points)); !bytes.Equal(again.Bytes(), h.Bytes()) {
					t.Fatalf("seed %d: another order gives other bytes", seed)
				}
				read, err := Read(h.Bytes())
				if err != nil || describe(read) != describe(h) {
					t.Fatalf("seed %d: its bytes give another hull, or %v", seed, err)
				}
			}
		})
	}
}

// supportingPlanes tries the plane through every three points, which are whole numbers. It returns the distinct ones
// that have no point in front, each as the set of the points in it.
func supportingPlanes(points []Vec) map[uint64]bool {
	planes := map[uint64]bool{}
	for a := range points {
		for b := range a {
			for c := range b {
				normal := point.Normal(points[a], points[b], points[c])
				var inPlane uint64
				var front, back bool
				for i, p := range points {
					height := normal.Dot(points[a].To(p))
					front = front || height > 0
					back = back || height < 0
					if height == 0 {
						inPlane |= 1 << i
					}
				}
				if front != back {
					planes[inPlane] = true
				}
			}
		}
	}
	return planes
}

func TestVerticesAndFacesAreThoseOfBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	grid := lattice(5)
	for range 300 {
		points := shuffled(r, grid)[:8+r.IntN(25)]
		planes := supportingPlanes(points)
		var want []Vec
		for i, p := range points {
			count := 0
			for inPlane := range planes {
				count += int(inPlane >> i & 1)
			}
			if count >= 3 {
				want = append(want, p)
			}
		}
		slices.SortFunc(want, point.Compare)
		if h := mustBuild(t, points); !slices.Equal(h.Vertices, want) || len(h.Faces) != len(planes) {
			t.Fatalf("%v gives %v with %d faces, want %v with %d", points, h.Vertices, len(h.Faces), want, len(planes))
		}
	}
}

func TestProminenceIsTheDistanceToTheNearestTriangleOfTheOthers(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 50 {
		vertices := sphere(r, 5+r.IntN(20))
		want := math.MaxFloat64
		for a := 1; a < len(vertices); a++ {
			for b := 1; b < a; b++ {
				for c := 1; c < b; c++ {
					from := vertices[0]
					want = min(want, nearestOnTriangle(from.To(vertices[a]), from.To(vertices[b]), from.To(vertices[c])).Len())
				}
			}
		}
		if got := prominence(vertices, 0, math.MaxFloat64); math.Abs(got-want) > 1e-5*want {
			t.Fatalf("it is %v, want %v", got, want)
		}
	}
}

func TestALargeCloudKeepsTheVerticesThatMatterMost(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	points := sphere(r, 50000)
	ball := mustBuild(t, points)
	share := ball.Volume / (4 * math.Pi / 3)
	t.Logf("it keeps %.3f of a ball's volume, and falls short by up to %.3f of its radius", share, worstOverhang(ball, points))
	if err := checkHull(ball); err != nil || len(ball.Vertices) != MaxVertices || share < 0.89 {
		t.Errorf("it has %d vertices and %v of the volume: %v", len(ball.Vertices), share, err)
	}
	spikes := []Vec{{X: 1.3}, {Y: -1.3}, {X: 0.8, Y: 0.8, Z: 0.8}}
	spiky := mustBuild(t, slices.Concat(points[:2000], spikes))
	for _, spike := range spikes {
		if !slices.Contains(spiky.Vertices, spike) {
			t.Errorf("the spike at %v is lost", spike)
		}
	}
}

func TestMassIsThatOfKnownSolids(t *testing.T) {
	box := stretched(lattice(2), 1, 2, 3)
	for i := range box {
		box[i].X += 90000
	}
	for _, c := range []struct {
		name     string
		points   []Vec
		volume   float64
		centroid [3]float64
		inertia  [3][3]float64
		inradius float64
	}{
		{"far box", box, 6, [3]float64{90000.5, 1, 1.5}, [3][3]float64{{6.5, 0, 0}, {0, 5, 0}, {0, 0, 2.5}}, 0.5},
		{"corner of a cube", []Vec{{}, {X: 1}, {Y: 1}, {Z: 1}}, 1.0 / 6, [3]float64{0.25, 0.25, 0.25},
			[3][3]float64{{1.0 / 80, 1.0 / 480, 1.0 / 480}, {1.0 / 480, 1.0 / 80, 1.0 / 480}, {1.0 / 480, 1.0 / 480, 1.0 / 80}},
			0.25 / math.Sqrt(3)},
	} {
		h := mustBuild(t, c.points)
		worst := max(math.Abs(h.Volume-c.volume), math.Abs(float64(h.Inradius-float32(c.inradius))))
		for i := range 3 {
			worst = max(worst, math.Abs(h.Centroid[i]-c.centroid[i]))
			for k := range 3 {
				worst = max(worst, math.Abs(h.Inertia[i][k]-c.inertia[i][k]))
			}
		}
		if !(worst < 1e-9) {
			t.Errorf("%s: volume %v, centroid %v, inertia %v, inradius %v", c.name, h.Volume, h.Centroid, h.Inertia, h.Inradius)
		}
	}
}

func TestBadCloudsAreRefusedByName(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	nan := float32(math.NaN())
	for _, c := range []struct {
		points []Vec
		kind   error
		text   string
	}{
		{nil, fault.ErrInvalid, "there are 0"},
		{[]Vec{{}, {X: 1}, {Y: 1}, {X: 1}, {}}, fault.ErrInvalid, "there are 3"},
		{stretched(lattice(5), 1, 0, 0), fault.ErrInvalid, "flat"},
		{stretched(lattice(4), 1, 0, 1), fault.ErrInvalid, "flat"},
		{turned(r, stretched(lattice(4), 1, 0, 1), 1), fault.ErrInvalid, "flat"},
		{turned(r, stretched(lattice(4), 1e4, 0, 1e4), 1e4), fault.ErrInvalid, "flat"},
		{stretched(lattice(2), 1, 0.0009, 1), fault.ErrLimit, "too thin"},
		{stretched(lattice(2), 1e-44, 1e-44, 1e-44), fault.ErrLimit, "too thin"},
		{append(lattice(2), Vec{Y: 100001}), fault.ErrLimit, "point 8, {0 100001 0}"},
		{append(lattice(2), Vec{Y: 1e6}, Vec{Z: nan}), fault.ErrInvalid, "point 9, {0 0 NaN}"},
		{append(lattice(2), Vec{X: float32(math.Inf(-1))}), fault.ErrInvalid, "not finite"},
	} {
		if h, err := New(c.points); h != nil || !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("the error is %v, want %v with %q", err, c.kind, c.text)
		}
	}
	mustBuild(t, stretched(lattice(2), 0.001, 0.001, 0.001))
}

func TestBytesThatNewCouldNotWriteAreRefused(t *testing.T) {
	cube := mustBuild(t, stretched(lattice(2), 2, 2, 2)).Vertices
	with := func(p Vec) []byte { return encode(slices.Insert(slices.Clone(cube), 4, p)) }
	negativeZero := encode(cube)
	negativeZero[headerSize+3] = 0x80
	for _, c := range []struct {
		bytes []byte
		text  string
	}{
		{encode(cube)[:7], "cut short"},
		{encode(cube)[:100], "header calls for 104"},
		{append(encode(cube), 0), "header calls for 104"},
		{encode(cube[:3]), "outside 4 to 64"},
		{encode(lattice(5)[:65]), "outside 4 to 64"},
		{encode(cube[:4]), "flat"},
		{encode(stretched(cube, 1, 1e-4, 1)), "too thin"},
		{with(Vec{X: 1, Y: 1, Z: 1}), "not convex"},
		{with(Vec{X: 1, Y: 1, Z: 2.00001}), "not convex"},
		{with(cube[3]), "repeated or out of order"},
		{with(Vec{X: 3}), "repeated or out of order"},
		{with(Vec{X: 1, Y: 2e5}), "not within"},
		{with(Vec{X: 1, Y: float32(math.NaN())}), "not within"},
		{negativeZero, "negative zero"},
	} {
		if _, err := Read(c.bytes); err == nil || !strings.Contains(err.Error(), c.text) {
			t.Errorf("the error is %v, want %q", err, c.text)
		}
	}
}

// A change to this sum changes the results of every world with a hull, and may refuse hulls that were saved.
func TestEveryFieldIsTheSameOnEveryTarget(t *testing.T) {
	const want = "8333407c7f290e49"
	sum := sha256.New()
	r := rand.New(rand.NewPCG(8, 8))
	for _, kind := range awkwardClouds {
		for range 4 {
			h := mustBuild(t, kind.make(r))
			fmt.Fprint(sum, describe(h), h.Memory())
		}
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:8]); got != want {
		t.Errorf("the sum is %s, want %s", got, want)
	}
}

func BenchmarkNew(b *testing.B) {
	for _, count := range []int{10, 32, 64, 1000, 100000} {
		points := sphere(rand.New(rand.NewPCG(9, 9)), count)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				mustBuild(b, points)
			}
		})
	}
}
