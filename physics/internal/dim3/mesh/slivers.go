package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// Exporters write slivers to close the seam where a vertex lies on another triangle's edge. A sliver's normal is
// mostly rounding, so it is never reported. But it still joins the triangles on its two sides, and still stops rays.

// minWidth is the width, in meters, up to which a triangle is a sliver.
const minWidth = 1e-5

// isSliver reports whether a triangle is no wider than [minWidth], or could have had no area before its
// vertices were rounded to float32.
func isSliver(v *[3]Vec) bool {
	normal := point.Normal(v[0], v[1], v[2]).Abs()
	longest := 0.0
	for k := range v {
		edge := v[k].To(v[(k+1)%3])
		longest = max(longest, edge.Dot(edge))
	}
	if normal.Dot(normal) <= minWidth*minWidth*longest {
		return true
	}
	box := boxAround(v)
	rounding := point.Wide{X: roundingIn(box.Min.X, box.Max.X), Y: roundingIn(box.Min.Y, box.Max.Y), Z: roundingIn(box.Min.Z, box.Max.Z)}
	doubt := rounding.CrossBound(box.Min.To(box.Max))
	return normal.X <= doubt.X && normal.Y <= doubt.Y && normal.Z <= doubt.Z
}

// roundingIn returns one or two steps of float32, for the numbers in an interval that have the largest steps.
func roundingIn(low, high float32) float64 {
	return float64(max(math.Abs(float64(low)), math.Abs(float64(high))) * 0x1p-23)
}

// maxSeam is the most slivers in a row that are looked through, so that no mesh is slow to build.
const maxSeam = 16

// neighbors finds the triangles across an edge, and looks through slivers to do so.
type neighbors struct {
	found       [2 * maxSeam]halfEdge // of triangles that are no slivers
	foundCount  int
	slivers     [maxSeam]int32
	sliverCount int
}

func (n *neighbors) list() []halfEdge { return n.found[:n.foundCount] }

// find lists the half-edges of other triangles that lie on one side of a triangle, or on the slivers along it.
func (n *neighbors) find(x *edgeIndex, t int32, corner int) {
	n.foundCount = 0
	n.sliverCount = 0
	n.add(x.mesh, x.sharers(t, corner), t)
	for i := 0; i < n.sliverCount; i++ {
		for k := range 3 {
			n.add(x.mesh, x.sharers(n.slivers[i], k), t)
		}
	}
}

func (n *neighbors) add(m *triangleMesh, halfEdges []halfEdge, except int32) {
	for _, e := range halfEdges {
		switch t := e.triangle(); {
		case t == except:
		case !m.isSliver(t):
			if n.foundCount < len(n.found) {
				n.found[n.foundCount] = e
				n.foundCount++
			}
		case n.sliverCount < maxSeam && !slices.Contains(n.slivers[:n.sliverCount], t):
			n.slivers[n.sliverCount] = t
			n.sliverCount++
		}
	}
}

// standIn is the triangle that is reported for a ray that strikes a sliver.
type standIn struct{ sliver, triangle int32 }

// findStandIns gives each of so many slivers a triangle beside it, if it has one and a ray can strike it.
func (x *edgeIndex) findStandIns(slivers int) []standIn {
	m := x.mesh
	standIns := make([]standIn, 0, slivers)
	var across neighbors
	for t := range int32(len(m.flags)) {
		if !m.isSliver(t) || m.normal(t) == (point.Wide{}) {
			continue
		}
		// The triangle on the longest side is the one that is near all of the sliver.
		v := m.corners(t)
		longest := longestSide(&v)
		for k := range 3 {
			across.find(x, t, (longest+k)%3)
			if across.foundCount > 0 {
				standIns = append(standIns, standIn{sliver: t, triangle: across.found[0].triangle()})
				break
			}
		}
	}
	return standIns
}

func longestSide(v *[3]Vec) (corner int) {
	longest := 0.0
	for k := range v {
		if length := v[k].To(v[(k+1)%3]).Len(); length > longest {
			longest = length
			corner = k
		}
	}
	return corner
}

// standInFor returns the stand-in of a sliver that is in the tree.
func (m *triangleMesh) standInFor(sliver int32) int32 {
	i, _ := slices.BinarySearchFunc(m.standIns, sliver, func(s standIn, sliver int32) int { return cmp.Compare(s.sliver, sliver) })
	return m.standIns[i].triangle
}
