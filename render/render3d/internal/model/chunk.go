package model

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// Chunk is the surface of a chunk of voxels. Its unit is the side of a cell.
type Chunk struct {
	Center, HalfSize space.Vec // the box around it, from the chunk's corner
	// Sides has the quads that look each way, in the order of [SideNormals].
	Sides [6][]Quad
	// Payloads are those that the quads have, each once.
	Payloads []uint16
}

// SideNormals are the six ways that a quad can look.
var SideNormals = [6]space.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}

// Quad is a rectangle of one payload.
type Quad struct {
	corners [4][3]uint8
	Payload uint16 // an index in [Chunk.Payloads]
	// Creases has bit i set if the surface folds at the edge from corner i to the next.
	Creases uint8
}

// Corner returns one of a quad's corners, from the chunk's own. They run counter-clockwise from outside.
func (q *Quad) Corner(i int) space.Vec {
	c := &q.corners[i]
	return space.Vec{X: float64(c[0]), Y: float64(c[1]), Z: float64(c[2])}
}

// NewChunk returns the surface of a chunk, or nil if it is buried.
func NewChunk(source geom3d.Chunk) *Chunk {
	var c Chunk
	bounds := emptyBox()
	indices := map[uint16]uint16{}
	for face := range source.Faces() {
		index, known := indices[face.Payload]
		if !known {
			index = uint16(len(c.Payloads))
			indices[face.Payload] = index
			c.Payloads = append(c.Payloads, face.Payload)
		}
		quad := Quad{Payload: index}
		for i, corner := range face.Corners {
			quad.corners[i] = [3]uint8{uint8(corner.X), uint8(corner.Y), uint8(corner.Z)}
			bounds.add(quad.Corner(i))
			if face.Creases[i] {
				quad.Creases |= 1 << i
			}
		}
		for side, normal := range SideNormals {
			if normal == space.Widen(face.Normal) {
				c.Sides[side] = append(c.Sides[side], quad)
			}
		}
	}
	if len(c.Payloads) == 0 {
		return nil
	}
	c.Center = bounds.center()
	c.HalfSize = bounds.halfSize()
	return &c
}

// QuadCount returns how many quads there are.
func (c *Chunk) QuadCount() (count int) {
	for _, quads := range c.Sides {
		count += len(quads)
	}
	return count
}
