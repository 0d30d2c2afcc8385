// Package quality measures how well a 3D world keeps its shapes apart and its joints together.
//
// It reads only poses and geometry, and has its own test of overlap. So it does not depend on what an engine
// believes of its contacts, and it can measure the poses of another engine once they are put in a world.
package quality

import (
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// touchingGap is the distance, in m, within which two shapes count as touching. If only overlapping pairs
// counted, the mean would depend on which way the shapes that just abut are rounded.
const touchingGap = 0.01

// Figures is the errors that a [Meter] has seen, in millimeters.
type Figures struct {
	// An overlap is the shortest move that would part two touching shapes. With a mesh, it is that of the deepest triangle.
	MeanOverlap    float64 `json:"meanOverlapMm"`
	DeepestOverlap float64 `json:"deepestOverlapMm"`
	// A joint's gap is the distance between its two anchors.
	MeanJointGap  float64 `json:"meanJointGapMm"`
	WorstJointGap float64 `json:"worstJointGapMm"`
}

// Meter gathers the errors of a world over samples. The zero value is ready to use.
//
// It measures spheres, capsules, boxes, hulls and meshes, and spherical, revolute and weld joints.
type Meter struct {
	overlaps, jointGaps tally

	geometry geometryCache
	// These are kept between samples, so that a sample leaves little garbage for a timed step to collect.
	shapes   []placedShape // by slot
	near     []physics3d.ShapeID
	joints   []physics3d.JointID
	oracle   oracle
	triangle convex
}

// tally sums up lengths.
type tally struct {
	count        int
	sum, largest float64
}

func (t *tally) add(length float64) {
	t.count++
	t.sum += length
	t.largest = max(t.largest, length)
}

// millimeters returns the mean and the largest, which are 0 if there was nothing to measure.
func (t *tally) millimeters() (mean, largest float64) {
	return 1000 * t.sum / float64(max(t.count, 1)), 1000 * t.largest
}

// Figures returns the errors of all the samples so far.
func (m *Meter) Figures() (f Figures) {
	f.MeanOverlap, f.DeepestOverlap = m.overlaps.millimeters()
	f.MeanJointGap, f.WorstJointGap = m.jointGaps.millimeters()
	return f
}

// Sample measures a world as it stands, and leaves it unchanged.
func (m *Meter) Sample(w *physics3d.World) {
	m.sampleOverlaps(w)
	for id := range w.Joints() {
		switch joint := w.Joint(id); joint.Kind() {
		case physics3d.SphericalJoint, physics3d.RevoluteJoint, physics3d.WeldJoint:
			a, b := joint.WorldAnchors()
			m.jointGaps.add(float64(b.Sub(a).Len()))
		default: // The anchors of the other kinds are free to part.
		}
	}
}

// placedShape is a shape as a sample finds it.
type placedShape struct {
	body    physics3d.BodyID
	dynamic bool
	filter  physics3d.Filter
	sensor  bool
	convex  convex      // in the world; without vertices if the shape is not convex
	surface *surface    // nil unless it is a mesh
	frame   geom3d.Pose // of the mesh
}

func (m *Meter) sampleOverlaps(w *physics3d.World) {
	for id := range w.Shapes() {
		for len(m.shapes) <= id.Index() {
			m.shapes = append(m.shapes, placedShape{})
		}
		m.place(w, id)
	}
	for id := range w.Shapes() {
		shape := &m.shapes[id.Index()]
		if !shape.dynamic {
			continue
		}
		m.joints = w.Body(shape.body).Joints(m.joints[:0])
		m.near = w.OverlapBounds(w.Shape(id).Bounds().Grow(touchingGap), physics3d.Filter{}, m.near[:0])
		for _, otherID := range m.near {
			other := &m.shapes[otherID.Index()]
			alreadyMet := other.dynamic && otherID.Index() < id.Index()
			if alreadyMet || !shape.collidesWith(other) || m.jointExcuses(w, other.body) {
				continue
			}
			if gap := m.separation(&shape.convex, other); gap < touchingGap {
				m.overlaps.add(max(-gap, 0))
			}
		}
	}
}

func (m *Meter) place(w *physics3d.World, id physics3d.ShapeID) {
	shape := w.Shape(id)
	body := w.Body(shape.Body())
	placed := &m.shapes[id.Index()]
	placed.body = shape.Body()
	placed.dynamic = body.Type() == physics3d.Dynamic
	placed.filter = shape.Filter()
	placed.sensor = shape.Sensor()
	placed.surface = nil
	geometry := shape.Geometry()
	m.geometry.placeConvex(&placed.convex, geometry, body.Pose())
	if mesh, ok := geometry.(geom3d.Mesh); ok {
		placed.surface = m.geometry.surfaceOf(mesh)
		placed.frame = geom3d.Pose{Position: body.Pose().ToWorld(mesh.Offset()), Rotation: body.Rotation().Mul(mesh.Rotation())}
	}
}

// collidesWith reports whether the engine is to keep two shapes apart, joints aside.
func (s *placedShape) collidesWith(other *placedShape) bool {
	a, b := s.filter, other.filter
	switch {
	case s.body == other.body || s.sensor || other.sensor:
		return false
	case a.Group == b.Group && a.Group != 0:
		return a.Group > 0
	}
	return a.Category&b.Mask != 0 && b.Category&a.Mask != 0
}

// jointExcuses reports whether one of m.joints lets its body pass through another.
func (m *Meter) jointExcuses(w *physics3d.World, other physics3d.BodyID) bool {
	return slices.ContainsFunc(m.joints, func(id physics3d.JointID) bool {
		a, b := w.Joint(id).Bodies()
		return (a == other || b == other) && !w.Joint(id).CollideConnected()
	})
}

// separation returns the distance between two shapes, which is below 0 for an overlap. It is exact
// only below touchingGap.
func (m *Meter) separation(shape *convex, other *placedShape) float64 {
	if other.surface == nil {
		return m.oracle.separation(shape, &other.convex)
	}
	least := float64(touchingGap)
	frame := frameOf(other.frame)
	for corners := range other.surface.near(shape.boundsIn(other.frame).Grow(touchingGap)) {
		m.triangle.setTriangle(frame.point(corners[0]), frame.point(corners[1]), frame.point(corners[2]))
		least = min(least, m.oracle.separation(shape, &m.triangle))
	}
	return least
}
