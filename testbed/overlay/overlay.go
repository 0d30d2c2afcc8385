// Package overlay is the testbed's menu of overlays: those of package render, and those
// that need a run. It only names them, and a viewport draws them.
package overlay

import (
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/render"
)

// Overlay is one switch of the menu. Its name stands in the settings file.
type Overlay struct {
	Name, Title, Hint string
	Render            render.Overlay // zero for those that need more than a world
}

// Colliders is the name of the overlay that shows the shapes under a scene's art.
const Colliders = "colliders"

// The names of the overlays that need a run.
const (
	Trails  = "trails"
	Labels  = "labels"
	Drawing = "drawing"
)

// All is the overlays, in the order of the menu.
var All = []Overlay{
	fromRender(Colliders, render.OverlayColliders),
	fromRender("contacts", render.OverlayContacts),
	fromRender("normals", render.OverlayNormals),
	fromRender("impulses", render.OverlayImpulses),
	fromRender("joints", render.OverlayJoints),
	fromRender("boxes", render.OverlayBounds),
	fromRender("centres", render.OverlayCenters),
	fromRender("velocities", render.OverlayVelocities),
	fromRender("islands", render.OverlayIslands),
	fromRender("sleep", render.OverlaySleep),
	{Name: Trails, Title: "Trails", Hint: "Where each body has been in the last 45 steps."},
	{Name: Labels, Title: "Labels", Hint: "The names that the game gave to its objects."},
	{Name: Drawing, Title: "The game's drawing", Hint: "The debug drawing that the game recorded."},
}

func fromRender(name string, o render.Overlay) Overlay {
	return Overlay{Name: name, Title: o.String(), Hint: o.Description(), Render: o}
}

// Shown returns those of package render's overlays whose names are on.
func Shown(on func(name string) bool) render.Overlay {
	var set render.Overlay
	for _, o := range All {
		if on(o.Name) {
			set |= o.Render
		}
	}
	return set
}

// Named is the inverse of [Shown].
func Named(set render.Overlay) (on func(name string) bool) {
	return func(name string) bool {
		return slices.ContainsFunc(All, func(o Overlay) bool { return o.Name == name && o.Render&set != 0 })
	}
}

// TrailSteps is how far back a trail reaches.
const TrailSteps = 45

// Trail is where the bodies were in recent steps.
type Trail interface {
	// Has reports whether a step is remembered.
	Has(step uint64) bool
	// Note remembers a world's step, in place of one that is a trail's length away.
	Note(w physics.AnyWorld)
	// Forget drops every step.
	Forget()
}
