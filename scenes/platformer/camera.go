package platformer

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// aimLow takes a camera that is centered on the camera's body, and raises it until it shows
// only a strip of soil. It lowers it instead if the hero would fall out of view.
func aimLow(camera render.Camera, w *physics.World, blend render.Blend) render.Camera {
	const soil, underHero = 2.2, 1 // m
	g, _ := kit.GameIn[game](w)
	hero := w.Character(g.Hero.Character)
	if !hero.Valid() {
		return camera
	}
	centeredBottom := camera.Visible().Min.Y
	bottom := max(centeredBottom, float64(lowestGroundNear(float32(camera.Center.X)))-soil)
	bottom = min(bottom, blend.Pose(w, hero.Body()).Position.Y-underHero)
	camera.Center.Y += bottom - centeredBottom
	return camera
}

// lowestGroundNear returns the height of the lowest ground about a place along x. Ground that
// is farther off counts as higher, so that a pit draws the view down gradually.
func lowestGroundNear(x float32) float32 {
	const near, rise = 3, 0.3 // m in which ground counts in full, and m that it rises for each beyond
	lowest := float32(math.MaxFloat32)
	consider := func(point geom.Vec) {
		lowest = min(lowest, point.Y+float32(rise*max(geom.Abs(point.X-x)-near, 0)))
	}
	for _, e := range levelEntries() {
		if e.Name != "ground" {
			continue
		}
		line := calc.Points(e.Numbers...)
		for i, b := range line[1:] {
			a := line[i]
			consider(b)
			if b.X > a.X {
				consider(a.Lerp(b, geom.Clamp((x-near-a.X)/(b.X-a.X), 0, 1)))
				consider(a.Lerp(b, geom.Clamp((x+near-a.X)/(b.X-a.X), 0, 1)))
			}
		}
	}
	return lowest
}
