package scenes

import (
	"flag"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/kit3d"
)

var long = flag.Bool("long", false, "give the largest scenes and the 3D ones all 10,000 steps of random actions, which takes minutes")

// randomUser is a user who presses everything.
type randomUser struct {
	rng     random.Source
	held    kit.Buttons
	pointer geom.Pos
	ray     kit.Ray
}

func (u *randomUser) next(p *kit.Play) kit.Input {
	scene := p.Scene
	if u.rng.IntN(10) > 0 {
		x, y := u.rng.Range(-3, 3), u.rng.Range(-3, 3)
		ray := kit.Ray{Origin: u.ray.Origin.Add(kit3d.Vec(x, y, 0)), Direction: u.ray.Direction}
		return kit.Input{Held: u.held, Drag: kit.DragMove, Pointer: calc.Offset(u.pointer, x, y), Ray: ray}
	}
	switch w := p.World.(type) {
	case *physics.World:
		u.aim2D(kit2d.FormOf(scene).View, w)
	case *physics3d.World:
		u.aim3D(kit3d.FormOf(scene).View, w)
	}
	tools := [...]kit.Buttons{0, 0, kit.Drop, kit.Drop, kit.Drop, kit.Shoot, kit.Explode, kit.Delete}
	now := kit.Buttons(u.rng.Uint64()) & scene.Buttons
	now |= tools[u.rng.IntN(len(tools))]
	in := kit.Input{Held: now, Pressed: now &^ u.held, Pointer: u.pointer, Ray: u.ray, Drag: kit.Drag(u.rng.IntN(4))}
	u.held = now
	if u.rng.IntN(8) == 0 && len(scene.Settings) > 0 {
		i := u.rng.IntN(len(scene.Settings))
		in.Setting = uint8(i + 1)
		in.Value = u.rng.Range(scene.Settings[i].Min, scene.Settings[i].Max)
	}
	return in
}

func (u *randomUser) aim2D(view geom.Bounds, w *physics.World) {
	size := view.Max.Sub(view.Min)
	u.pointer = calc.Offset(view.Min, u.rng.Range(0, size.X), u.rng.Range(0, size.Y))
	if camera, follows := kit2d.CameraBody(w); follows {
		u.pointer = calc.Offset(w.Body(camera).Position(), u.rng.Range(-8, 8), u.rng.Range(-4, 4))
	}
	if u.rng.IntN(3) == 0 { // aim at a body
		n := u.rng.IntN(w.Counters().Bodies)
		for id := range w.Bodies() {
			n--
			if n < 0 {
				u.pointer = w.Body(id).Center()
				break
			}
		}
	}
}

func (u *randomUser) aim3D(view kit3d.View, w *physics3d.World) {
	place := kit3d.RandomIn(view.Bounds, u.rng.Uint64(), 0)
	if u.rng.IntN(3) == 0 { // aim at a body
		bodies := slices.Collect(w.Bodies())
		place = w.Body(bodies[u.rng.IntN(len(bodies))]).Center()
	}
	view.Yaw = u.rng.Range(-3, 3)
	view.Pitch = u.rng.Range(-0.2, 1.5)
	u.ray = view.RayTo(place)
}

// stepCost is about what a step of a world costs, in bodies of 2D.
func stepCost(w physics.AnyWorld) int {
	if w, is3D := w.(*physics3d.World); is3D {
		return 8 * (w.Counters().Shapes + w.Counters().Joints)
	}
	counters := w.(*physics.World).Counters()
	return counters.Bodies + counters.Joints + counters.Particles
}

// sampled returns a number of steps, or a fifth of it in a short run.
func sampled(steps int) int {
	if testing.Short() {
		return steps / 5
	}
	return steps
}

// A world cannot outgrow its capacities, so growth without bound shows as ErrCapacity.
func TestRandomActionsBreakNoScene(t *testing.T) {
	for _, scene := range All() {
		t.Run(scene.Name, func(t *testing.T) {
			t.Parallel()
			const large = 1500
			steps := sampled(10_000)
			if scene.Form.Dimensions() == 3 && !*long {
				steps = sampled(3000)
			}
			p := scenetest.StartAny(t, scene)
			user := randomUser{rng: random.New(1)}
			budget := sampled(2_000_000) // of cost, for the steps of large scenes
			for step := 0; step < steps && budget > 0; step++ {
				dt := kit.Dt
				if step >= steps*3/4 {
					dt = 2 * kit.Dt
				}
				if err := p.Step(user.next(p), dt); err != nil {
					t.Fatalf("step %d: %v", step+1, err)
				}
				if n := stepCost(p.World); n > large && !*long {
					budget -= n
				}
			}
			scenetest.Check(t, p.World.LastMisuse())
			scenetest.Check(t, p.World.Validate())
		})
	}
}
