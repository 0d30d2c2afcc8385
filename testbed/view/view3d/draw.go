package view3d

import (
	"hash/maphash"

	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/kit3d"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

// Draw implements [view.Viewport]. The world is a bitmap, and only text is drawn over it.
func (v *Viewport) Draw(x *ui.Context, picture view.Picture) {
	if picture.Pane.Empty() {
		return
	}
	canvas := &v.canvases[0]
	if picture.Pane != v.projection.View {
		canvas = &v.canvases[1]
	}
	projection := v.projection
	projection.View = picture.Pane
	var figures []recording.Figure
	if picture.Shows(overlay.Drawing) {
		figures, _ = picture.Run.Figures(picture.World.StepCount()) // The list of calls reports a step that cannot be read.
	}

	now := contentsOf(&picture, projection, x.Scale)
	now.figures = fingerprint(figures)
	now.marks = fingerprint(v.Marks)
	if picture.Trails && picture.Shows(overlay.Trails) {
		now.trailSteps = v.trail.Known(picture.World.StepCount())
	}
	if canvas.update(now, x.In.Elapsed) {
		v.fill(painter{list: &canvas.list, camera: projection}.of(picture.Subject), &picture, figures)
	}
	layer := x.Layer(picture.Pane)
	layer.Bitmap = canvas
	writer{Canvas: layer, camera: projection}.write(&picture, figures)
	if picture.Status && v.Moved && (sight{worldOf(picture.Subject), projection}).isEmpty() {
		layer.Centered(picture.Pane, ui.Dim, nothingInView)
	}
}

const nothingInView = "Nothing is in view. F fits the world."

// contents is all that a pane's bitmap depends on. While it stays the same, nothing is painted again.
type contents struct {
	camera       render3d.Camera
	scale        float64
	world, ghost moment
	boldGhost    bool
	overlays     render.Overlay
	selected     recording.Object

	trailSteps     int
	figures, marks uint64
	highlights     uint64
}

// longestFlash is more steps than a scene shows an explosion for.
const longestFlash = 60

// moment stands for how a world looks.
type moment struct {
	hash  uint64
	alpha float32
}

var fingerprintSeed = maphash.MakeSeed()

// fingerprint returns a number that is unlikely to be that of another list.
func fingerprint[T comparable](list []T) (sum uint64) {
	for _, item := range list {
		sum += maphash.Comparable(fingerprintSeed, item)
	}
	return sum
}

func contentsOf(picture *view.Picture, camera render3d.Camera, scale float64) contents {
	c := contents{
		camera: camera, scale: scale, world: momentOf(picture.Subject), ghost: momentOf(picture.Ghost),
		boldGhost: picture.BoldGhost, overlays: overlay.Shown(picture.Shows), selected: picture.Selected,
	}
	c.highlights = fingerprint(picture.Highlights.Others)
	for index := range picture.Highlights.Bodies {
		c.highlights += maphash.Comparable(fingerprintSeed, index)
	}
	return c
}

func momentOf(s view.Subject) moment {
	w := worldOf(s)
	if w == nil {
		return moment{}
	}
	// The world's own part is left out, as its count of steps goes on while all else rests.
	parts := w.HashParts()
	m := moment{hash: parts.Bodies + 3*parts.Contacts + 5*parts.Joints + 7*parts.Game, alpha: 1}
	m.hash += 17*parts.Volumes + 23*parts.Particles
	if hasFlow(w) {
		m.hash += 19 * parts.World
	}
	form := kit3d.FormOf(s.Art)
	_, blastAge, blasted := kit3d.LastBlast(w)
	if form != nil && (form.Foreground != nil || form.Dress != nil || blasted && blastAge < longestFlash) {
		m.hash += parts.World
	}
	if s.Blend3D.From != nil && w.Counters().AwakeBodies+w.Counters().AwakeSoftBodies > 0 {
		m.alpha = s.Blend3D.Alpha
	}
	if s.Blend3D.From != nil && m.alpha == 1 { // A smoother's bodies glide on while the world stands still.
		for id := range w.Bodies() {
			m.hash += maphash.Comparable(fingerprintSeed, s.Blend3D.Pose(w, id))
		}
	}
	return m
}

// painter adds one world to a display list.
type painter struct {
	list   *render3d.List
	camera render3d.Camera
	world  *physics3d.World
	blend  draw3d.Blend
	form   *kit3d.Form // nil for a world from a file
}

// of returns a painter for another world, on the same list.
func (p painter) of(s view.Subject) painter {
	p.world = worldOf(s)
	p.blend = s.Blend3D
	p.form = kit3d.FormOf(s.Art)
	return p
}

func (p painter) style() draw3d.Style {
	return draw3d.Style{Blend: p.blend, Tint: p.form.ColorOf, Palette: kit3d.ColorOfCell}
}

// fill adds all of a picture but its text.
func (v *Viewport) fill(p painter, picture *view.Picture, figures []recording.Figure) {
	p.solids()
	p.form.Decorate(p.list, p.world)
	if p.form != nil && p.form.Dress != nil {
		p.form.Dress(p.list, p.world, p.blend)
	}
	p.marks(v.Marks)
	highlighted := p
	if picture.Ghost.World != nil {
		highlighted = p.of(picture.Ghost)
		highlighted.ghost(picture.BoldGhost)
	}
	draw3d.Overlays(p.list, p.world, p.camera, p.style(), overlay.Shown(picture.Shows))
	if picture.Trails && picture.Shows(overlay.Trails) {
		p.trails(&v.trail)
	}
	draw3d.Figures(p.list, p.camera, figures...)
	highlighted.highlights(picture.Highlights)
	p.selection(picture.Selected)
}

// solids draws the world, and makes what is in the way see-through. Land is too large for that, so the scene's hero
// shows on it as a silhouette.
func (p painter) solids() {
	style := p.style()
	var isBehindLand bool
	style.SeeThrough, isBehindLand = sight{p.world, p.camera}.inTheWay(p.form)
	if isBehindLand {
		for id := range p.world.Body(p.form.Hero(p.world)).Shapes() {
			p.outline(id, render3d.Paint{Fill: ui.Fade(ui.Ink, 60), Edge: ui.Fade(ui.Ink, 160), Through: 1})
		}
	}
	draw3d.World(p.list, p.world, style)
}

func (p painter) marks(marks []Mark) {
	for _, mark := range marks {
		paint := render3d.Paint{Fill: ui.Fade(mark.Color, mark.Color.A/6), Edge: mark.Color, Width: 2, Through: 0.6}
		for id := range p.world.Body(mark.Body).Shapes() {
			p.list.Shape(p.world.Shape(id).Geometry(), mark.Pose, paint, 0)
		}
		p.list.Line(mark.Pose.Position, mark.To, paint)
	}
}

// ghost draws the edges of what can move. Unless they are bold they are faint, so that highlights stand out.
func (p painter) ghost(bold bool) {
	if bold {
		draw3d.World(p.list, p.world, draw3d.Style{Blend: p.blend, Ghost: true})
		return
	}
	for id := range p.world.Shapes() {
		body := p.world.Body(p.world.Shape(id).Body())
		if body.Type() != physics3d.Static && body.Enabled() {
			p.outline(id, render3d.Paint{Edge: ui.Fade(render.Ghost, 80)})
		}
	}
	for id := range p.world.SoftBodies() {
		draw3d.OutlineSoftBody(p.list, p.world, p.style(), id, render3d.Paint{Edge: ui.Fade(render.Ghost, 80)})
	}
}

// highlights marks the objects that differ, however slightly. They show through what hides them, and
// the more faintly the more there are, or a pile would be a tangle of lines.
func (p painter) highlights(h view.Highlights) {
	const few = 8
	paint := render3d.Paint{Edge: ui.Differs, Width: 1.5, Through: 0.8}
	if len(h.Bodies) > few {
		paint.Through = max(0.8*few/float32(len(h.Bodies)), 0.06)
	} else {
		paint.Fill = ui.Fade(ui.Differs, 70)
	}
	for id := range p.world.Shapes() {
		if h.Bodies[p.world.Shape(id).Body().Index()] {
			p.outline(id, paint)
		}
	}
	for _, o := range h.Others {
		if body, _ := bodyOf(p.world, o); o.Kind != "shape" || !h.Bodies[body.Index()] {
			p.mark(locate(p.world, o), paint)
		}
	}
}

func (p painter) selection(o recording.Object) {
	paint := render3d.Paint{Fill: ui.Fade(ui.Ink, 60), Edge: ui.Ink, Width: 2, Through: 0.5}
	body, onBody := bodyOf(p.world, o)
	if onBody && p.world.Body(body).Type() == physics3d.Static { // The ground would show through all that stands on it.
		paint.Fill.A = 20
		paint.Through = 0
	}
	p.mark(locate(p.world, o), paint)
}

func (p painter) outline(id physics3d.ShapeID, paint render3d.Paint) {
	draw3d.Outline(p.list, p.world, p.style(), id, paint)
}

// mark draws over all of a place.
func (p painter) mark(where place, paint render3d.Paint) {
	for _, shape := range where.shapes {
		p.outline(shape, paint)
	}
	draw3d.OutlineSoftBody(p.list, p.world, p.style(), where.softBody, paint)
	if where.box != nil {
		draw3d.OutlineBox(p.list, *where.box, paint)
	}
	for _, wheel := range where.wheels {
		draw3d.OutlineWheel(p.list, p.world, p.style(), wheel.vehicle, wheel.number, paint)
	}
	for _, point := range where.points {
		p.list.Point(point, render3d.Paint{Edge: paint.Edge, Width: 5 * paint.Width, Through: 0.8})
	}
}
