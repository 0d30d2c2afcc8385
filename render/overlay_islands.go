package render

import (
	"image/color"

	"github.com/retrace/retrace/physics"
)

var islandColors = []color.NRGBA{markTeal, markYellow, markViolet, markRed, markGreen, markPink, markWhite}

func (p overlayPainter) islands() {
	sets := &p.list.islands
	sets.reset(p.world)
	for contact := range p.touchingContacts {
		sets.join(contact.BodyA, contact.BodyB)
	}
	for id := range p.world.Joints() {
		joint := p.world.Joint(id)
		if joint.Kind() != physics.FilterJoint {
			sets.join(joint.Bodies())
		}
	}
	for id := range p.world.Shapes() {
		island := sets.find(p.world.Shape(id).Body())
		if island != noIsland {
			ink := islandColors[island%len(islandColors)]
			p.outline(id, Paint{Fill: withAlpha(ink, 130), Edge: ink, Width: p.pixels(thinLine)})
		}
	}
}

// noIsland is the island of a body that is disabled or not dynamic.
const noIsland = -1

// islandSets is a union-find over the indices of bodies. An island goes by its lowest
// index, so it keeps its color from frame to frame.
type islandSets struct{ parents []int }

// reset puts each dynamic body in an island of its own.
func (s *islandSets) reset(w *physics.World) {
	s.parents = s.parents[:0]
	for id := range w.Bodies() {
		for len(s.parents) <= id.Index() {
			s.parents = append(s.parents, noIsland)
		}
		body := w.Body(id)
		if body.Type() == physics.Dynamic && body.Enabled() {
			s.parents[id.Index()] = id.Index()
		}
	}
}

func (s *islandSets) find(id physics.BodyID) int {
	i := id.Index()
	if i < 0 || s.parents[i] == noIsland { // A mouse joint has no first body.
		return noIsland
	}
	for s.parents[i] != i {
		s.parents[i] = s.parents[s.parents[i]]
		i = s.parents[i]
	}
	return i
}

func (s *islandSets) join(a, b physics.BodyID) {
	rootA, rootB := s.find(a), s.find(b)
	if rootA != noIsland && rootB != noIsland {
		s.parents[max(rootA, rootB)] = min(rootA, rootB)
	}
}
