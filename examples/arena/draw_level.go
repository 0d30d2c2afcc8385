package main

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/tilemap"
	"github.com/retrace/retrace/render"
)

// scenery is the picture of all that never moves. It is made from the level's own shapes, so what
// looks solid is solid.
type scenery []patch

// patch is one call of painter.shape.
type patch struct {
	color   color.NRGBA
	radius  float32
	corners []geom.Pos
}

func (s *scenery) add(c color.NRGBA, radius float32, corners ...geom.Pos) {
	*s = append(*s, patch{c, radius, corners})
}

func newScenery(g *rules.Game) scenery {
	var s, trim scenery
	for _, id := range []physics.BodyID{g.Level.Map.Body(), g.Level.Keystone} {
		body := g.World.Body(id)
		for shape := range body.Shapes() {
			core := g.World.Shape(shape).Geometry()
			var corners []geom.Pos
			for _, point := range core.Points[:core.Count] {
				corners = append(corners, body.Pose().ToWorld(point))
			}
			bounds := g.World.Shape(shape).Bounds()
			switch g.Level.Map.CellOf(shape) {
			case tilemap.OneWay:
				trim.addLedge(bounds)
			case rules.Ice:
				trim.addIce(bounds)
			case rules.BeltLeft, rules.BeltRight:
				s.add(stone, 0.02, corners...)
			default:
				s.add(stone, 0.02, corners...) // The radius covers the seams.
				trim.addRims(g.World, corners)
			}
		}
	}
	s.addBricks(g.Level.Map)
	for _, at := range []geom.Vec{{X: -1.9, Y: 0.6}, {X: -1.5, Y: 0.2}, {X: -1.3, Y: -0.8}, {X: 1.4, Y: 0.8}, {X: 1.9, Y: 0.1}, {X: 1.4, Y: -0.4}} {
		s.addBrick(g.World.Body(g.Level.Keystone).Position().Add(at))
	}
	return append(s, trim...)
}

func (s *scenery) addLedge(b geom.Bounds) {
	for x := math.Round(b.Min.X); x < b.Max.X-0.5; x++ {
		plank := geom.Pos{X: x, Y: b.Max.Y - 0.11}
		s.add(render.Mix(wood, ink, 0.5), 0.11, offset(plank, 0.12, -0.06), offset(plank, 0.88, -0.06))
		s.add(wood, 0.1, offset(plank, 0.12, 0), offset(plank, 0.88, 0))
	}
}

func (s *scenery) addIce(b geom.Bounds) {
	shade := render.Mix(frost, teams[1].color, 0.6)
	for i, x := 0, b.Min.X+0.3; x < b.Max.X-0.2; i, x = i+1, x+0.48 {
		root := geom.Pos{X: x, Y: b.Min.Y + 0.05}
		s.add(shade, 0, offset(root, -0.12, 0), offset(root, 0.12, 0), offset(root, 0, -0.22-0.1*float32(i*2%3)))
	}
	from := geom.Pos{X: b.Min.X, Y: b.Max.Y}
	to := geom.Pos{X: b.Max.X, Y: b.Max.Y}
	s.add(shade, 0.1, offset(from, 0.1, -0.1), offset(to, -0.1, -0.1), offset(to, -0.1, -0.4), offset(from, 0.1, -0.4))
	s.add(frost, 0.1, offset(from, 0.1, -0.1), offset(to, -0.1, -0.1))
}

// addRims lines the sides of a polygon where they face the air: with moss on top, and a pale edge elsewhere.
func (s *scenery) addRims(w *physics.World, corners []geom.Pos) {
	for i, from := range corners {
		side := corners[(i+1)%len(corners)].Sub(from)
		out := side.Unit().Right()
		pieces := int(math.Ceil(float64(side.Len()) * 2))
		along := side.Scale(1 / float32(pieces))
		for piece := range pieces {
			a := from.Add(along.Scale(float32(piece)))
			beside := a.Add(along.Scale(0.5).AddScaled(out, 0.01))
			inArena := wholeArena.Visible().ContainsPoint(beside)
			if !inArena || len(w.OverlapPoint(beside, physics.Filter{Mask: rules.Stone}, nil)) > 0 {
				continue
			}
			if out.Y < 0.5 {
				s.add(render.Mix(brick, steel, 0.25), 0.03, a, a.Add(along))
				continue
			}
			a = offset(a, 0, -0.06)
			s.add(moss, 0.07, a, a.Add(along))
			s.add(moss, 0.06+0.03*float32(piece*piece%3), offset(a.Add(along.Scale(0.5)), 0, -0.07))
		}
	}
}

func (s *scenery) addBricks(level tilemap.Map) {
	dice := random.New(3)
	for row := 1; row < rules.Rows-1; row++ { // The first and the last row are behind text.
		for column := range rules.Columns {
			if level.At(column, row) != tilemap.Solid {
				continue
			}
			for _, y := range [2]float32{-0.22, 0.16} {
				at := offset(level.Center(column, row), dice.Range(-0.15, 0.15), y)
				if dice.IntN(3) > 0 {
					s.addBrick(at)
				}
			}
		}
	}
}

func (s *scenery) addBrick(at geom.Pos) {
	s.add(brick, 0.04, offset(at, -0.22, -0.08), offset(at, 0.22, -0.08), offset(at, 0.22, 0.08), offset(at, -0.22, 0.08))
}

func (v *view) drawScenery(s *scenery) {
	for _, p := range *s {
		v.shape(p.color, p.radius, p.corners...)
	}
	v.drawBelts()

	gem := offset(v.place(v.level.Keystone), 0, 0.06*v.wave(0.4, 0))
	v.glow(faded(moss, 0.5+0.15*v.wave(0.4, 1)), 1.1, gem)
	v.shape(render.Mix(moss, white, 0.6), 0.02, offset(gem, 0, 0.38), offset(gem, 0.24, 0), offset(gem, 0, -0.38), offset(gem, -0.24, 0))
}

func (v *view) drawBelts() {
	moved := float32(math.Mod(float64(v.seconds())*rules.BeltSpeed, 0.5))
	for shape := range v.world.Body(v.level.Map.Body()).Shapes() {
		way := v.world.Shape(shape).ConveyorSpeed() / rules.BeltSpeed
		if way == 0 {
			continue
		}
		b := v.world.Shape(shape).Bounds()
		middle := geom.Pos{X: (b.Min.X + b.Max.X) / 2, Y: b.Max.Y - 0.24}
		half := float32(b.Max.X-b.Min.X)/2 - 0.24
		v.paint(render.Paint{Fill: ink, Edge: steel, Width: v.pixels(0.06)}, 0.24, offset(middle, -half, 0), offset(middle, half, 0))
		for x := moved - half; x < half; x += 0.5 {
			tip := offset(middle, way*x+way*0.07, 0)
			v.shape(flame, 0.01, tip, offset(tip, -way*0.16, 0.11), offset(tip, -way*0.16, -0.11))
		}
	}
}

// drawBackdrop draws the sky and the hills. They shift less than the arena does, so they seem far away.
func (v *view) drawBackdrop() {
	far := v.painter
	far.camera.Center = wholeArena.Center.Add(v.camera.Center.Sub(wholeArena.Center).Scale(0.3))
	far.camera.Zoom = wholeArena.Zoom + 0.3*(v.camera.Zoom-wholeArena.Zoom)
	far.gradient(zenith, dusk, rules.Rows, 10)
	far.gradient(dusk, horizon, 10, 3.5)
	far.gradient(horizon, horizon, 3.5, 0)

	dice := random.New(11) // The same numbers for every picture.
	for range 70 {
		star := geom.Pos{X: float64(dice.Range(-16, 16)), Y: float64(dice.Range(8, 17))}
		far.shape(faded(moon, 0.45+0.3*v.wave(dice.Range(0.1, 0.5), dice.Range(0, 6))), dice.Range(0.02, 0.05), star)
	}
	moonAt := geom.Pos{X: 9.4, Y: 13.6}
	far.glow(faded(moon, 0.25), 4, moonAt)
	far.shape(render.Mix(moon, dusk, 0.15), 1.2, moonAt)
	for _, crater := range [...]struct{ x, y, radius float32 }{{-0.4, 0.35, 0.26}, {0.45, -0.1, 0.18}, {-0.1, -0.6, 0.14}} {
		far.shape(render.Mix(moon, dusk, 0.28), crater.radius, offset(moonAt, crater.x, crater.y))
	}

	for layer, c := range [...]color.NRGBA{{124, 66, 126, 255}, {98, 56, 116, 255}, {76, 48, 104, 255}} {
		for x := -18.0; x < 20; x += float64(dice.Range(3, 5.5)) {
			foot := geom.Pos{X: x}
			peak := dice.Range(5.5, 7.5) - 1.4*float32(layer)
			far.shape(c, 0.2, offset(foot, -peak, 0), offset(foot, peak, 0), offset(foot, 0, peak))
		}
	}
}

func (v *view) drawRopes() {
	for _, r := range v.level.Ropes {
		hook := v.place(r.Hook)
		ring := v.place(r.Ring)
		v.shape(render.Mix(wood, dusk, 0.25), 0.035, hook, ring.Add(hook.Sub(ring).Unit().Scale(0.2)))
		v.shape(steel, 0.16, hook)
		v.ring(flame, 0.24, 0.08, ring)
	}
}

func (v *view) drawPress() {
	at := v.place(v.level.Press)
	top := offset(v.place(v.level.Keystone), 0, -1.4)
	for _, x := range [2]float32{-0.8, 0.8} {
		v.shape(render.Mix(steel, ink, 0.45), 0.12, offset(top, x, 0), offset(at, x, 0))
	}
	eyes := white
	if rules.PressThreatens(v.world) {
		eyes = alarm
		at = offset(at, 0.04*v.wave(14, 0), 0)
		v.glow(faded(alarm, 0.35), 2.8, at)
	}
	v.box(steel, at, rules.PressHalfWidth, rules.PressHalfHeight, 0.12)
	v.box(ink, offset(at, 0, -0.44), rules.PressHalfWidth, 0.16, 0.04)
	for x := float32(-1.42); x < 1.2; x += 0.49 {
		stripe := offset(at, x, -0.57)
		v.shape(flame, 0, stripe, offset(stripe, 0.24, 0), offset(stripe, 0.4, 0.26), offset(stripe, 0.16, 0.26))
	}
	for _, side := range [2]float32{-1, 1} {
		eye := offset(at, 0.55*side, 0.1)
		v.shape(eyes, 0.19, eye)
		v.shape(ink, 0.08, offset(eye, 0, -0.06))
		v.shape(ink, 0.06, offset(eye, 0.26*side, 0.27), offset(eye, -0.24*side, 0.1))
	}
}
