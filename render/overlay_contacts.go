package render

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// touchingContacts visits each touching contact of the world once.
func (p overlayPainter) touchingContacts(yield func(*physics.Contact) bool) {
	for id := range p.world.Bodies() {
		p.list.contacts = p.world.Body(id).Contacts(p.list.contacts[:0])
		for i := range p.list.contacts {
			contact := &p.list.contacts[i]
			if contact.BodyA == id && !yield(contact) {
				return
			}
		}
	}
}

// contactPoints visits the contact points in view, each with its normal.
func (p overlayPainter) contactPoints(yield func(physics.ContactPoint, geom.Vec) bool) {
	for contact := range p.touchingContacts {
		for _, point := range contact.Points[:contact.Count] {
			if p.sees(point.Position) && !yield(point, contact.Normal) {
				return
			}
		}
	}
}

func (p overlayPainter) contacts() {
	const deep = -0.01 // m
	radius := p.clampedPoints(0.125, 1, 3)
	for point := range p.contactPoints {
		ink := markWhite
		if point.Separation < deep {
			ink = markYellow
		}
		p.dot(point.Position, radius, ink)
	}
}

func (p overlayPainter) normals() {
	length := p.clampedPoints(0.4, 4, 24)
	for point, normal := range p.contactPoints {
		p.arrow(p.camera.ToScreen(point.Position), p.towards(point.Position, normal, length), markTeal)
	}
}

func (p overlayPainter) impulses() {
	const longest = 44 // points
	var largest float32
	for point, normal := range p.contactPoints {
		largest = max(largest, totalImpulse(point, normal).Len())
	}
	if largest == 0 {
		return
	}
	for point, normal := range p.contactPoints {
		impulse := totalImpulse(point, normal)
		tip := p.towards(point.Position, impulse.Unit(), longest*impulse.Len()/largest)
		p.arrow(p.camera.ToScreen(point.Position), tip, markRed)
	}
}

// totalImpulse returns what a contact point applied, friction included.
func totalImpulse(point physics.ContactPoint, normal geom.Vec) geom.Vec {
	return normal.Scale(point.NormalImpulse).AddScaled(normal.Right(), point.TangentImpulse)
}
