package softmesh

import (
	"bytes"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// fan returns a disc of triangles about one particle, which needs as many colors.
func fan(spokes uint32) (points []Vec, corners []uint32) {
	points = []Vec{{}}
	for i := range spokes {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(spokes))
		points = append(points, Vec{X: float32(cos), Z: float32(sin)})
		corners = append(corners, 0, 1+i, 1+(i+1)%spokes)
	}
	return points, corners
}

func samples(t testing.TB) map[string]*Mesh {
	all := map[string]*Mesh{}
	add := func(name string, kind Kind, points []Vec, corners []uint32) {
		m, err := New(kind, points, corners)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		all[name] = m
	}
	points, corners, _ := Weld(Icosphere(1, 12))
	add("ball", Cloth, points, corners)
	points, corners = fan(MaxValence)
	add("fan", Cloth, points, corners)
	var spokes []uint32
	for triangle := range slices.Chunk(corners, 3) {
		spokes = append(spokes, triangle[:2]...)
	}
	add("star", Rope, points, spokes)
	add("segment", Rope, []Vec{{}, {X: 1}}, []uint32{0, 1})
	points, corners = Lattice(Vec{X: 1, Y: 2, Z: 3}, 9, 8, 7)
	add("lattice", Solid, points, corners)
	points, corners = nil, nil
	for i := range uint32(600) {
		x := float32(i)
		points = append(points, Vec{X: x}, Vec{X: x, Y: 1}, Vec{X: x, Z: 1}, Vec{X: x + 0.5})
		corners = append(corners, 4*i, 4*i+1, 4*i+2, 4*i+3)
	}
	add("shards", Solid, points, corners)
	return all
}

func TestNoTwoConstraintsOfAColorShareAParticle(t *testing.T) {
	for name, m := range samples(t) {
		check := func(colors Colors, lanesOf func(batch int32) []softlanes.Indices) (count int) {
			for color := 1; color < len(colors); color++ {
				taken := map[int32]bool{}
				for batch := colors[color-1]; batch < colors[color]; batch++ {
					for corner, lanes := range lanesOf(batch) {
						for _, particle := range lanes {
							if particle >= 0 && taken[particle] {
								t.Fatalf("%s: color %d has particle %d twice", name, color, particle)
							}
							taken[particle] = true
							if particle >= 0 && corner == 0 {
								count++
							}
						}
					}
				}
			}
			return count
		}
		edge := func(i int32) []softlanes.Indices { return []softlanes.Indices{m.Edges[i].A, m.Edges[i].B} }
		if edges := check(m.EdgeColors, edge) + check(m.ShearColors, edge); edges != len(m.neighbors)/2 {
			t.Errorf("%s: %d of its %d edges have a color", name, edges, len(m.neighbors)/2)
		}
		check(m.HingeColors, func(i int32) []softlanes.Indices { return m.Hinges[i].Particles[:] })
		check(m.VolumeColors, func(i int32) []softlanes.Indices { return m.Tetrahedra[i].Particles[:] })
	}
}

func TestABatchReadsOnlyTheParticlesThatItWrites(t *testing.T) {
	readOnly := 0
	for name, m := range samples(t) {
		check := func(corners ...softlanes.Indices) {
			var all []int32
			for _, corner := range corners {
				all = append(all, corner[:]...)
			}
			for _, index := range all {
				if index >= 0 {
					continue
				}
				readOnly++
				if particle := index &^ simd.ReadOnly; !slices.Contains(all, particle) {
					t.Fatalf("%s: a batch reads particle %d, which another worker may be writing", name, particle)
				}
			}
		}
		for _, b := range m.Edges {
			check(b.A, b.B)
		}
		for _, b := range m.Hinges {
			check(b.Particles[:]...)
		}
		for _, b := range m.Tetrahedra {
			check(b.Particles[:]...)
		}
	}
	if readOnly == 0 {
		t.Error("no batch has a spare lane")
	}
}

func TestTheTreeHasEachFaceAndEachOfTheirCornersOnce(t *testing.T) {
	for name, m := range samples(t) {
		faces, owners := make([]int, len(m.Faces)), make([]int, len(m.Points))
		for i := range m.Nodes {
			if m.Nodes[i].Second != 0 {
				continue
			}
			for _, face := range m.FacesOf(&m.Nodes[i]) {
				faces[face]++
			}
			for _, corner := range m.OwnedBy(&m.Nodes[i]) {
				owners[corner]++
			}
		}
		for i, face := range m.Faces {
			if faces[i] != 1 || owners[face[0]] != 1 || owners[face[1]] != 1 || owners[face[2]] != 1 || len(m.Nodes) > len(m.Points) {
				t.Fatalf("%s: face %d or a corner of it is not in just one of the %d nodes", name, i, len(m.Nodes))
			}
		}
	}
}

func TestALatticeFillsItsBoxAndShowsOnlyItsSides(t *testing.T) {
	m := samples(t)["lattice"]
	var enclosed float64
	for _, face := range m.Faces {
		enclosed += m.sixVolumes([]uint16{0, face[0], face[1], face[2]}) / 6
	}
	if sides := 4 * (8*7 + 7*6 + 6*8); len(m.Faces) != sides || math.Abs(enclosed-48) > 1e-4 || math.Abs(float64(m.Volume)-48) > 1e-4 {
		t.Errorf("%d faces, want %d; they enclose %v and the tetrahedra fill %v, want 48", len(m.Faces), sides, enclosed, m.Volume)
	}
}

func TestBytesReadBackWithinTheMemoryThatTheirHeaderPromises(t *testing.T) {
	for name, m := range samples(t) {
		promised, _ := MemoryToRead(m.Bytes())
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		read, err := Read(m.Bytes())
		runtime.ReadMemStats(&after)
		if used := int64(after.TotalAlloc - before.TotalAlloc); err != nil || read.Digest() != m.Digest() || used > promised {
			t.Errorf("%s: reading takes %d bytes of the %d promised, and gives %v", name, used, promised, err)
		}
	}
}

func FuzzReadAcceptsOnlyCanonicalBytes(f *testing.F) {
	points, corners := Lattice(Vec{X: 1, Y: 1, Z: 1}, 2, 2, 2)
	for _, kind := range []Kind{Rope, Solid} {
		m, err := New(kind, points, corners)
		if err != nil {
			f.Fatal(err)
		}
		for at := range m.Bytes() {
			f.Add(m.Bytes()[:at])
			damaged := bytes.Clone(m.Bytes())
			damaged[at] ^= 0x81
			f.Add(damaged)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Read(data); err == nil && !bytes.Equal(m.Bytes(), data) {
			t.Errorf("it accepts bytes that are not its own")
		}
	})
}
