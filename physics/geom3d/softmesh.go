package geom3d

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/posed"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
)

// MaxSoftParticles is the most particles that a [SoftMesh] has. It may have eight times as many segments, triangles
// or tetrahedra, of which at most 256 meet in one particle.
const MaxSoftParticles = 1 << 14

// SoftKind says what holds the particles of a [SoftMesh] together.
type SoftKind uint8

// The kinds of soft mesh.
const (
	RopeMesh  = SoftKind(softmesh.Rope)  // segments
	ClothMesh = SoftKind(softmesh.Cloth) // triangles
	SolidMesh = SoftKind(softmesh.Solid) // tetrahedra
)

// String reads like "cloth". The kind of an empty mesh is "none".
func (k SoftKind) String() string {
	switch k {
	case RopeMesh:
		return "rope"
	case ClothMesh:
		return "cloth"
	case SolidMesh:
		return "solid"
	}
	return "none"
}

// SoftMesh is the rest shape of a soft body: its particles, and the segments, triangles or tetrahedra between them.
// The zero value is empty.
//
// It never changes and its copies share it, so any number of soft bodies, worlds and goroutines may use one.
// The error of a function that makes one is a physics.ErrInvalid for what makes no shape, such as a point that is not
// finite or an index that names none. It is a physics.ErrLimit for too many particles, or a coordinate past
// physics.MaxLocalLength.
type SoftMesh posed.Shape[softmesh.Mesh]

func newSoftMesh(constructor string, build func() (*softmesh.Mesh, error)) (SoftMesh, error) {
	shape, err := construct(constructor, build)
	return SoftMesh(shape), err
}

// NewRope returns a straight rope of evenly spaced particles. The first is at from, and the last at to.
func NewRope(from, to Vec, particles int) (SoftMesh, error) {
	return newSoftMesh("NewRope", func() (*softmesh.Mesh, error) {
		if err := checkGrid(softmesh.Rope, []Vec{from, to}, particles); err != nil {
			return nil, err
		}
		var points []Vec
		var segments []uint32
		for i := range uint32(particles - 1) {
			points = append(points, from.Lerp(to, float32(i)/float32(particles-1)))
			segments = append(segments, i, i+1)
		}
		return softmesh.New(softmesh.Rope, pointsOf(append(points, to)), segments)
	})
}

// NewNet returns ropes that are knotted in any way, or one that is curved. It has a particle at each point, and two
// indices for each segment. A rope resists bending only where just two segments meet.
func NewNet(points []Vec, segments []uint32) (SoftMesh, error) {
	return newSoftMesh("NewNet", func() (*softmesh.Mesh, error) { return softmesh.New(softmesh.Rope, pointsOf(points), segments) })
}

// NewCloth returns a flat grid of particles, with two sides that lead from one corner. Particle
// row·columns + column is at corner + across·column/(columns−1) + down·row/(rows−1). Its front faces along down×across.
func NewCloth(corner, across, down Vec, columns, rows int) (SoftMesh, error) {
	return newSoftMesh("NewCloth", func() (*softmesh.Mesh, error) {
		if err := checkGrid(softmesh.Cloth, []Vec{corner, across, down}, columns, rows); err != nil {
			return nil, err
		}
		var points []Vec
		var triangles []uint32
		for row := range rows {
			for column := range columns {
				points = append(points, corner.AddScaled(across, float32(column)/float32(columns-1)).AddScaled(down, float32(row)/float32(rows-1)))
				if row == 0 || column == 0 {
					continue
				}
				// The diagonals alternate, so that the cloth folds alike either way.
				d := uint32(row*columns + column)
				a, b, c := d-uint32(columns)-1, d-uint32(columns), d-1
				if (row+column)%2 == 0 {
					triangles = append(triangles, a, c, d, a, d, b)
				} else {
					triangles = append(triangles, a, c, b, b, c, d)
				}
			}
		}
		return softmesh.New(softmesh.Cloth, pointsOf(points), triangles)
	})
}

// NewClothFromMesh returns cloth of any form, with three indices for each triangle. It keeps the folds that it is
// given, if its soft body resists bending. If it is closed, its soft body can have a pressure.
//
// Vertices that are at just the same place become one particle, so a model's seams hold, and triangles that are then
// left with two corners are dropped. The list has the particle of each vertex, or −1 if no triangle uses it.
func NewClothFromMesh(vertices []Vec, indices []uint32) (mesh SoftMesh, particles []int, err error) {
	mesh, err = newSoftMesh("NewClothFromMesh", func() (*softmesh.Mesh, error) {
		given := pointsOf(vertices)
		if err := fault.Worst(point.Check("point", given), softmesh.CheckIndices(softmesh.Cloth, len(given), indices)); err != nil {
			return nil, err
		}
		var points []point.Vec
		var triangles []uint32
		points, triangles, particles = softmesh.Weld(given, indices)
		return softmesh.New(softmesh.Cloth, points, triangles)
	})
	if err != nil {
		return SoftMesh{}, nil, err
	}
	return mesh, particles, nil
}

// NewSoftBall returns a closed cloth in the form of a sphere about the origin, for a soft body with a pressure. It is
// an icosahedron whose edges are each cut in so many parts, and has 10·cuts² + 2 particles.
func NewSoftBall(radius float32, cuts int) (SoftMesh, error) {
	return newSoftMesh("NewSoftBall", func() (*softmesh.Mesh, error) {
		const maxCuts = 40
		switch {
		case !(radius > 0) || radius > math.MaxFloat32 || cuts < 1:
			return nil, fault.New(fault.ErrInvalid, "the radius %v and the %d cuts must be finite and above 0", radius, cuts)
		case cuts > maxCuts:
			return nil, fault.New(fault.ErrLimit, "%d cuts are more than the limit of %d", cuts, maxCuts)
		}
		points, triangles, _ := softmesh.Weld(softmesh.Icosphere(radius, cuts))
		return softmesh.New(softmesh.Cloth, points, triangles)
	})
}

// NewLattice returns a solid box about the origin, given by half its sides, with so many particles along each axis.
// Particle (k·ny + j)·nx + i is the ith along x, the jth along y and the kth along z.
func NewLattice(half Vec, nx, ny, nz int) (SoftMesh, error) {
	return newSoftMesh("NewLattice", func() (*softmesh.Mesh, error) {
		if err := checkGrid(softmesh.Solid, []Vec{half}, nx, ny, nz); err != nil {
			return nil, err
		}
		points, tetrahedra := softmesh.Lattice(point.Vec(half), nx, ny, nz)
		return softmesh.New(softmesh.Solid, points, tetrahedra)
	})
}

// NewSolid returns a solid of any form. It has a particle at each point, and four indices for each tetrahedron, in
// any order.
func NewSolid(points []Vec, tetrahedra []uint32) (SoftMesh, error) {
	return newSoftMesh("NewSolid", func() (*softmesh.Mesh, error) { return softmesh.New(softmesh.Solid, pointsOf(points), tetrahedra) })
}

// checkGrid checks the vectors that span a grid, and its particles along each of them.
func checkGrid(kind softmesh.Kind, vectors []Vec, counts ...int) error {
	particles := int64(1)
	for _, count := range counts {
		if count < 2 {
			return fault.New(fault.ErrInvalid, "it needs at least 2 particles each way, not %d", count)
		}
		particles *= min(int64(count), 1<<20)
	}
	return fault.Worst(point.Check("vector", pointsOf(vectors)), softmesh.CheckCounts(kind, particles, 0))
}

// noSoftMesh is what the getters read for the zero value.
var noSoftMesh softmesh.Mesh

func (m SoftMesh) data() *softmesh.Mesh {
	if data := posed.Shape[softmesh.Mesh](m).Data(); data != nil {
		return data
	}
	return &noSoftMesh
}

// Kind returns what holds the particles together, or 0 if the mesh is empty.
func (m SoftMesh) Kind() SoftKind { return SoftKind(m.data().Kind) }

// Digest identifies the mesh's data.
func (m SoftMesh) Digest() Digest { return Digest(m.data().Digest()) }

// Closed reports whether the mesh encloses a volume. A solid does. So does cloth in which each edge has two triangles,
// that both face the same way.
func (m SoftMesh) Closed() bool { return m.data().Closed }

// Volume returns the volume that the mesh encloses at rest, in m³, or 0 if it is not closed.
func (m SoftMesh) Volume() float32 { return m.data().Volume }

// ParticleCount returns how many particles there are.
func (m SoftMesh) ParticleCount() int { return len(m.data().Points) }

// Point returns where particle i is at rest, or zero if there is none.
func (m SoftMesh) Point(i int) Vec {
	if points := m.data().Points; uint(i) < uint(len(points)) {
		return Vec(points[i])
	}
	return Vec{}
}

// Nearest returns the first of the particles that are nearest to a point at rest, or −1 if the mesh is empty.
func (m SoftMesh) Nearest(to Vec) int {
	nearest, least := -1, math.Inf(1)
	for i, p := range m.data().Points {
		if distance := p.To(point.Vec(to)).Len(); distance < least {
			nearest = i
			least = distance
		}
	}
	return nearest
}

// Indices appends to dst the particles to draw between: two for each segment of a rope, and otherwise three for each
// triangle of the surface. Those of a closed mesh run counter-clockwise from outside.
func (m SoftMesh) Indices(dst []uint32) []uint32 {
	corners := min(m.data().Kind, softmesh.Cloth)
	for _, face := range m.data().Faces {
		for _, corner := range face[:corners] {
			dst = append(dst, uint32(corner))
		}
	}
	return dst
}
