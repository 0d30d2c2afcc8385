package render

import (
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/render/internal/islands"
)

var islandColors = []color.NRGBA{markTeal, markYellow, markViolet, markRed, markGreen, markPink, markWhite}

func (p overlayPainter) islands() {
	sets := &p.list.islands
	sets.Reset()
	for id := range p.world.Bodies() {
		if body := p.world.Body(id); body.Type() == physics.Dynamic && body.Enabled() {
			sets.Add(id.Index())
		}
	}
	for contact := range p.touchingContacts {
		sets.Join(contact.BodyA.Index(), contact.BodyB.Index())
	}
	for id := range p.world.Joints() {
		joint := p.world.Joint(id)
		if joint.Kind() != physics.FilterJoint {
			a, b := joint.Bodies()
			sets.Join(a.Index(), b.Index())
		}
	}
	for id := range p.world.Shapes() {
		island := sets.Find(p.world.Shape(id).Body().Index())
		if island != islands.None {
			ink := islandColors[island%len(islandColors)]
			p.outline(id, Paint{Fill: withAlpha(ink, 130), Edge: ink, Width: p.pixels(thinLine)})
		}
	}
}
