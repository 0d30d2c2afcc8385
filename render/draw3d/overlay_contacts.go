package draw3d

import (
	"image/color"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/internal/islands"
	"github.com/retrace/retrace/render/render3d"
)

// touchingContacts visits each touching contact of the world once.
func (p overlayPainter) touchingContacts(yield func(*physics3d.Contact) bool) {
	var contacts []physics3d.Contact
	for id := range p.world.Bodies() {
		contacts = p.world.Body(id).Contacts(contacts[:0])
		for i := range contacts {
			if contacts[i].BodyA == id && !yield(&contacts[i]) {
				return
			}
		}
	}
}

// contactPoints visits each point of the touching contacts, with its contact.
func (p overlayPainter) contactPoints(yield func(physics3d.ContactPoint, *physics3d.Contact) bool) {
	for contact := range p.touchingContacts {
		for _, point := range contact.Points[:contact.Count] {
			if !yield(point, contact) {
				return
			}
		}
	}
}

func (p overlayPainter) contacts() {
	const deep = -0.01 // m
	for point := range p.contactPoints {
		ink := markWhite
		if point.Separation < deep {
			ink = markYellow
		}
		p.dot(point.Position, 4, ink)
	}
}

func (p overlayPainter) normals() {
	for point, contact := range p.contactPoints {
		p.arrow(point.Position, contact.Normal.Scale(p.meters(point.Position, 0.4, 7, 40)), markTeal)
	}
}

func (p overlayPainter) impulses() {
	const longest = 75 // thousandths of the view's height
	var largest float32
	for point, contact := range p.contactPoints {
		largest = max(largest, totalImpulse(point, contact).Len())
	}
	if largest == 0 {
		return
	}
	for point, contact := range p.contactPoints {
		impulse := totalImpulse(point, contact)
		length := p.meters(point.Position, 0, longest, longest) * (impulse.Len() / largest)
		p.arrow(point.Position, impulse.Unit().Scale(length), markRed)
	}
}

// totalImpulse returns what a contact point applied, with an equal share of its contact's friction.
func totalImpulse(point physics3d.ContactPoint, contact *physics3d.Contact) geom3d.Vec {
	return contact.Normal.Scale(point.NormalImpulse).AddScaled(contact.FrictionImpulse, 1/float32(contact.Count))
}

var islandColors = []color.NRGBA{markTeal, markYellow, markViolet, markRed, markGreen, markPink, markWhite}

func (p overlayPainter) islands() {
	var sets islands.Sets
	for id, body := range p.movableBodies {
		if body.Type() == physics3d.Dynamic {
			sets.Add(id.Index())
		}
	}
	for contact := range p.touchingContacts {
		sets.Join(contact.BodyA.Index(), contact.BodyB.Index())
	}
	p.joinByJoints(&sets)
	p.joinByWheels(&sets)
	for id := range p.world.Shapes() {
		island := sets.Find(p.world.Shape(id).Body().Index())
		if island != islands.None {
			p.outline(id, render3d.Paint{Fill: withAlpha(islandColors[island%len(islandColors)], 170)})
		}
	}
}
