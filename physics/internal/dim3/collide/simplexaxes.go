package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
)

// This file is the separating axis test of a polytope against a triangle, a segment or a point.
//
// It all follows from one table: the height of each of their vertices over each of the polytope's faces.
// An edge of the polytope makes an axis with a side of the triangle if that side rises over one of the
// edge's faces and falls over the other. The axis is the blend of the two normals along which the side
// is level, and the heights along it are the same blend of those in the table.

// heightTable is the scratch of the test.
type heightTable struct {
	heights [maxFaces][3]float32
	falling [maxFaces]uint8 // bit i is set if the side from vertex i to the next falls over the face
	low     [maxFaces]uint8 // bit i is set if vertex i is too low over the face to help an edge
}

// simplexAxis is an axis between a polytope and a triangle.
type simplexAxis struct {
	separation float32
	outward    Vec // of the polytope, in its frame
	isFace     bool
	index      uint8 // of the polytope's face or edge
	side       uint8 // of the triangle, for an edge
}

// bestFace fills the table, and returns the face that separates best. It stops at one that separates by
// more than enough. A segment or a point is given as a triangle with repeated vertices.
func (t *heightTable) bestFace(polytope *core, a, b, c Vec, enough float32) simplexAxis {
	best, bestIndex := float32(-far), 0
	for i := range polytope.faces {
		face := &polytope.faces[i]
		heightA, heightB, heightC := heightOver(face, a), heightOver(face, b), heightOver(face, c)
		row := &t.heights[i%maxFaces]
		row[0], row[1], row[2] = heightA, heightB, heightC
		t.falling[i%maxFaces] = uint8(signBit(heightB-heightA) | signBit(heightC-heightB)<<1 | signBit(heightA-heightC)<<2)
		if separation := min(heightA, heightB, heightC); separation > best {
			best, bestIndex = separation, i
			if separation > enough {
				break
			}
		}
	}
	return simplexAxis{separation: best, outward: polytope.normal(uint8(bestIndex)), isFace: true, index: uint8(bestIndex)}
}

// improveByEdges replaces an axis by the best one across two edges, if that separates by more than
// toBeat. The table must be full.
func (t *heightTable) improveByEdges(polytope *core, toBeat float32, best *simplexAxis) {
	// No blend of two faces can do so unless each vertex is high enough over one of them.
	floor := scalar.Min(toBeat, 0)
	for i := range polytope.faces {
		row := &t.heights[i%maxFaces]
		t.low[i%maxFaces] = uint8(signBit(row[0]-floor) | signBit(row[1]-floor)<<1 | signBit(row[2]-floor)<<2)
	}
	for i, edge := range polytope.edges {
		if t.low[edge.Left%maxFaces]&t.low[edge.Right%maxFaces] != 0 {
			continue
		}
		sides := t.falling[edge.Left%maxFaces] ^ t.falling[edge.Right%maxFaces]
		left, right := &t.heights[edge.Left%maxFaces], &t.heights[edge.Right%maxFaces]
		for side := range uint8(3) {
			if sides>>side&1 == 0 {
				continue
			}
			end, opposite := nextAxis[side], nextAxis[side+1]
			ofLeft, ofRight := geom.Abs(right[end]-right[side]), geom.Abs(left[end]-left[side])
			height := float32(ofLeft*left[side]) + float32(ofRight*right[side])
			// The blend of the normals is no longer than the sum of its weights.
			weight := ofLeft + ofRight
			if height <= float32(scalar.Min(toBeat, 0)*weight) || weight < 1e-9 {
				continue
			}
			height = scalar.Min(height, float32(ofLeft*left[opposite])+float32(ofRight*right[opposite]))
			outward := polytope.normal(edge.Left).Scale(ofLeft).AddScaled(polytope.normal(edge.Right), ofRight)
			length := outward.Len()
			if height > float32(toBeat*length) && length > float32(1e-4*weight) {
				toBeat = height / length
				*best = simplexAxis{separation: toBeat, outward: outward.Scale(1 / length), index: uint8(i), side: side}
			}
		}
	}
}
