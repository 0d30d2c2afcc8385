package softbody

import (
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/simd"
)

// One iteration carries a pull along only an edge or two, so a long rope would stretch under its load. A tether spans
// all of it at once: it keeps a particle within the length of its shortest path to a root, which is a particle that a
// pin or an anchor holds still.

// path is the shortest way along edges from a particle to a root.
type path struct {
	root   int32 // or noRoot
	length float32
}

const noRoot = -1

// tetherNote is what the cache keeps of a particle.
type tetherNote struct {
	// If there are just two roots, as on a tightrope, paths leads to each. Otherwise the first leads to the nearest.
	paths  [2]path
	owner  int32 // the slot of the soft body that these are for, plus 1
	place  int32 // in the heap of the running search, or notQueued
	isRoot bool
}

const (
	notQueued   = -1
	tetherBytes = int64(unsafe.Sizeof(tetherNote{}) + 2)
)

// tetherCache keeps the paths from step to step. They follow from a mesh and its roots alone, and each step compares
// both before it uses them. So neither a call nor a restore has to tell the cache anything.
type tetherCache struct {
	notes []tetherNote // by row of the state's particles
	keys  []tetherKey  // by slot
	heap  []uint16
}

type tetherKey struct {
	mesh  asset.Digest
	first int32
}

func newTetherCache(particles, softBodies int) tetherCache {
	return tetherCache{notes: make([]tetherNote, particles), keys: make([]tetherKey, softBodies), heap: make([]uint16, 0, particles)}
}

func (c *tetherCache) notesOf(b *body) []tetherNote { return c.notes[b.row.First:][:b.row.Count] }

func (b *body) wantsTethers() bool {
	// A pressure above 1 is meant to stretch it.
	return b.row.Stiffness == 0 && !b.row.NoTethers && b.row.Pressure <= 1
}

// tether finds a soft body's paths, and ties its particles to their roots.
func (s *Solver) tether(b *body) {
	if !b.wantsTethers() {
		return
	}
	isHeldStill := func(note *note) bool {
		return note.holder == theWorld || note.link != 0 && !s.links[note.link-1].isDynamic
	}
	// With nothing to hold it still, as in a tow, a load is tied to the anchor of the lowest particle.
	held, spareRoot := false, noRoot
	for i := range b.notes {
		held = held || isHeldStill(&b.notes[i])
		if b.notes[i].link != 0 && spareRoot == noRoot {
			spareRoot = i
		}
	}
	if !held && spareRoot == noRoot {
		return
	}

	notes := s.tethers.notesOf(b)
	key := tetherKey{b.row.Digest, b.row.First}
	isCached := s.tethers.keys[b.slot] == key
	for i := range notes {
		isRoot := isHeldStill(&b.notes[i]) || !held && i == spareRoot
		isCached = isCached && notes[i].owner == b.slot+1 && notes[i].isRoot == isRoot
		notes[i].owner = b.slot + 1
		notes[i].isRoot = isRoot
	}
	if !isCached {
		s.tethers.keys[b.slot] = key
		search := pathSearch{mesh: b.mesh, notes: notes, heap: s.tethers.heap}
		search.run()
	}
	b.hasPaths = true
	if held {
		s.batchTethers(b, notes)
	}
}

func (s *Solver) batchTethers(b *body, notes []tetherNote) {
	first, count := len(s.tetherBatches), 0
	for i := range notes {
		nearest := notes[i].paths[0]
		if other := notes[i].paths[1]; other.length < nearest.length {
			nearest = other
		}
		if notes[i].isRoot || nearest.root == noRoot {
			continue
		}
		lane := count % softlanes.Width
		if lane == 0 {
			// A spare lane reads a root, which no worker writes.
			var empty softlanes.TetherBatch
			for spare := range softlanes.Width {
				empty.Particle[spare] = simd.ReadOnly | nearest.root
				empty.Root[spare] = nearest.root
			}
			s.tetherBatches = append(s.tetherBatches, empty)
		}
		batch := &s.tetherBatches[len(s.tetherBatches)-1]
		batch.Particle[lane] = int32(i)
		batch.Root[lane] = nearest.root
		batch.Length[lane] = nearest.length
		count++
	}
	b.Env.Tethers = s.tetherBatches[first:]
}

// pathSearch is Dijkstra's search, on a binary heap.
type pathSearch struct {
	mesh  *softmesh.Mesh
	notes []tetherNote
	heap  []uint16
	which int // of each note's paths it is finding
}

func (f *pathSearch) run() {
	roots := 0
	for i := range f.notes {
		f.notes[i].paths = [2]path{{noRoot, far}, {noRoot, far}}
		f.notes[i].place = notQueued
		if f.notes[i].isRoot {
			roots++
		}
	}
	for i := range f.notes {
		if !f.notes[i].isRoot {
			continue
		}
		f.offer(uint16(i), path{root: int32(i)})
		if roots == 2 {
			f.spread()
			f.which++
		}
	}
	f.spread()
}

func (f *pathSearch) spread() {
	for len(f.heap) > 0 {
		from := f.pop()
		way := f.notes[from].paths[f.which]
		for _, to := range f.mesh.Neighbors(int32(from)) {
			edge := Vec(f.mesh.Points[to]).Sub(Vec(f.mesh.Points[from])).Len()
			f.offer(to, path{way.root, way.length + edge})
		}
	}
}

func (f *pathSearch) lengthAt(place int32) float32 {
	return f.notes[f.heap[place]].paths[f.which].length
}

func (f *pathSearch) swap(a, b int32) {
	f.heap[a], f.heap[b] = f.heap[b], f.heap[a]
	f.notes[f.heap[a]].place = a
	f.notes[f.heap[b]].place = b
}

// offer gives a particle a path, if that is shorter than the one it has.
func (f *pathSearch) offer(particle uint16, way path) {
	note := &f.notes[particle]
	if way.length >= note.paths[f.which].length {
		return
	}
	note.paths[f.which] = way
	if note.place == notQueued {
		note.place = int32(len(f.heap))
		f.heap = append(f.heap, particle)
	}
	for note.place > 0 && way.length < f.lengthAt((note.place-1)/2) {
		f.swap(note.place, (note.place-1)/2)
	}
}

// pop takes from the heap the particle with the shortest path.
func (f *pathSearch) pop() uint16 {
	top, size := f.heap[0], int32(len(f.heap)-1)
	f.swap(0, size)
	f.heap = f.heap[:size]
	f.notes[top].place = notQueued
	for place := int32(0); ; {
		least := place
		for child := 2*place + 1; child <= 2*place+2 && child < size; child++ {
			if f.lengthAt(child) < f.lengthAt(least) {
				least = child
			}
		}
		if least == place {
			return top
		}
		f.swap(place, least)
		place = least
	}
}
