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

// masher is a user who presses everything.
type masher struct {
	dice    random.Source
	held    kit.Buttons
	pointer geom.Pos
}

func (m *masher) next(p *kit.Play) kit.Input {
	scene, w := p.Scene, p.World
	if m.dice.IntN(10) > 0 {
		return kit.Input{Held: m.held, Drag: kit.DragMove, Pointer: calc.Offset(m.pointer, m.dice.Range(-3, 3), m.dice.Range(-3, 3))}
	}
	size := scene.View.Max.Sub(scene.View.Min)
	m.pointer = calc.Offset(scene.View.Min, m.dice.Range(0, size.X), m.dice.Range(0, size.Y))
	if camera, follows := kit.CameraBody(w); follows {
		m.pointer = calc.Offset(w.Body(camera).Position(), m.dice.Range(-8, 8), m.dice.Range(-4, 4))
	}
	if m.dice.IntN(3) == 0 { // aim at a body
		n := m.dice.IntN(w.Counters().Bodies)
		for id := range w.Bodies() {
			n--
			if n < 0 {
				m.pointer = w.Body(id).Center()
				break
			}
		}
	}
	now := kit.Buttons(m.dice.Uint64())&scene.Buttons | [...]kit.Buttons{0, 0, kit.Drop, kit.Drop, kit.Drop, kit.Shoot, kit.Explode, kit.Delete}[m.dice.IntN(8)]
	in := kit.Input{Held: now, Pressed: now &^ m.held, Pointer: m.pointer, Drag: kit.Drag(m.dice.IntN(4))}
	m.held = now
	if m.dice.IntN(8) == 0 && len(scene.Settings) > 0 {
		i := m.dice.IntN(len(scene.Settings))
		in.Setting, in.Value = uint8(i+1), m.dice.Range(scene.Settings[i].Min, scene.Settings[i].Max)
	}
	return in
}

// load is about what a step of a world costs, in bodies.
func load(w *physics.World) int {
	return w.Counters().Bodies + w.Counters().Joints + w.Counters().Particles
}

// A world cannot outgrow its capacities, so growth without bound shows as ErrCapacity.
func TestRandomActionsBreakNoScene(t *testing.T) {
	for _, scene := range All() {
		t.Run(scene.Name, func(t *testing.T) {
			t.Parallel()
			const steps, large = 10_000, 1500
			p, user := scenetest.Start(t, scene), masher{dice: random.New(1)}
			for step, budget := 0, 2_000_000; step < steps && budget > 0; step++ {
				// The last quarter is at 30 Hz.
				if err := p.Step(user.next(p), kit.Dt*float32(1+step*4/steps/3)); err != nil {
					t.Fatalf("step %d: %v", step+1, err)
				}
				if n := load(p.World); n > large && !*long {
					budget -= n
				}
			}
			scenetest.Check(t, p.World.LastMisuse())
			scenetest.Check(t, p.World.Validate())
		})
	}
}
