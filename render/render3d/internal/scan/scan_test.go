package scan

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var window = Rect{Left: -7, Top: 100, Right: 30, Bottom: 140}

func cover(corners []Point, counts map[[2]int32]int) {
	var s Spans
	top, bottom := s.Scan(corners, window)
	for y := top; y < bottom; y++ {
		left, right := s.Row(y)
		for x := left; x < right; x++ {
			counts[[2]int32{x, y}]++
		}
	}
}

func TestAPolygonCoversTheSamplesInsideAllItsEdges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for trial := range 300 {
		angles := make([]float64, 3+r.IntN(8))
		for i := range angles {
			angles[i] = 2 * math.Pi * r.Float64()
		}
		slices.Sort(angles)
		width, height := math.Pow(10, 4*r.Float64()-1), math.Pow(10, 4*r.Float64()-1)
		var corners []Point
		for _, angle := range angles {
			corners = append(corners, Point{10.3 + width*math.Cos(angle), 120.6 + height*math.Sin(angle)})
		}
		given := slices.Clone(corners)
		if trial%2 == 0 {
			slices.Reverse(given)
		}
		counts := map[[2]int32]int{}
		cover(given, counts)
		for y := window.Top - 1; y <= window.Bottom; y++ {
			for x := window.Left - 1; x <= window.Right; x++ {
				inside := x >= window.Left && x < window.Right && y >= window.Top && y < window.Bottom
				for i, from := range corners {
					to := corners[(i+1)%len(corners)]
					inside = inside && (to.X-from.X)*(float64(y)-from.Y) > (to.Y-from.Y)*(float64(x)-from.X)
				}
				if covered := counts[[2]int32{x, y}] == 1; covered != inside {
					t.Fatalf("%v covers %d, %d: %v", given, x, y, covered)
				}
			}
		}
	}
}

func TestTrianglesThatShareEdgesCoverEachSampleOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		// The corners lie on samples or midway between them, so that many edges pass through samples.
		var grid [9][9]Point
		for i := range 81 {
			grid[i/9][i%9] = Point{float64(i%9*8-20) + float64(r.IntN(5))/2, float64(i/9*8+90) + float64(r.IntN(5))/2}
		}
		counts := map[[2]int32]int{}
		for i := range 64 {
			row, column := i/8, i%8
			cover([]Point{grid[row][column], grid[row+1][column], grid[row][column+1]}, counts)
			cover([]Point{grid[row+1][column], grid[row][column+1], grid[row+1][column+1]}, counts)
		}
		for sample, count := range counts {
			if count != 1 {
				t.Fatalf("%v is covered %d times", sample, count)
			}
		}
		if len(counts) != 37*40 {
			t.Fatalf("%d samples are covered", len(counts))
		}
	}
}
