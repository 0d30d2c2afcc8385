package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
)

// Overlay is a set of things that a world's picture leaves out, such as
// OverlayContacts | OverlayNormals. The zero value is the empty set.
type Overlay uint32

// The overlays. [Overlay.Description] says what each one draws.
const (
	OverlayContacts Overlay = 1 << iota
	OverlayNormals
	OverlayImpulses
	OverlayJoints
	OverlayBounds
	OverlayCenters
	OverlayVelocities
	OverlayIslands
	OverlaySleep
	OverlayColliders
)

// overlayKind is all that is known of one overlay.
type overlayKind struct {
	overlay            Overlay
	title, description string
	draw               func(overlayPainter)
}

// overlayKinds is in the order of a menu. Those that come first are drawn on top, so
// that dots lie over lines, and lines over fills.
var overlayKinds = []overlayKind{
	{
		OverlayContacts, "Contacts",
		"A dot at each point where shapes touch. It is yellow where they overlap by over 1 cm.",
		overlayPainter.contacts,
	},
	{OverlayNormals, "Normals", "The direction of each contact, from shape A to shape B.", overlayPainter.normals},
	{
		OverlayImpulses, "Impulses",
		"What each contact point applied, friction included. The largest in view is the longest.",
		overlayPainter.impulses,
	},
	{
		OverlayJoints, "Joints and limits",
		"Each joint's bodies and anchors, its limits, and where it is between them.", overlayPainter.joints,
	},
	{OverlayBounds, "Bounding boxes", "The box around each shape.", overlayPainter.bounds},
	{OverlayCenters, "Centers of mass", "The center of each dynamic body, with its x and y axes.", overlayPainter.centers},
	{OverlayVelocities, "Velocities", "How far each body would go in a quarter of a second.", overlayPainter.velocities},
	{OverlaySleep, "Sleep", "A Z on each sleeping body, and a ring on each that may not sleep.", overlayPainter.sleep},
	{OverlayIslands, "Islands", "Bodies that touch or are joined share a color, and sleep together.", overlayPainter.islands},
	{
		OverlayColliders, "Colliders",
		"The outline of every shape, particle and volume, even where art hides it.",
		overlayPainter.colliders,
	},
}

// AllOverlays returns each overlay by itself, in an order that suits a menu. A later
// release may add more.
func AllOverlays() []Overlay {
	all := make([]Overlay, len(overlayKinds))
	for i, kind := range overlayKinds {
		all[i] = kind.overlay
	}
	return all
}

// Has reports whether the set holds every overlay of another.
func (o Overlay) Has(other Overlay) bool { return o&other == other }

// String returns the titles of the overlays in the set, such as "Contacts, Normals", or
// "None". They are worded for people, so store the number instead.
func (o Overlay) String() string {
	if o == 0 {
		return "None"
	}
	var titles []string
	for _, kind := range overlayKinds {
		if o.Has(kind.overlay) {
			titles = append(titles, kind.title)
			o &^= kind.overlay
		}
	}
	if o != 0 {
		titles = append(titles, fmt.Sprintf("Overlay(%#x)", uint32(o)))
	}
	return strings.Join(titles, ", ")
}

// Description says what one overlay draws, in a sentence or two. It is "" for a set that
// is not exactly one overlay.
func (o Overlay) Description() string {
	for _, kind := range overlayKinds {
		if kind.overlay == o {
			return kind.description
		}
	}
	return ""
}

// Overlays adds a set of overlays for what the camera sees of w. Add them after
// [List.World], or draw the list over a game's own art. Of the style, they use the blend
// and the scale.
func (l *List) Overlays(w *physics.World, c Camera, s Style, set Overlay) {
	p := overlayPainter{pen: newPen(l, c, s), world: w, blend: s.Blend}
	for _, kind := range slices.Backward(overlayKinds) {
		if set.Has(kind.overlay) {
			kind.draw(p)
		}
	}
}

// overlayPainter draws the overlays of one world.
type overlayPainter struct {
	pen
	world *physics.World
	blend Blend
}
