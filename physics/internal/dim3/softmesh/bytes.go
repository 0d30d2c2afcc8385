package softmesh

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// Magic begins a soft mesh's bytes. After it come, in 32 bits each, the corners of one element, the number of
// particles and that of elements. Then come the particles' positions, and the elements' corners in 16 bits each.
const Magic = "SFT1"

const (
	headerSize = 16
	cornerSize = 2
)

func (m *Mesh) encode() []byte {
	b := make([]byte, 0, headerSize+point.Size*len(m.Points)+cornerSize*len(m.Elements))
	b = append(b, Magic...)
	for _, count := range []int{int(m.Kind), len(m.Points), m.elementCount()} {
		b = binary.LittleEndian.AppendUint32(b, uint32(count))
	}
	for _, p := range m.Points {
		b = point.Append(b, p)
	}
	for _, corner := range m.Elements {
		b = binary.LittleEndian.AppendUint16(b, corner)
	}
	return b
}

// memoryOf returns a bound on the bytes that a mesh keeps.
func memoryOf(kind Kind, particles, elements int) int64 {
	const (
		header      = 1024
		perParticle = 160
		// Each color may end in a batch that is nearly empty.
		perColor, maxColors = 640, 4 * MaxValence
	)
	perElement := [...]int64{Rope: 80, Cloth: 240, Solid: 280}[kind]
	return header + perParticle*int64(particles) + perElement*int64(elements) + perColor*int64(min(3*elements, maxColors))
}

// MemoryToRead returns the most that [Read] allocates for some bytes, or why their header is wrong.
func MemoryToRead(canonical []byte) (int64, error) {
	kind, particles, elements, err := readHeader(canonical)
	if err != nil {
		return 0, err
	}
	return 5 * memoryOf(kind, particles, elements), nil
}

func readHeader(canonical []byte) (kind Kind, particles, elements int, err error) {
	if len(canonical) < headerSize || !bytes.HasPrefix(canonical, []byte(Magic)) {
		return 0, 0, 0, errors.New("the header is cut short, or is not a soft mesh's")
	}
	word := func(i int) int64 { return int64(binary.LittleEndian.Uint32(canonical[4*i:])) }
	if word(1) < int64(Rope) || word(1) > int64(Solid) {
		return 0, 0, 0, fmt.Errorf("no element has %d corners", word(1))
	}
	kind = Kind(word(1))
	if err := CheckCounts(kind, word(2), word(3)); err != nil {
		return 0, 0, 0, err
	}
	particles, elements = int(word(2)), int(word(3))
	if size := headerSize + point.Size*particles + cornerSize*int(kind)*elements; len(canonical) != size {
		return 0, 0, 0, fmt.Errorf("there are %d bytes, and the header calls for %d", len(canonical), size)
	}
	return kind, particles, elements, nil
}

// Read returns the mesh that wrote some untrusted bytes. It accepts just those that [New] can write.
func Read(canonical []byte) (*Mesh, error) {
	kind, particles, elements, err := readHeader(canonical)
	if err != nil {
		return nil, err
	}
	points := make([]Vec, particles)
	for i := range points {
		points[i] = point.At(canonical[headerSize:], i)
		if err := point.CheckStored(points[i]); err != nil {
			return nil, fmt.Errorf("point %d: %w", i, err)
		}
	}
	stored := canonical[headerSize+point.Size*particles:]
	corners := make([]uint32, int(kind)*elements)
	for i := range corners {
		corners[i] = uint32(binary.LittleEndian.Uint16(stored[cornerSize*i:]))
	}
	return New(kind, points, corners)
}
