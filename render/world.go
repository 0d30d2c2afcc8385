package render

import (
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Style says how a world is drawn. The zero value draws its latest step in the
// package's colours.
type Style struct {
	Blend Blend
	// Scale multiplies the width of lines, for dense displays. 0 means 1.
	Scale float32
	// Ghost draws only outlines, all in one colour, to lie over another world.
	Ghost bool
	// Tint, if set, may choose the colour of a shape from its user data. A colour
	// with no alpha hides the shape, for a game that draws its own art there.
	Tint func(userData uint64) (c color.NRGBA, ok bool)
}

// World adds the shapes and joints of w that the camera sees. Sleeping bodies
// are dimmed, and disabled ones left out.
func (l *List) World(w *physics.World, c Camera, s Style) {
	if s.Scale <= 0 {
		s.Scale = 1
	}
	p := painter{l, w, c, s, c.Visible()}
	for id := range w.Shapes() {
		p.shape(id)
	}
	for id := range w.Joints() {
		p.joint(id)
	}
}

type painter struct {
	list   *List
	world  *physics.World
	camera Camera
	style  Style
	seen   geom.Bounds
}

func (p *painter) shape(id physics.ShapeID) {
	shape := p.world.Shape(id)
	if !p.world.Body(shape.Body()).Enabled() {
		return
	}
	pose, core := p.style.Blend.Pose(p.world, shape.Body()), shape.Geometry()

	var buffer [geom.MaxVertices]Point
	points := buffer[:core.Count]
	first := pose.ToWorld(core.Points[0])
	box := geom.Bounds{Min: first, Max: first}
	for i := range points {
		at := pose.ToWorld(core.Points[i])
		box = box.Union(geom.Bounds{Min: at, Max: at})
		points[i] = p.camera.ToScreen(at)
	}
	if !box.Grow(float64(core.Radius)).Overlaps(p.seen) {
		return
	}

	paint := p.paint(id)
	if paint == (Paint{}) {
		return
	}
	radius := core.Radius * float32(p.camera.Zoom)
	link := shape.Chain() != physics.ChainID{}
	switch {
	case shape.OneWay():
		p.oneWay(points, radius, paint)
	case link:
		p.link(points[0], points[1], paint)
	case core.Count == 2 && radius < 1:
		p.list.Line(points[0], points[1], 1.5*p.style.Scale, paint.Edge)
	default:
		p.list.Shape(points, radius, paint)
	}
	if shape.ConveyorSpeed() != 0 && !p.style.Ghost {
		p.conveyor(points, radius, shape.ConveyorSpeed(), link)
	}
	if core.Count == 1 && radius > 4*p.style.Scale && !shape.Sensor() {
		// A spoke shows that a disc turns.
		rim := points[0].add(p.camera.direction(pose.Rotation.Apply(geom.Vec{X: 1})).Scale(radius - 1))
		p.list.Line(points[0], rim, p.style.Scale, paint.Edge)
	}
}

func (p *painter) paint(id physics.ShapeID) Paint {
	width := 1.25 * p.style.Scale
	shape := p.world.Shape(id)
	body := p.world.Body(shape.Body())
	if p.style.Ghost {
		if body.Type() == physics.Static { // seldom where runs differ, and large
			return Paint{Edge: withAlpha(Ghost, 90), Width: width}
		}
		return Paint{Edge: Ghost, Width: width}
	}
	ink, strength := Dynamic, float32(0.42)
	switch {
	case shape.Sensor():
		ink = Sensor
	case shape.OneWay() && body.Type() == physics.Static:
		ink = OneWay
	case body.Type() == physics.Static:
		ink, strength = Mix(Background, Static, 0.75), 0.3
	case body.Type() == physics.Kinematic:
		ink = Kinematic
	}
	if p.style.Tint != nil {
		if tint, ok := p.style.Tint(shape.UserData()); ok && tint.A == 0 {
			return Paint{}
		} else if ok {
			ink = tint
		}
	}
	if shape.Sensor() {
		return Paint{Fill: withAlpha(ink, 110), Edge: ink, Width: width}
	}
	if body.Type() == physics.Dynamic && !body.Awake() {
		ink = Mix(Background, Mix(ink, Static, 0.3), 0.62)
	}
	return Paint{Fill: Mix(Background, ink, strength), Edge: ink, Width: width}
}
