package model

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// Deformed is a smooth, two-sided surface that is made anew for each frame. So it has one level of detail, and
// its patches are runs of its triangles as they are given. Once it has grown, remaking it does not allocate.
type Deformed struct {
	Surface

	corners []deformedVertex
	// The nodes point into these.
	children  []int32
	vertices  []geom3d.Vec
	triangles []Triangle
}

type deformedVertex struct {
	place, sum space.Vec
	normal     Normal
	patch      int32  // the last that has it, plus 1
	slot       uint16 // in that patch
	// Each triangle at the vertex adds the corner that follows it there, and takes away the one before, by difference and
	// by exclusive or. Inside the surface all cancel. On a rim, the two neighbors along the rim are left.
	difference, parity uint32
}

// beginsRimTo reports whether the edge from the vertex to another has a triangle on only one side.
func (v *deformedVertex) beginsRimTo(next uint32) bool {
	return v.parity != 0 && next-(v.parity^next) == v.difference
}

// endsRimFrom is the same test from the edge's other end. Either alone can hold by chance.
func (v *deformedVertex) endsRimFrom(before uint32) bool {
	return v.parity != 0 && (v.parity^before)-before == v.difference
}

// Set makes the surface of some triangles, with its origin at a place. It leaves out those that name no vertex or one
// that is not finite, and reports whether any is left.
func (d *Deformed) Set(origin space.Vec, places []geom3d.Pos, indices []uint32) (drawable bool) {
	d.corners = d.corners[:0]
	for _, p := range places {
		d.corners = append(d.corners, deformedVertex{place: space.Vec(p).Sub(origin)})
	}
	for t := range slices.Chunk(indices, 3) {
		if !d.isDrawable(t) {
			continue
		}
		normal := d.areaNormal(t)
		for k, index := range t {
			v, next, before := &d.corners[index], t[(k+1)%3], t[(k+2)%3]
			v.sum = v.sum.Add(normal)
			v.difference += next - before
			v.parity ^= next ^ before
		}
	}
	for i := range d.corners {
		v := &d.corners[i]
		if v.sum.Dot(v.sum) < 1e-60 {
			v.sum = space.Vec{Y: 1}
		}
		v.normal = packNormal(v.sum)
	}

	d.Nodes = d.Nodes[:0]
	d.children = d.children[:0]
	d.vertices = slices.Grow(d.vertices[:0], len(indices))
	d.triangles = slices.Grow(d.triangles[:0], len(indices)/3)
	for run := range slices.Chunk(indices, 3*leafFacets) {
		d.addPatch(run)
	}
	bounds := emptyBox()
	for i := range d.Nodes {
		bounds.addNode(&d.Nodes[i])
	}
	d.add(&Node{Center: bounds.center(), HalfSize: bounds.halfSize(), Children: d.children, Error: math.Inf(1)})
	return len(d.children) > 0
}

func (d *Deformed) isDrawable(triangle []uint32) bool {
	for _, index := range triangle {
		if uint64(index) >= uint64(len(d.corners)) {
			return false
		}
		if place := d.corners[index].place; !(place.Dot(place) < space.Far*space.Far) {
			return false
		}
	}
	return len(triangle) == 3
}

// areaNormal returns a triangle's normal, with twice its area as the length.
func (d *Deformed) areaNormal(t []uint32) space.Vec {
	first := d.corners[t[0]].place
	return d.corners[t[1]].place.Sub(first).Cross(d.corners[t[2]].place.Sub(first))
}

func (d *Deformed) addPatch(indices []uint32) {
	number, firstVertex, firstTriangle := int32(len(d.Nodes)+1), len(d.vertices), len(d.triangles)
	bounds := emptyBox()
	var doubledArea float64
	for t := range slices.Chunk(indices, 3) {
		if !d.isDrawable(t) {
			continue
		}
		var triangle Triangle
		for k, index := range t {
			v := &d.corners[index]
			if v.patch != number {
				v.patch = number
				v.slot = uint16(len(d.vertices) - firstVertex)
				d.vertices = append(d.vertices, v.place.Narrow())
				bounds.add(v.place)
			}
			triangle.Corners[k] = v.slot
			triangle.Normals[k] = v.normal
			if next := t[(k+1)%3]; v.beginsRimTo(next) && d.corners[next].endsRimFrom(index) {
				triangle.Creases |= 1 << k
			}
		}
		doubledArea += d.areaNormal(t).Len()
		d.triangles = append(d.triangles, triangle)
	}
	patch := Patch{Vertices: d.vertices[firstVertex:], Triangles: d.triangles[firstTriangle:]}
	if count := len(patch.Triangles); count > 0 {
		node := Node{Center: bounds.center(), HalfSize: bounds.halfSize(), Spacing: math.Sqrt(doubledArea / float64(count)), patch: patch}
		d.children = append(d.children, d.add(&node))
	}
}
