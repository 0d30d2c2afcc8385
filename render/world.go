package render

import (
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Style says how a world is drawn. The zero value draws its latest step in the
// package's colors.
type Style struct {
	Blend Blend
	// Scale multiplies the width of lines, for dense displays. 0 means 1.
	Scale float32
	// Ghost draws only outlines, all in one color, to lie over another world.
	Ghost bool
	// Tint, if set, may choose the color of a shape or particle from its user data. A
	// color with no alpha hides it, for a game that draws its own art there.
	Tint func(userData uint64) (c color.NRGBA, ok bool)
}

// World adds the particles, shapes, volumes and joints of w that the camera sees, in
// that order. Sleeping bodies are dimmed, and disabled ones left out.
func (l *List) World(w *physics.World, c Camera, s Style) {
	if s.Scale <= 0 {
		s.Scale = 1
	}
	p := painter{list: l, world: w, camera: c, style: s, seen: c.Visible()}
	p.particles()
	for id := range w.Shapes() {
		p.shape(id)
	}
	for id := range w.Volumes() {
		p.volume(w.Volume(id))
	}
	for id := range w.Joints() {
		p.joint(id)
	}
}

// painter draws one world into a list.
type painter struct {
	list   *List
	world  *physics.World
	camera Camera
	style  Style
	seen   geom.Bounds

	// Neighboring shapes mostly look alike, so the last look is kept.
	look    look
	paint   Paint
	blurred color.NRGBA // the paint's color from afar
}

// look is all that decides a shape's colors.
type look struct {
	userData              uint64
	bodyType              physics.BodyType
	known                 bool // false only in the zero value, which therefore matches no shape
	awake, sensor, oneWay bool
}

func (p *painter) shape(id physics.ShapeID) {
	shape := p.world.Shape(id)
	owner := shape.Body()
	body := p.world.Body(owner)
	if !body.Enabled() {
		return
	}
	pose := p.style.Blend.Pose(p.world, owner)
	core := shape.Geometry()
	var buffer [geom.MaxVertices]Point
	points := buffer[:core.Count]
	radius := core.Radius * float32(p.camera.Zoom)
	if !p.project(points, &core, pose) {
		return
	}
	now := look{
		userData: shape.UserData(),
		bodyType: body.Type(),
		known:    true,
		awake:    body.Awake(),
		sensor:   shape.Sensor(),
		oneWay:   shape.OneWay(),
	}
	if now != p.look {
		p.look = now
		p.paint = now.paint(&p.style)
		p.blurred = p.paint.blurred()
	}
	paint := p.paint
	inChain := core.Count == 2 && shape.Chain() != physics.ChainID{}
	switch {
	case paint.Edge.A == 0:
		return
	case now.oneWay:
		p.oneWay(points, radius, paint)
	case inChain:
		p.chainSegment(points[0], points[1], paint)
	case core.Count == 2 && radius < 1:
		p.list.Line(points[0], points[1], 1.5*p.style.Scale, paint.Edge)
	default:
		drawn := paint.Fill.A > 0 && p.list.speck(points, radius, 4*paint.Width, p.blurred)
		if !drawn {
			p.list.Shape(points, radius, paint)
		}
	}
	if shape.ConveyorSpeed() != 0 && !p.style.Ghost {
		p.conveyor(points, radius, shape.ConveyorSpeed(), inChain)
	}
	if core.Count == 1 && radius > 4*paint.Width && !now.sensor && now.bodyType != physics.Static {
		// A spoke shows that a disc turns.
		rim := points[0].add(p.camera.direction(pose.Rotation.Apply(geom.Vec{X: 1})).Scale(radius - 1))
		p.list.Line(points[0], rim, p.style.Scale, paint.Edge)
	}
}

// project puts a shape's corners on the screen, and reports whether it may be in view.
func (p *painter) project(points []Point, core *geom.Core, pose geom.Pose) bool {
	c := &p.camera
	origin := c.ToScreen(pose.Position)
	zoom := float32(c.Zoom)
	x := c.direction(geom.Vec{X: pose.Rotation.Cos, Y: pose.Rotation.Sin}).Scale(zoom)
	y := c.direction(geom.Vec{X: -pose.Rotation.Sin, Y: pose.Rotation.Cos}).Scale(zoom)
	reach := core.Radius*zoom + 1
	left, right := float32(c.View.Min.X)-reach, float32(c.View.Max.X)+reach
	top, bottom := float32(c.View.Min.Y)-reach, float32(c.View.Max.Y)+reach
	// A shape is out of view if all its corners lie beyond the same side.
	var notLeft, notRight, notAbove, notBelow bool
	for i := range points {
		local := core.Points[i]
		at := Point{origin.X + x.X*local.X + y.X*local.Y, origin.Y + x.Y*local.X + y.Y*local.Y}
		notLeft = notLeft || at.X > left
		notRight = notRight || at.X < right
		notAbove = notAbove || at.Y > top
		notBelow = notBelow || at.Y < bottom
		points[i] = at
	}
	return notLeft && notRight && notAbove && notBelow
}

// paint returns the zero value for a shape that is hidden.
func (k look) paint(s *Style) Paint {
	width := 1.25 * s.Scale
	if s.Ghost {
		// Static shapes are faint, since they are large and runs seldom differ in them.
		if k.bodyType == physics.Static {
			return Paint{Edge: withAlpha(Ghost, 90), Width: width}
		}
		return Paint{Edge: Ghost, Width: width}
	}
	ink := Dynamic
	strength := float32(0.42)
	switch {
	case k.sensor:
		ink = Sensor
	case k.oneWay && k.bodyType == physics.Static:
		ink = OneWay
	case k.bodyType == physics.Static:
		ink = Mix(Background, Static, 0.75)
		strength = 0.3
	case k.bodyType == physics.Kinematic:
		ink = Kinematic
	}
	if s.Tint != nil {
		if tint, ok := s.Tint(k.userData); ok {
			ink = tint
		}
	}
	switch {
	case ink.A == 0:
		return Paint{}
	case k.sensor:
		return Paint{Fill: withAlpha(ink, 70), Edge: ink, Width: width}
	case k.bodyType == physics.Dynamic && !k.awake:
		ink = Mix(Background, Mix(ink, Static, 0.3), 0.62)
	}
	return Paint{Fill: Mix(Background, ink, strength), Edge: ink, Width: width}
}
