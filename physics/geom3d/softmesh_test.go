package geom3d_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

func TestClothFromAnExportedMeshIsWeldedAndFacesOutward(t *testing.T) {
	// It is a tetrahedron that is inside out, with a repeated vertex, one that is not used, and a triangle of two corners.
	vertices := []geom3d.Vec{{Y: 9}, {}, {X: 1}, {Y: 1}, {Z: 1}, {X: 1}}
	mesh, particles, err := geom3d.NewClothFromMesh(vertices, []uint32{1, 2, 3, 1, 4, 5, 1, 3, 4, 2, 4, 3, 2, 5, 0})
	if err != nil || !slices.Equal(particles, []int{-1, 0, 1, 2, 3, 1}) || !mesh.Closed() || math.Abs(float64(mesh.Volume())-1.0/6) > 1e-6 {
		t.Fatalf("the particles are %v and the volume is %v: %v", particles, mesh.Volume(), err)
	}
	if indices := mesh.Indices(nil); len(indices) != 12 || !slices.Equal(indices[:3], []uint32{0, 2, 1}) {
		t.Errorf("the triangles are %v", indices)
	}
}

func TestTheGridsOfSoftMeshesAreNumberedAsTheirDocsSay(t *testing.T) {
	cloth, _ := geom3d.NewCloth(geom3d.Vec{Y: 1}, geom3d.Vec{X: 3}, geom3d.Vec{Z: 2}, 4, 3)
	lattice, _ := geom3d.NewLattice(geom3d.Vec{X: 1, Y: 1.5, Z: 2}, 3, 4, 5)
	ball, _ := geom3d.NewSoftBall(1, 40)
	corners := cloth.Indices(nil)
	front := cloth.Point(int(corners[1])).Sub(cloth.Point(0)).Cross(cloth.Point(int(corners[2])).Sub(cloth.Point(0)))
	switch {
	case cloth.Nearest(geom3d.Vec{X: 2, Z: 1}) != 1*4+2 || cloth.Closed() || front.Y <= 0:
		t.Errorf("the cloth has particle 6 at %v, and faces along %v", cloth.Point(6), front)
	case lattice.Point((3*4+1)*3+2) != geom3d.Vec{X: 1, Y: -0.5, Z: 1}:
		t.Errorf("the lattice has particle 41 at %v", lattice.Point(41))
	case ball.ParticleCount() != 16002 || !ball.Closed():
		t.Errorf("the finest ball has %d particles", ball.ParticleCount())
	}
}

func TestABadSoftMeshIsRefusedByName(t *testing.T) {
	x, nan := geom3d.Vec{X: 1}, float32(math.NaN())
	errorOf := func(_ geom3d.SoftMesh, err error) error { return err }
	_, _, pastTheEnd := geom3d.NewClothFromMesh([]geom3d.Vec{{}, x}, []uint32{0, 1, 2})
	for _, c := range []struct {
		err, kind error
		cause     string
	}{
		{errorOf(geom3d.NewRope(x, x, 5)), fault.ErrInvalid, "NewRope: no segment has a size"},
		{errorOf(geom3d.NewRope(x, x.Neg(), 1)), fault.ErrInvalid, "at least 2 particles"},
		{errorOf(geom3d.NewRope(x, geom3d.Vec{Y: nan}, 5)), fault.ErrInvalid, "not finite"},
		{errorOf(geom3d.NewRope(x, geom3d.Vec{Y: 1e6}, 5)), fault.ErrLimit, "past the limit"},
		{errorOf(geom3d.NewCloth(x, x, x, 3, 3)), fault.ErrInvalid, "no triangle has a size"},
		{errorOf(geom3d.NewCloth(x, x, geom3d.Vec{Y: 1}, 129, 128)), fault.ErrLimit, "16512 particles"},
		{errorOf(geom3d.NewLattice(x, math.MaxInt, math.MaxInt, math.MaxInt)), fault.ErrLimit, "particles"},
		{errorOf(geom3d.NewSoftBall(nan, 2)), fault.ErrInvalid, "radius"},
		{errorOf(geom3d.NewSoftBall(1, 41)), fault.ErrLimit, "41 cuts"},
		{errorOf(geom3d.NewNet([]geom3d.Vec{{}, x, x}, []uint32{0, 1})), fault.ErrInvalid, "point 2 is in no segment"},
		{errorOf(geom3d.NewNet([]geom3d.Vec{{}, x}, []uint32{0, 1, 1, 1})), fault.ErrInvalid, "segment 1 names point 1 twice"},
		{errorOf(geom3d.NewNet([]geom3d.Vec{{}, x}, slices.Repeat([]uint32{0, 1}, 257))), fault.ErrLimit, "257 times"},
		{errorOf(geom3d.NewSolid([]geom3d.Vec{{}, x}, []uint32{0, 1})), fault.ErrInvalid, "each tetrahedron needs 4"},
		{pastTheEnd, fault.ErrInvalid, "triangle 0 names point 2"},
	} {
		if !errors.Is(c.err, c.kind) || !strings.Contains(c.err.Error(), c.cause) {
			t.Errorf("the error is %v, want %v that says %q", c.err, c.kind, c.cause)
		}
	}
}
