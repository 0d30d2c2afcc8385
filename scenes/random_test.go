package scenes

import (
	"flag"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

var long = flag.Bool("long", false, "give the largest scenes all 10,000 steps of random actions, which takes minutes")

// randomUser is a user who presses everything.
type randomUser struct {
	rng     random.Source
	held    kit.Buttons
	pointer geom.Pos
}

func (u *randomUser) next(p *kit.Play) kit.Input {
	scene := p.Scene
	w := p.World
	if u.rng.IntN(10) > 0 {
		return kit.Input{Held: u.held, Drag: kit.DragMove, Pointer: calc.Offset(u.pointer, u.rng.Range(-3, 3), u.rng.Range(-3, 3))}
	}
	size := scene.View.Max.Sub(scene.View.Min)
	u.pointer = calc.Offset(scene.View.Min, u.rng.Range(0, size.X), u.rng.Range(0, size.Y))
	if camera, follows := kit.CameraBody(w); follows {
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
	tools := [...]kit.Buttons{0, 0, kit.Drop, kit.Drop, kit.Drop, kit.Shoot, kit.Explode, kit.Delete}
	now := kit.Buttons(u.rng.Uint64()) & scene.Buttons
	now |= tools[u.rng.IntN(len(tools))]
	in := kit.Input{Held: now, Pressed: now &^ u.held, Pointer: u.pointer, Drag: kit.Drag(u.rng.IntN(4))}
	u.held = now
	if u.rng.IntN(8) == 0 && len(scene.Settings) > 0 {
		i := u.rng.IntN(len(scene.Settings))
		in.Setting = uint8(i + 1)
		in.Value = u.rng.Range(scene.Settings[i].Min, scene.Settings[i].Max)
	}
	return in
}

// stepCost is about what a step of a world costs, in bodies.
func stepCost(w *physics.World) int {
	return w.Counters().Bodies + w.Counters().Joints + w.Counters().Particles
}

// A world cannot outgrow its capacities, so growth without bound shows as ErrCapacity.
func TestRandomActionsBreakNoScene(t *testing.T) {
	for _, scene := range All() {
		t.Run(scene.Name, func(t *testing.T) {
			t.Parallel()
			const steps, large = 10_000, 1500
			p := scenetest.Start(t, scene)
			user := randomUser{rng: random.New(1)}
			budget := 2_000_000 // of cost, for the steps of large scenes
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
