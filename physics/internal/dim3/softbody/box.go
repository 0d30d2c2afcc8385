package softbody

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// far is a distance beyond any that the ranges allow. Its square still fits a float32.
const far = 1e15

// greater is max without its care for NaNs and signed zeros, which costs time.
func greater(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}

// lesser is min in the same way.
func lesser(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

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

// refit sets each particle's course to its present motion, and fits the boxes of the tree around those courses for
// some time to come.
func (b *body) refit(time float32) {
	// A soft body that is fast is also likely to change its course, and a search is dear.
	const marginShare = 0.25
	var fastest float32
	for i := range int32(len(b.Env.Points)) {
		batch, lane := b.laneOf(i)
		velocity := batch.Velocity.At(lane)
		// A contact may have thrown it out of range, and the next substep has not yet brought it back.
		b.Env.Points[i].Position = point.Vec(state.Saturate(b.position(i), softlanes.MaxOffset))
		batch.Course.Set(lane, b.Env.Points[i].Position)
		batch.CourseVelocity.Set(lane, velocity)
		fastest = greater(fastest, Vec(velocity).Dot(Vec(velocity)))
	}
	b.margin = tuning.SoftMargin + float32(float32(marginShare*time)*geom.Sqrt(fastest))
	b.Env.SquaredMargin = squared(b.margin)

	nodes := b.mesh.Nodes
	for i := len(nodes) - 1; i >= 0; i-- {
		if second := nodes[i].Second; second != 0 {
			b.boxes[i] = b.boxes[i+1]
			b.boxes[i].includeBox(&b.boxes[second])
			continue
		}
		around := emptyBox
		for _, corner := range b.mesh.CornersOf(&nodes[i]) {
			position := b.position(int32(corner))
			around.include(position)
			around.include(position.AddScaled(b.velocity(int32(corner)), time))
		}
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
