// Package softmesh holds the rest shape of a soft body: its particles, and the segments, triangles or tetrahedra
// between them. It knows nothing of the engine, so that package geom3d can use it.
//
// The canonical bytes have only those two lists. Masses, constraints, their colors and the tree of the surface
// follow from them. Functions that make a mesh need the default floating-point mode.
package softmesh

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
)

const (
	// MaxParticles is the most particles that a mesh has.
	MaxParticles = 1 << 14
	// MaxElements is the most segments, triangles or tetrahedra.
	MaxElements = 8 * MaxParticles
	// MaxValence is the most of them that meet in one particle. It bounds the number of colors.
	MaxValence = 256
	// maxMassRatio is the most by which a particle is heavier or lighter than the mean, before the masses are
	// scaled to their sum. A very light particle would make all its constraints weak.
	maxMassRatio = 4
)

// Vec converts to a geom3d.Vec at no cost.
type Vec = point.Vec

// Kind says what a mesh's elements are. Its number is how many corners each has.
type Kind uint8

// The kinds of mesh.
const (
	Rope  Kind = 2 // segments
	Cloth Kind = 3 // triangles
	Solid Kind = 4 // tetrahedra
)

// element returns what one element is called.
func (k Kind) element() string {
	return [...]string{Rope: "segment", Cloth: "triangle", Solid: "tetrahedron"}[k]
}

// Face is a triangle of a mesh's surface. In a rope it is a segment, which has its second end twice.
type Face [3]uint16

// Mesh is the rest shape of a soft body, to be read only.
type Mesh struct {
	Kind     Kind
	Points   []Vec
	Elements []uint16 // the corners of each element in turn

	InvMasses []float32 // by particle: the mean mass over its own
	// Measure is the length, area or volume of all the elements.
	Measure float32
	// Closed says that the faces enclose a volume, and run counter-clockwise from outside. Volume is that volume.
	Closed      bool
	Volume      float32
	LongestEdge float32

	Faces []Face
	Tree

	// Edges has those that hold a cloth's cells square, the diagonals, after all the others.
	Edges                     []softlanes.EdgeBatch
	EdgeColors, ShearColors   Colors
	Hinges                    []softlanes.HingeBatch
	Tetrahedra                []softlanes.TetrahedronBatch
	HingeColors, VolumeColors Colors
	// HingeFirmness is the softness at which the firmest hinge undoes half of its error in one pass.
	HingeFirmness float32

	firstNeighbor []int32 // by particle, and one more
	neighbors     []uint16

	canonical []byte
	digest    asset.Digest
}

// Digest returns the hash of the mesh's bytes.
func (m *Mesh) Digest() asset.Digest { return m.digest }

// Bytes returns the mesh's canonical bytes, to be read only.
func (m *Mesh) Bytes() []byte { return m.canonical }

// Memory returns a bound on how many bytes the mesh takes. It is the same on every target.
func (m *Mesh) Memory() int64 { return memoryOf(m.Kind, len(m.Points), m.elementCount()) }

// IsHollow reports whether the mesh is a closed cloth, which can hold a pressure.
func (m *Mesh) IsHollow() bool { return m.Closed && m.Kind == Cloth }

// elementCount returns how many segments, triangles or tetrahedra there are.
func (m *Mesh) elementCount() int { return len(m.Elements) / int(m.Kind) }

// Element returns the corners of one.
func (m *Mesh) Element(i int) []uint16 { return m.Elements[i*int(m.Kind):][:m.Kind] }

// Neighbors returns the particles that share an edge with one.
func (m *Mesh) Neighbors(particle int32) []uint16 {
	return m.neighbors[m.firstNeighbor[particle]:m.firstNeighbor[particle+1]]
}

// New returns the mesh with some particles, and the corners of its elements. It copies both.
func New(kind Kind, points []Vec, corners []uint32) (*Mesh, error) {
	if err := fault.Worst(point.Check("point", points), checkCorners(kind, len(points), corners)); err != nil {
		return nil, err
	}
	m := &Mesh{Kind: kind, Points: make([]Vec, len(points)), Elements: make([]uint16, len(corners))}
	for i, p := range points {
		m.Points[i] = p.Canonical()
	}
	for i, corner := range corners {
		m.Elements[i] = uint16(corner)
	}
	m.canonical = m.encode()
	m.digest = asset.DigestOf(m.canonical)

	measures := m.weigh()
	if m.Measure < minMeasure {
		return nil, fault.New(fault.ErrInvalid, "no %s has a size", kind.element())
	}
	sides := m.sides()
	m.findSurface(sides)
	m.constrain(sides, measures)
	m.Tree = newTree(m.Points, m.Faces)
	return m, nil
}

// CheckCounts refuses too many particles or elements.
func CheckCounts(kind Kind, particles, elements int64) error {
	switch {
	case particles > MaxParticles:
		return fault.New(fault.ErrLimit, "%d particles are more than the limit of %d", particles, MaxParticles)
	case elements > MaxElements:
		return fault.New(fault.ErrLimit, "the %s count of %d is above the limit of %d", kind.element(), elements, MaxElements)
	}
	return nil
}

// CheckIndices refuses indices that are not whole elements, or that name no point.
func CheckIndices(kind Kind, points int, corners []uint32) error {
	if len(corners) == 0 || len(corners)%int(kind) != 0 {
		return fault.New(fault.ErrInvalid, "there are %d indices, and each %s needs %d", len(corners), kind.element(), kind)
	}
	for i, corner := range corners {
		if int64(corner) >= int64(points) {
			return fault.New(fault.ErrInvalid, "%s %d names point %d, and there are only %d", kind.element(), i/int(kind), corner, points)
		}
	}
	return nil
}

func checkCorners(kind Kind, points int, corners []uint32) error {
	if err := CheckIndices(kind, points, corners); err != nil {
		return err
	}
	valences := make([]int32, points)
	for i, corner := range corners {
		valences[corner]++
		for _, earlier := range corners[i-i%int(kind) : i] {
			if earlier == corner {
				return fault.New(fault.ErrInvalid, "%s %d names point %d twice", kind.element(), i/int(kind), corner)
			}
		}
	}
	overLimit := CheckCounts(kind, int64(points), int64(len(corners)/int(kind)))
	for i, valence := range valences {
		switch {
		case valence == 0:
			return fault.New(fault.ErrInvalid, "point %d is in no %s", i, kind.element())
		case valence > MaxValence && overLimit == nil:
			overLimit = fault.New(fault.ErrLimit, "point %d is a corner %d times, above the limit of %d", i, valence, MaxValence)
		}
	}
	return overLimit
}

// minMeasure is the least length, area or volume that is divided by.
const minMeasure = 1e-12

// span returns the way from one particle to another.
func (m *Mesh) span(from, to uint16) point.Wide { return m.Points[from].To(m.Points[to]) }

// sixVolumes returns six times the signed volume of a tetrahedron.
func (m *Mesh) sixVolumes(c []uint16) float64 {
	return m.span(c[0], c[1]).Dot(m.span(c[0], c[2]).Cross(m.span(c[0], c[3])))
}

func (m *Mesh) measure(c []uint16) float64 {
	switch m.Kind {
	case Rope:
		return m.span(c[0], c[1]).Len()
	case Cloth:
		return float64(m.span(c[0], c[1]).Cross(m.span(c[0], c[2])).Len() / 2)
	}
	return math.Abs(m.sixVolumes(c)) / 6
}

// weigh gives each particle a mass by its share of the elements around it, and returns the measure of each element.
func (m *Mesh) weigh() []float64 {
	measures := make([]float64, m.elementCount())
	masses := make([]float64, len(m.Points))
	var total float64
	for i := range measures {
		measures[i] = m.measure(m.Element(i))
		total += measures[i]
		for _, corner := range m.Element(i) {
			masses[corner] += measures[i]
		}
	}
	m.Measure = float32(total)

	count := float64(len(masses))
	mean := float64(max(total, minMeasure)*float64(m.Kind)) / count
	var sum float64
	for i, mass := range masses {
		masses[i] = min(max(mass/mean, 1.0/maxMassRatio), maxMassRatio)
		sum += masses[i]
	}
	m.InvMasses = make([]float32, len(masses))
	for i, mass := range masses {
		m.InvMasses[i] = float32(sum / count / mass)
	}
	return measures
}
