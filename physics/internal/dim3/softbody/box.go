package softbody

import (
	"math"
	"sync/atomic"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// far is a distance beyond any that the ranges allow. Its square still fits a float32.
const far = 1e15

func squared(x float32) float32 { return float32(x * x) }

// box is a box along the axes, from a soft body's origin.
type box struct{ low, high Vec }

var emptyBox = box{Vec{X: far, Y: far, Z: far}, Vec{X: -far, Y: -far, Z: -far}}

func (b *box) include(p Vec) {
	b.low = Vec(point.Vec(b.low).Min(point.Vec(p)))
	b.high = Vec(point.Vec(b.high).Max(point.Vec(p)))
}

func (b *box) includeBox(c *box) {
	b.low = Vec(point.Vec(b.low).Min(point.Vec(c.low)))
	b.high = Vec(point.Vec(b.high).Max(point.Vec(c.high)))
}

func (b *box) grown(margin float32) box {
	by := Vec{X: margin, Y: margin, Z: margin}
	return box{b.low.Sub(by), b.high.Add(by)}
}

func (b *box) moved(by Vec) box { return box{b.low.Add(by), b.high.Add(by)} }

func (b *box) middle() Vec { return b.low.Add(b.high).Scale(0.5) }

func (b *box) overlaps(c *box) bool {
	return b.low.X <= c.high.X && c.low.X <= b.high.X &&
		b.low.Z <= c.high.Z && c.low.Z <= b.high.Z &&
		b.low.Y <= c.high.Y && c.low.Y <= b.high.Y
}

// fit is the time that a refit looks ahead, and what its workers find.
type fit struct {
	time float32
	// fastest is the bits of the greatest squared speed. Those of floats that are not negative are in the order of the numbers.
	fastest atomic.Uint32
}

// noteSquaredSpeed raises fastest to a squared speed. Several workers may call it at once.
func (f *fit) noteSquaredSpeed(squaredSpeed float32) {
	bits := math.Float32bits(squaredSpeed)
	for old := f.fastest.Load(); old < bits; old = f.fastest.Load() {
		f.fastest.CompareAndSwap(old, bits)
	}
}

// refit sets each particle's course to its present motion, and fits the boxes of the tree around those courses for
// some time to come.
func (b *body) refit(time float32) {
	// A soft body that is fast is also likely to change its course, and a search is dear.
	const marginShare = 0.25
	b.fit = fit{time: time}
	b.shareBatches((*body).setCourses)
	fastest := geom.Sqrt(math.Float32frombits(b.fit.fastest.Load()))
	b.margin = tuning.SoftMargin + float32(float32(marginShare*time)*fastest)
	b.Env.SquaredMargin = squared(b.margin)

	nodes := b.mesh.Nodes
	b.share((*body).fitPatches, len(nodes), patchGrain)
	for i := len(nodes) - 1; i >= 0; i-- {
		if second := nodes[i].Second; second != 0 {
			b.boxes[i] = b.boxes[i+1]
			b.boxes[i].includeBox(&b.boxes[second])
		}
	}
}

// setCourses sets the courses of the particles in some batches.
func (b *body) setCourses(lo, hi int) {
	var fastest float32
	first, end := b.particlesIn(lo, hi)
	for i := first; i < end; i++ {
		batch, lane := b.laneOf(i)
		velocity := batch.Velocity.At(lane)
		// A contact may have thrown it out of range, and the next substep has not yet brought it back.
		b.Env.Points[i].Position = point.Vec(state.Saturate(b.position(i), softlanes.MaxOffset))
		batch.Course.Set(lane, b.Env.Points[i].Position)
		batch.CourseVelocity.Set(lane, velocity)
		fastest = scalar.Max(fastest, Vec(velocity).Dot(Vec(velocity)))
	}
	b.fit.noteSquaredSpeed(fastest)
}

// fitPatches fits the boxes of the patches among some nodes.
func (b *body) fitPatches(lo, hi int) {
	for i := lo; i < hi; i++ {
		node := &b.mesh.Nodes[i]
		if node.Second != 0 {
			continue
		}
		low, high := point.Vec(emptyBox.low), point.Vec(emptyBox.high)
		for _, corner := range b.mesh.CornersOf(node) {
			now := b.Env.Points[corner].Position
			later := point.Vec(Vec(now).AddScaled(b.velocity(int32(corner)), b.fit.time))
			low = low.Min(now.Min(later))
			high = high.Max(now.Max(later))
		}
		around := box{Vec(low), Vec(high)}
		b.boxes[i] = around.grown(b.row.Radius + b.margin)
	}
}

// eachPatch visits the patches below a node whose boxes overlap a box, until visit returns false. It then does too.
func (b *body) eachPatch(node int32, within *box, visit func(patch *softmesh.Node, around *box) bool) bool {
	if !b.boxes[node].overlaps(within) {
		return true
	}
	n := &b.mesh.Nodes[node]
	if n.Second == 0 {
		return visit(n, &b.boxes[node])
	}
	return b.eachPatch(node+1, within, visit) && b.eachPatch(n.Second, within, visit)
}

// sidesBeyond returns a bit for each of the box's sides that a point is beyond.
func (b *box) sidesBeyond(p Vec) uint8 {
	return bit(p.X < b.low.X) | bit(p.Y < b.low.Y)<<1 | bit(p.Z < b.low.Z)<<2 |
		bit(p.X > b.high.X)<<3 | bit(p.Y > b.high.Y)<<4 | bit(p.Z > b.high.Z)<<5
}

func bit(isSet bool) uint8 {
	if isSet {
		return 1
	}
	return 0
}
