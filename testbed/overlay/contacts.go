package overlay

import (
	"iter"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/testbed/ui"
)

// Touches visits each touching contact of a world once.
func Touches(w *physics.World) iter.Seq[*physics.Contact] {
	return func(yield func(*physics.Contact) bool) {
		var found []physics.Contact
		for id := range w.Bodies() {
			found = w.Body(id).Contacts(found[:0])
			for i := range found {
				if found[i].BodyA == id && !yield(&found[i]) {
					return
				}
			}
		}
	}
}

// touchPoints visits the contact points in view, each with its normal.
func (p *Painter) touchPoints(yield func(physics.ContactPoint, geom.Vec) bool) {
	for c := range Touches(p.World) {
		for _, point := range c.Points[:c.Count] {
			if p.sees(p.Camera.ToScreen(point.Position)) && !yield(point, c.Normal) {
				return
			}
		}
	}
}

func (p *Painter) contacts() {
	const deep = -0.01 // m
	radius := min(max(float32(p.Camera.Zoom/p.Scale)/8, 1), 3)
	for point := range p.touchPoints {
		ink := ui.Ink
		if point.Separation < deep {
			ink = ui.Changed
		}
		p.Dot(point.Position, radius, ink)
	}
}

func (p *Painter) normals() {
	length := min(max(float32(p.Camera.Zoom/p.Scale)*0.4, 4), 24)
	for point, normal := range p.touchPoints {
		p.arrow(p.Camera.ToScreen(point.Position), p.towards(point.Position, normal, length), ui.Teal)
	}
}

func (p *Painter) impulses() {
	const longest = 44 // points
	impulse := func(point physics.ContactPoint, normal geom.Vec) geom.Vec {
		return normal.Scale(point.NormalImpulse).AddScaled(normal.Right(), point.TangentImpulse)
	}
	var largest float32
	for point, normal := range p.touchPoints {
		largest = max(largest, impulse(point, normal).Len())
	}
	if largest == 0 {
		return
	}
	for point, normal := range p.touchPoints {
		j := impulse(point, normal)
		p.arrow(p.Camera.ToScreen(point.Position), p.towards(point.Position, j.Unit(), longest*j.Len()/largest), ui.Alarm)
	}
}
