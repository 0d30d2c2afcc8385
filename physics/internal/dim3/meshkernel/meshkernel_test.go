package meshkernel

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// What the kernels compute is held to brute force in packages mesh and collide. Here their versions are held to
// each other.

// someVec is often on a coarse lattice, so that sides are equal and triangles are degenerate.
func someVec(r *rand.Rand) hull.Vec {
	if r.IntN(2) == 0 {
		return hull.Vec{X: float32(r.IntN(2)), Y: float32(r.IntN(2)), Z: -float32(r.IntN(2))}
	}
	return hull.Vec{X: r.Float32() - 0.5, Y: r.Float32() - 0.5, Z: r.Float32() - 0.5}
}

// wantSame compares what values print as, which tells the two zeros apart.
func wantSame(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("%s in %s: %v\nin Go: %v", what, simd.Name(), got, want)
	}
}

func TestTheKernelsOfBoxesGiveTheBitsOfPlainGo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	someBox := func() meshlanes.Box {
		a, b := someVec(r), someVec(r)
		return meshlanes.Box{Min: a.Min(b), Max: a.Max(b)}
	}
	for range 300 {
		var boxes meshlanes.Boxes
		for lane := range simd.Width {
			box := someBox()
			boxes.Min.Set(lane, box.Min)
			boxes.Max.Set(lane, box.Max)
		}
		box := someBox()
		wantSame(t, "overlaps", Overlap(&boxes, &box), overlap(&boxes, &box))
		region := meshlanes.Region{Box: box}
		for i := range r.IntN(meshlanes.MaxPlanes + 1) {
			region.Planes[meshlanes.MaxPlanes-1-i] = meshlanes.Plane{Normal: someVec(r), Distance: 0.3 * r.Float32()}
		}
		wantSame(t, "overlaps of a region", OverlapRegion(&boxes, &region), overlapRegion(&boxes, &region))

		var path meshlanes.Path
		path.Low.Fill(box.Min.Wide())
		path.High.Fill(box.Max.Wide())
		path.Inverse.Fill(someVec(r).Wide())
		var got, want meshlanes.Entries
		wantSame(t, "boxes entered", Enter(&boxes, &path, &got), enter(&boxes, &path, &want))
		wantSame(t, "entries", got, want)
	}
}

func TestTheKernelsOfGapsGiveTheBitsOfPlainGo(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var triangles meshlanes.Triangles
		for i := range 3 * simd.Width {
			triangles.Corners[i%3].Set(i/3, someVec(r))
		}
		var vertices meshlanes.Vertices
		var faces meshlanes.Faces
		for i := range meshlanes.Window {
			vertices[i] = someVec(r)
			faces[i] = hull.Face{Normal: someVec(r), Distance: r.Float32()}
		}
		frame := meshlanes.Frame{X: someVec(r), Y: someVec(r), Z: someVec(r), Origin: someVec(r)}
		capsule := meshlanes.Capsule{Half: someVec(r), Radius: r.Float32()}

		got := meshlanes.Gaps{Limit: r.Float32() - 0.5}
		want := got
		Place(&got, &triangles, &frame)
		place(&want, &triangles, &frame)
		wantSame(t, "placed triangles", got, want)
		wantSame(t, "near vertices", LowerToVertices(&got, &vertices), lowerToVertices(&want, &vertices))
		wantSame(t, "lowered gaps", got.Gap, want.Gap)
		wantSame(t, "near faces", RaiseToFaces(&got, &faces), raiseToFaces(&want, &faces))
		wantSame(t, "raised gaps", got.Gap, want.Gap)
		line := meshlanes.Line{Point: someVec(r), Direction: someVec(r)}
		aimed, aimedInGo := got, want
		AimAtLine(&aimed, &line)
		aimAtLine(&aimedInGo, &line)
		wantSame(t, "axes to a line", aimed, aimedInGo)
		wantSame(t, "near a capsule", MeasureCapsule(&got, &capsule), measureCapsule(&want, &capsule))
		wantSame(t, "gaps from a capsule", got.Gap, want.Gap)
	}
}
