package hull

import "github.com/retrace/retrace/physics/internal/dim3/point"

// setMass sums the tetrahedra from an inner point to each triangle. The second moments of one with a corner at
// the origin are volume/20 × (a·aᵀ + b·bᵀ + c·cᵀ + s·sᵀ), where s = a + b + c.
func (h *Hull) setMass(triangles []triangle) {
	// The first pass finds the centroid and the second is about it, so that no large terms cancel.
	origin := h.Vertices[0].Wide()
	var firstMoment point.Wide
	for _, t := range triangles {
		a, b, c, volume := h.tetrahedron(t, origin)
		h.Volume += volume
		firstMoment = firstMoment.Add(a.Add(b).Add(c).Scale(volume))
	}
	centroid := origin.Add(firstMoment.Scale(0.25 / h.Volume))
	h.Centroid = [3]float64{centroid.X, centroid.Y, centroid.Z}

	var second [3][3]float64
	for _, t := range triangles {
		a, b, c, volume := h.tetrahedron(t, centroid)
		for _, v := range [...]point.Wide{a, b, c, a.Add(b).Add(c)} {
			axes := [3]float64{v.X, v.Y, v.Z}
			for i := range 3 {
				for k := range 3 {
					second[i][k] += float64(float64(axes[i]*axes[k]) * (volume / 20))
				}
			}
		}
	}
	for i := range 3 {
		for k := range 3 {
			h.Inertia[i][k] = 0 - second[i][k] // which, unlike negation, makes no negative zero
		}
		j := (i + 1) % 3
		k := (i + 2) % 3
		h.Inertia[i][i] = second[j][j] + second[k][k]
	}
}

// tetrahedron returns a triangle's corners as seen from a point, and the volume between the two.
func (h *Hull) tetrahedron(t triangle, apex point.Wide) (a, b, c point.Wide, volume float64) {
	a = h.Vertices[t[0]].Wide().Sub(apex)
	b = h.Vertices[t[1]].Wide().Sub(apex)
	c = h.Vertices[t[2]].Wide().Sub(apex)
	return a, b, c, a.Dot(b.Sub(a).Cross(c.Sub(a))) / 6
}
