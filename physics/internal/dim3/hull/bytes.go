package hull

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// Magic begins a hull's bytes. After it come the number of vertices, and the vertices. Faces are not stored: they
// are built again, so no bytes can describe a hull that is open or concave.
const Magic = "HUL1"

const headerSize = 8

func encode(vertices []Vec) []byte {
	b := make([]byte, 0, headerSize+point.Size*len(vertices))
	b = append(b, Magic...)
	b = binary.LittleEndian.AppendUint32(b, uint32(len(vertices)))
	for _, v := range vertices {
		b = point.Append(b, v)
	}
	return b
}

// MemoryToRead returns the most that [Read] allocates for some bytes, or why their header is wrong.
func MemoryToRead(canonical []byte) (int64, error) {
	count, err := vertexCount(canonical)
	return 8192 + 2048*int64(count), err
}

func vertexCount(canonical []byte) (int, error) {
	if len(canonical) < headerSize || !bytes.HasPrefix(canonical, []byte(Magic)) {
		return 0, errors.New("the header is cut short, or is not a hull's")
	}
	count := binary.LittleEndian.Uint32(canonical[len(Magic):])
	if count < 4 || count > MaxVertices {
		return 0, fmt.Errorf("the count of %d vertices is outside 4 to %d", count, MaxVertices)
	}
	if size := headerSize + point.Size*int(count); len(canonical) != size {
		return 0, fmt.Errorf("there are %d bytes, and the header calls for %d", len(canonical), size)
	}
	return int(count), nil
}

// Read returns the hull that wrote some untrusted bytes. It accepts just those that [New] can write.
// The thread must be in the default floating-point mode.
func Read(canonical []byte) (*Hull, error) {
	count, err := vertexCount(canonical)
	if err != nil {
		return nil, err
	}
	vertices := make([]Vec, count)
	for i := range vertices {
		vertices[i] = point.At(canonical[headerSize:], i)
		if err := point.CheckStored(vertices[i]); err != nil {
			return nil, fmt.Errorf("vertex %d: %w", i, err)
		}
		if i > 0 && point.Compare(vertices[i-1], vertices[i]) >= 0 {
			return nil, fmt.Errorf("vertex %d is repeated or out of order", i)
		}
	}
	c, err := newCloud(vertices)
	if err != nil {
		return nil, err
	}
	triangles := quickhull(c)
	if corners := c.corners(triangles); len(corners) != count {
		return nil, fmt.Errorf("it is not convex: only %d of its %d vertices stand out from the others", len(corners), count)
	}
	return assemble(c, triangles)
}
