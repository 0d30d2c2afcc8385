package setup

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/shadow"
	"github.com/retrace/retrace/render/render3d/internal/space"
	"github.com/retrace/retrace/render/render3d/internal/tile"
)

// A patch gives way to its children if it looks wrong or coarse, unless they would be too fine to
// see. These are in pixels.
const (
	greatestError   = 2
	greatestSpacing = 48
	leastSpacing    = 6
)

// A batch ends once it has about this many primitives. That does not depend on the number of
// workers, so neither does the picture.
const batchWeight = 2048

// part is an item, or one patch of a surface.
type part struct {
	item, node int32
	// These are of a ball around it.
	depth, radius float32
}

// job is the parts that make one batch.
type job struct {
	pass  pass
	parts []part
}

// Plan is the work that precedes a frame's tiles, as jobs that can be done in any order and at once.
type Plan struct {
	frame *tile.Frame
	items []Item

	passes  [passCount][]part
	casters [shadow.Bands][]part
	spare   []part // for sorting
	jobs    []job
	batches []*tile.Batch // all that were ever needed
}

// Make finds what is in view and what casts a shadow, and gives the frame its empty batches.
func (p *Plan) Make(frame *tile.Frame, items []Item) {
	p.frame = frame
	p.items = items
	for i := range p.passes {
		p.passes[i] = p.passes[i][:0]
	}
	for i := range p.casters {
		p.casters[i] = p.casters[i][:0]
	}
	for i := range items {
		it := &items[i]
		origin := it.Origin.Sub(frame.Eye)
		switch {
		case !(origin.Dot(origin) < space.Far*space.Far):
		case it.Kind == Surface:
			p.addNode(int32(i), origin, it.Surface.Root())
		default:
			p.add(part{item: int32(i)}, origin, it.radius(), it.Kind != Plane)
		}
	}
	p.sortSolids()
	slices.SortFunc(p.passes[translucentPass], farthestFirst)
	p.cutJobs()
}

// sortSolids puts the solids roughly from front to back, so that tiles can skip many. Those that are
// large in the picture go first, in the list's order, which then decides between faces in one plane.
func (p *Plan) sortSolids() {
	const (
		layers = 256
		large  = 0.1 // a radius, over its depth
	)
	solids := p.passes[solidPass]
	nearest, farthest := float32(math.MaxFloat32), float32(0)
	for _, pt := range solids {
		if pt.radius < large*pt.depth {
			nearest = min(nearest, pt.depth)
			farthest = max(farthest, pt.depth)
		}
	}
	layerOf := func(pt part) int {
		if pt.radius >= large*pt.depth {
			return 0
		}
		return 1 + int(space.Clamp(float64((pt.depth-nearest)/(farthest-nearest)*layers), 0, layers-2))
	}
	var starts [layers + 1]int
	for _, pt := range solids {
		starts[layerOf(pt)+1]++
	}
	for layer := range layers {
		starts[layer+1] += starts[layer]
	}
	p.spare = append(p.spare[:0], solids...)
	for _, pt := range p.spare {
		layer := layerOf(pt)
		solids[starts[layer]] = pt
		starts[layer]++
	}
}

func farthestFirst(a, b part) int {
	if a.depth != b.depth {
		return cmp.Compare(b.depth, a.depth)
	}
	return cmp.Or(cmp.Compare(a.item, b.item), cmp.Compare(a.node, b.node))
}

// add gives a part that lies within a ball to the passes and the bands that draw it.
func (p *Plan) add(pt part, center space.Vec, radius float64, mayCast bool) {
	it := &p.items[pt.item]
	lens := &p.frame.Lens
	seen := lens.Sees(center, radius)
	if seen {
		pt.depth = float32(lens.Depth(center))
		pt.radius = float32(radius)
		for pass := range passCount {
			if it.drawnIn(pass) {
				p.passes[pass] = append(p.passes[pass], pt)
			}
		}
	}
	if mayCast && p.casts(it) && (seen || p.shadowShows(center, radius)) {
		for bands := uint64(p.frame.Shadows.BandsOf(center, radius)); bands != 0; bands &= bands - 1 {
			band := bits.TrailingZeros64(bands)
			p.casters[band] = append(p.casters[band], pt)
		}
	}
}

func (p *Plan) casts(it *Item) bool { return p.frame.Shadows != nil && it.isSolid() }

func (p *Plan) shadowShows(center space.Vec, radius float64) bool {
	return p.frame.Lens.SeesSwept(center, radius, shadow.Sun.Scale(-1))
}

// addNode adds the patches that show a node of a surface well enough. The shadow maps get the same
// patches, since a coarser one would shadow the finer.
func (p *Plan) addNode(item int32, origin space.Vec, index int32) {
	it := &p.items[item]
	node := &it.Surface.Nodes[index]
	center := origin.Add(it.Axes.Apply(node.Center))
	radius := node.HalfSize.Len()
	mayCast := p.casts(it) && mayShadow(it, node)
	if needed := p.frame.Lens.Sees(center, radius) || mayCast && p.shadowShows(center, radius); !needed {
		return
	}
	if !p.tooCoarse(it, origin, node) {
		p.add(part{item: item, node: index}, center, radius, mayCast)
		return
	}
	for _, child := range node.Children {
		p.addNode(item, origin, child)
	}
}

// mayShadow reports whether a node may cast a shadow. A ray from above a height field that meets it
// on the way to the sun meets a slope that is turned from the sun, so only those need be drawn.
func mayShadow(it *Item, node *model.Node) bool {
	return !it.Surface.IsField() || it.Axes.Y.Dot(shadow.Sun) <= node.Steepness
}

func (p *Plan) tooCoarse(it *Item, origin space.Vec, node *model.Node) bool {
	if len(node.Children) == 0 {
		return false
	}
	eye := it.Axes.Undo(origin.Scale(-1))
	distance := eye.Sub(node.Center).Abs().Sub(node.HalfSize).Max(space.Vec{}).Len()
	pixel := distance / p.frame.Lens.Focal * p.frame.Grain() // meters
	switch {
	case math.IsInf(node.Error, 0) || node.Error > 2*leastSpacing*pixel:
		return true
	case node.Spacing < 2*leastSpacing*pixel:
		return false
	}
	return node.Error > greatestError*pixel || node.Spacing > greatestSpacing*pixel
}

// weight returns about how many primitives a part makes.
func (p *Plan) weight(pt part) int {
	switch it := &p.items[pt.item]; it.Kind {
	case Polyhedron:
		return len(it.Polyhedron.Faces)
	case Surface:
		return 256
	case Chunk:
		return it.Chunk.QuadCount()
	}
	return 2
}

func (p *Plan) cutJobs() {
	p.jobs = p.jobs[:0]
	for pass := range passCount {
		parts := p.passes[pass]
		first, weight := 0, 0
		for i, pt := range parts {
			weight += p.weight(pt)
			if weight >= batchWeight || i == len(parts)-1 {
				p.jobs = append(p.jobs, job{pass: pass, parts: parts[first : i+1]})
				first = i + 1
				weight = 0
			}
		}
	}
	for len(p.batches) < len(p.jobs) {
		p.batches = append(p.batches, new(tile.Batch))
	}
	p.frame.Batches = p.batches[:len(p.jobs)]
}

// Jobs returns how many jobs there are: the bands of the shadow maps, and then the batches.
func (p *Plan) Jobs() int { return p.bands() + len(p.jobs) }

func (p *Plan) bands() int {
	if p.frame.Shadows == nil {
		return 0
	}
	return shadow.Bands
}
