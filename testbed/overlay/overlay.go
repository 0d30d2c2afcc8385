// Package overlay draws what a world's picture leaves out: contacts, limits, boxes,
// velocities and the like. It only reads the world.
package overlay

import (
	"image"
	"image/color"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
)

// Overlay is one switch of the menu. Its name stands in the settings file.
type Overlay struct {
	Name, Title, Hint string
	draw              func(*Painter) // nil for those that need more than a world
}

// The names of the overlays that need a run.
const (
	Trails  = "trails"
	Labels  = "labels"
	Drawing = "drawing"
)

// All is the overlays, in the order of the menu.
var All = []Overlay{
	{"contacts", "Contacts", "A dot at each point where shapes touch. It is yellow where they overlap by over 1 cm.", (*Painter).contacts},
	{"normals", "Normals", "The direction of each contact, from shape A to shape B.", (*Painter).normals},
	{"impulses", "Impulses", "What each contact point applied, friction included. The largest in view is the longest.", (*Painter).impulses},
	{"joints", "Joints and limits", "Each joint's bodies and anchors, its limits, and where it is between them.", (*Painter).joints},
	{"boxes", "Bounding boxes", "The box around each shape.", (*Painter).boxes},
	{"centres", "Centres of mass", "The centre of each dynamic body, with its x and y axes.", (*Painter).centres},
	{"velocities", "Velocities", "How far each body would go in a quarter of a second.", (*Painter).velocities},
	{"islands", "Islands", "Bodies that touch or are joined share a colour, and sleep together.", (*Painter).islands},
	{"sleep", "Sleep", "A Z on each sleeping body, and a ring on each that may not sleep.", (*Painter).sleep},
	{Trails, "Trails", "Where each body has been in the last 45 steps.", nil},
	{Labels, "Labels", "The names that the game gave to its objects.", nil},
	{Drawing, "The game's drawing", "The debug drawing that the game recorded.", nil},
}

// Painter draws on a picture of a world.
type Painter struct {
	*ui.Canvas
	World  *physics.World
	Camera render.Camera
	Blend  render.Blend

	captions []image.Rectangle // so that none covers another
}

// Draw adds the overlays that are on.
func (p *Painter) Draw(on func(name string) bool) {
	for _, o := range slices.Backward(All) { // so that fills lie under lines, and those under dots
		if o.draw != nil && on(o.Name) {
			o.draw(p)
		}
	}
}

func (p *Painter) points(n float32) float32 { return n * float32(p.Scale) }

// sees reports whether a point is in view or near it.
func (p *Painter) sees(at render.Point) bool {
	r, margin := p.Camera.View, p.points(40)
	return at.X > float32(r.Min.X)-margin && at.X < float32(r.Max.X)+margin && at.Y > float32(r.Min.Y)-margin && at.Y < float32(r.Max.Y)+margin
}

// towards returns the point some points from a place, in a direction of the world.
func (p *Painter) towards(from geom.Pos, way geom.Vec, points float32) render.Point {
	return p.Camera.ToScreen(from.Add(way.Scale(p.points(points) / float32(p.Camera.Zoom))))
}

// Dot draws a disc with a radius in points.
func (p *Painter) Dot(at geom.Pos, radius float32, ink color.NRGBA) {
	if on := p.Camera.ToScreen(at); p.sees(on) {
		p.Shape([]render.Point{on}, p.points(radius), render.Paint{Fill: ink})
	}
}

// Ring draws a circle with a radius in points.
func (p *Painter) Ring(at geom.Pos, radius float32, ink color.NRGBA) {
	if on := p.Camera.ToScreen(at); p.sees(on) {
		p.Shape([]render.Point{on}, p.points(radius), render.Paint{Fill: ui.Fade(ink, 0), Edge: ink, Width: p.points(1.75)})
	}
}

// Segment draws a thin line between two places.
func (p *Painter) Segment(a, b geom.Pos, ink color.NRGBA) {
	p.Line(p.Camera.ToScreen(a), p.Camera.ToScreen(b), p.points(1.25), ink)
}

// Frame draws the sides of a box.
func (p *Painter) Frame(box geom.Bounds, ink color.NRGBA) {
	if box.Overlaps(p.Camera.Visible()) {
		corners := [4]geom.Pos{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
		for i, corner := range corners {
			p.Segment(corner, corners[(i+1)%4], ink)
		}
	}
}

// Caption writes a text above a box, on a dark ground, if all of it is in view.
func (p *Painter) Caption(box geom.Bounds, text string, ink color.NRGBA) {
	a, b := p.Camera.ToScreen(box.Min), p.Camera.ToScreen(box.Max)
	on := render.Point{X: (a.X + b.X) / 2, Y: min(a.Y, b.Y)}
	if !p.sees(on) {
		return
	}
	width := min(p.Width(ui.Data, text)+p.Px(10), p.Px(240))
	r := image.Rect(0, 0, width, p.Px(18)).Add(image.Pt(int(on.X)-width/2, int(on.Y)-p.Px(23)))
	if r.In(p.Camera.View) && !slices.ContainsFunc(p.captions, r.Overlaps) {
		p.captions = append(p.captions, r)
		p.Box(r, ui.Fade(ui.Well, 215))
		p.Centred(r, ui.Data.In(ink), text)
	}
}

// Outline draws over a shape, with an edge of a width in points.
func (p *Painter) Outline(id physics.ShapeID, fill, edge color.NRGBA, width float32) {
	shape := p.World.Shape(id)
	if !shape.Valid() || !shape.Bounds().Grow(1).Overlaps(p.Camera.Visible()) {
		return
	}
	pose, core := p.Blend.Pose(p.World, shape.Body()), shape.Geometry()
	var corners [geom.MaxVertices]render.Point
	for i, local := range core.Points[:core.Count] {
		corners[i] = p.Camera.ToScreen(pose.ToWorld(local))
	}
	radius := core.Radius * float32(p.Camera.Zoom)
	if core.Count < 3 {
		radius = max(radius, p.points(2))
	}
	p.Shape(corners[:core.Count], radius, render.Paint{Fill: fill, Edge: edge, Width: p.points(width)})
}

// Center returns where a body's centre of mass is drawn.
func (p *Painter) Center(id physics.BodyID) geom.Pos {
	return p.Blend.Pose(p.World, id).ToWorld(p.World.Body(id).MassData().Center)
}

func (p *Painter) arrow(from, to render.Point, ink color.NRGBA) {
	along := geom.Vec(to).Sub(geom.Vec(from))
	if along.Len() < p.points(2) {
		return
	}
	head := along.Unit().Scale(min(p.points(6), along.Len()/2))
	neck, side := geom.Vec(to).Sub(head), head.Left().Scale(0.5)
	p.Line(from, render.Point(neck), p.points(1.25), ink)
	p.Shape([]render.Point{to, render.Point(neck.Add(side)), render.Point(neck.Sub(side))}, 0, render.Paint{Fill: ink})
}
