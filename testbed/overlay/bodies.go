package overlay

import (
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
)

// movers visits the bodies in view that can move, each with its centre.
func (p *Painter) movers(yield func(physics.Body, geom.Pos) bool) {
	for id := range p.World.Bodies() {
		if body := p.World.Body(id); body.Type() != physics.Static && body.Enabled() {
			if at := p.Center(id); p.sees(p.Camera.ToScreen(at)) && !yield(body, at) {
				return
			}
		}
	}
}

func (p *Painter) boxes() {
	for id := range p.World.Shapes() {
		p.Frame(p.World.Shape(id).Bounds(), ui.Fade(ui.Violet, 170))
	}
}

func (p *Painter) centres() {
	length := min(max(float32(p.Camera.Zoom/p.Scale)*0.35, 3), 16)
	for body, at := range p.movers {
		if body.Type() == physics.Dynamic {
			x, on := body.Pose().Rotation.Apply(geom.Vec{X: 1}), p.Camera.ToScreen(at)
			p.Line(on, p.towards(at, x, length), p.points(1.25), ui.Changed)
			p.Line(on, p.towards(at, x.Left(), length), p.points(1.25), ui.Teal)
			p.Dot(at, min(length/4, 2.5), ui.Ink)
		}
	}
}

func (p *Painter) velocities() {
	const ahead = 0.25 // s
	for body, at := range p.movers {
		p.arrow(p.Camera.ToScreen(at), p.Camera.ToScreen(at.Add(body.Velocity().Scale(ahead))), ui.Changed)
	}
}

func (p *Painter) sleep() {
	half := p.points(min(max(float32(p.Camera.Zoom/p.Scale)*0.18, 1.5), 5))
	for body, at := range p.movers {
		switch on := p.Camera.ToScreen(at); {
		case !body.Awake():
			corner := func(x, y float32) render.Point { return render.Point{X: on.X + x*half, Y: on.Y + y*half} }
			z := [4]render.Point{corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, 1)}
			for i := range 3 {
				p.Line(z[i], z[i+1], p.points(1.1), ui.Ink)
			}
		case body.NoSleep():
			p.Ring(at, 5, ui.Changed)
		}
	}
}

var islandInks = []color.NRGBA{ui.Teal, ui.Changed, ui.Violet, ui.Alarm, {170, 226, 110, 255}, {255, 150, 220, 255}, ui.Ink}

func (p *Painter) islands() {
	island := Islands(p.World)
	for id := range p.World.Shapes() {
		if body := p.World.Shape(id).Body(); island[body.Index()] >= 0 {
			ink := islandInks[island[body.Index()]%len(islandInks)]
			p.Outline(id, ui.Fade(ink, 130), ink, 1.25)
		}
	}
}

// Islands returns, by a body's index, the lowest index among the dynamic bodies that it
// is tied to by touches and joints. It is −1 for other bodies.
func Islands(w *physics.World) []int {
	var lowest []int
	for id := range w.Bodies() {
		for len(lowest) <= id.Index() {
			lowest = append(lowest, -1)
		}
		if body := w.Body(id); body.Type() == physics.Dynamic && body.Enabled() {
			lowest[id.Index()] = id.Index()
		}
	}
	root := func(i int) int {
		for ; i >= 0 && lowest[i] != i; i = lowest[i] {
			if lowest[i] >= 0 {
				lowest[i] = lowest[lowest[i]]
			}
		}
		return i
	}
	tie := func(a, b physics.BodyID) {
		if i, j := root(a.Index()), root(b.Index()); i >= 0 && j >= 0 {
			lowest[max(i, j)] = min(i, j)
		}
	}
	for c := range Touches(w) {
		tie(c.BodyA, c.BodyB)
	}
	for id := range w.Joints() {
		if joint := w.Joint(id); joint.Kind() != physics.FilterJoint {
			tie(joint.Bodies())
		}
	}
	for i := range lowest {
		lowest[i] = root(i)
	}
	return lowest
}
