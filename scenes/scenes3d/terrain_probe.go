package scenes3d

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit3d"
)

// probe is the answers of the queries at the pointer. They only read the world, so they are asked
// when it is drawn.
type probe struct {
	ray     physics3d.CastHit
	nearby  []physics3d.ShapeID // of dynamic bodies, within reach of the ray's hit
	from    geom3d.Pos          // where a sphere starts to fall, above that hit
	landing geom3d.Pos          // where its center stops
}

var probeSphere = geom3d.Sphere{Radius: 0.5}

func probeAt(w *physics3d.World, game terrainGame) (p probe, hit bool) {
	const height = 6 // m
	p.ray, hit = kit3d.Pointed(w, game.Ray)
	if !hit {
		return p, false
	}
	p.nearby = w.OverlapShape(geom3d.Sphere{Radius: game.Reach}, kit3d.Upright(p.ray.Point), physics3d.Filter{}, nil)
	p.nearby = slices.DeleteFunc(p.nearby, func(id physics3d.ShapeID) bool {
		return w.Body(w.Shape(id).Body()).Type() != physics3d.Dynamic
	})
	p.from = p.ray.Point.Add(vec(0, height, 0))
	fall := vec(0, -height, 0)
	if landing, ok := w.CastShape(probeSphere, kit3d.Upright(p.from), fall, physics3d.Filter{}); ok {
		fall = fall.Scale(landing.Fraction)
	}
	p.landing = p.from.Add(fall)
	return p, true
}

func describeProbe(game terrainGame, w *physics3d.World) string {
	p, hit := probeAt(w, game)
	if !hit {
		return "The ray meets nothing"
	}
	what := fmt.Sprintf("body %d", p.ray.Body.Index())
	if p.ray.Triangle >= 0 {
		what = fmt.Sprintf("triangle %d of %s", p.ray.Triangle, what)
	}
	return fmt.Sprintf("The ray meets %s; loose shapes in reach: %d", what, len(p.nearby))
}

func drawProbe(l *render3d.List, w *physics3d.World) {
	game, ok := kit.GameIn[terrainGame](w)
	if !ok {
		return
	}
	p, hit := probeAt(w, game)
	if !hit {
		return
	}
	gold := render3d.Paint{Fill: art.Faded(art.Gold, 0.7), Edge: art.White, Width: 1}
	white := render3d.Paint{Edge: art.White, Width: 1.5, Through: 0.3}
	l.Shape(geom3d.Sphere{Radius: game.Reach}, kit3d.Upright(p.ray.Point), render3d.Paint{Fill: art.Faded(art.Gold, 0.18)}, 0)
	for _, id := range p.nearby {
		shape := w.Shape(id)
		l.Shape(shape.Geometry(), w.Body(shape.Body()).Pose(), gold, 0)
	}
	l.Line(p.from, p.landing, white)
	l.Shape(probeSphere, kit3d.Upright(p.landing), white, 0)
	l.Line(p.ray.Point, p.ray.Point.Add(p.ray.Normal.Scale(2)), render3d.Paint{Edge: art.InkAccent, Width: 3})
	l.Point(p.ray.Point, render3d.Paint{Edge: art.InkAccent, Width: 8, Through: 0.5})
}
