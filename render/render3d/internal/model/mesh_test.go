package model

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

func surfaceOf(t *testing.T, vertices []geom3d.Vec, indices []uint32) *Surface {
	t.Helper()
	mesh, err := geom3d.NewMesh(vertices, indices)
	if err != nil {
		t.Fatal(err)
	}
	return NewMesh(mesh)
}

func TestPatchesOfAnyLevelsJoinIntoAClosedSurface(t *testing.T) {
	const around, across = 200, 60
	var vertices []geom3d.Vec
	var indices []uint32
	for i := range uint32(around * across) {
		column, row := i%around, i/around
		sinAround, cosAround := math.Sincos(2 * math.Pi * float64(column) / around)
		sinAcross, cosAcross := math.Sincos(2 * math.Pi * float64(row) / across)
		vertices = append(vertices, space.Vec{X: (3 + cosAcross) * cosAround, Y: sinAcross, Z: (3 + cosAcross) * sinAround}.Narrow())
		right, below := row*around+(column+1)%around, (i+around)%(around*across)
		indices = append(indices, i, below, right, (right+around)%(around*across), right, below)
	}
	s := surfaceOf(t, vertices, indices)
	root := s.Patch(s.Root(), 0, nil)
	if !s.Closed || len(root.Triangles) > 1000 || len(root.Triangles) < 50 {
		t.Fatalf("closed: %v, with %d triangles at the root", s.Closed, len(root.Triangles))
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		// On a closed surface, each edge is walked as often one way as the other.
		balance := map[[2]geom3d.Vec]int{}
		var visit func(node int32)
		visit = func(node int32) {
			if children := s.Nodes[node].Children; len(children) > 0 && r.IntN(4) > 0 {
				visit(children[0])
				visit(children[1])
				return
			}
			patch := s.Patch(node, 0, nil)
			for _, triangle := range patch.Triangles {
				for k, corner := range triangle.Corners {
					from, to := patch.Vertices[corner], patch.Vertices[triangle.Corners[(k+1)%3]]
					balance[[2]geom3d.Vec{from, to}]++
					balance[[2]geom3d.Vec{to, from}]--
				}
			}
		}
		visit(s.Root())
		for edge, excess := range balance {
			if excess != 0 {
				t.Fatalf("there is a crack along %v", edge)
			}
		}
	}
}

func TestOnlyRimsAndSharpFoldsAreCreases(t *testing.T) {
	for _, c := range []struct {
		rise    float32
		creases int
	}{{0.2, 4}, {2, 6}} {
		s := surfaceOf(t, []geom3d.Vec{{}, {Z: 1}, {X: 1}, {X: 1, Y: c.rise, Z: 1}}, []uint32{0, 1, 2, 3, 2, 1})
		triangles := s.Patch(s.Root(), 0, nil).Triangles
		creases := 0
		normals := map[Normal]bool{}
		for _, triangle := range triangles {
			for k, normal := range triangle.Normals {
				creases += int(triangle.Creases >> k & 1)
				normals[normal] = true
			}
		}
		// Across a smooth edge there is also the mean of the two faces' normals.
		if smooth := c.creases == 4; creases != c.creases || s.Closed || smooth != (len(normals) == 3) {
			t.Errorf("a rise of %v gives %d creases and %d normals", c.rise, creases, len(normals))
		}
	}
}

func TestAMeshThatWillNotSimplifyKeepsEveryTriangleInBoundedPatches(t *testing.T) {
	// Long triangles between random vertices share those with triangles everywhere else.
	r := rand.New(rand.NewPCG(2, 2))
	vertices := make([]geom3d.Vec, 5000)
	for i := range vertices {
		vertices[i] = geom3d.Vec{X: r.Float32(), Y: r.Float32(), Z: r.Float32()}
	}
	var indices []uint32
	const count = 30000
	for range count {
		first := r.Uint32N(4000)
		indices = append(indices, first, first+1+r.Uint32N(400), first+500+r.Uint32N(400))
	}
	s := surfaceOf(t, vertices, indices)
	inLeaves := 0
	for i, node := range s.Nodes {
		patch := s.Patch(int32(i), 0, nil)
		if len(patch.Vertices) > MaxPatchVertices {
			t.Errorf("a patch has %d vertices", len(patch.Vertices))
		}
		if len(node.Children) == 0 {
			inLeaves += len(patch.Triangles)
		}
	}
	if root := s.Nodes[s.Root()]; inLeaves < count-5 || !math.IsInf(root.Error, 1) {
		t.Errorf("the leaves have %d triangles, and the root an error of %v", inLeaves, root.Error)
	}
}
