package bench

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

const matchBodies = 200

// match is a rollback game for two: boxes in a pit that never sleep, and a blast each second.
type match struct {
	world     *physics.World
	bodies    []physics.BodyID
	clock     physics.Game[uint32]
	recorders [2]*recording.Recorder
	ring      [rollbackDepth + 1][]byte
	err       error
}

func newMatch() (*match, error) {
	w, err := physics.NewWorld(physics.WorldDef{
		Gravity:  geom.Vec{Y: -10},
		NoSleep:  true,
		Capacity: physics.Capacity{Bodies: 256, GameBytes: 64},
	})
	if err != nil {
		return nil, err
	}
	m := &match{world: w}
	add := func(def physics.BodyDef, shape geom.Shape) physics.BodyID {
		id, err := w.CreateBody(def)
		_, shapeErr := w.CreateShape(id, shape, physics.ShapeDef{})
		m.err = errors.Join(m.err, err, shapeErr)
		return id
	}
	for _, at := range []geom.Pos{{Y: -20}, {Y: 60}, {X: -40, Y: 20}, {X: 40, Y: 20}} {
		add(physics.BodyDef{Position: at}, geom.Box(20, 20))
	}
	for i := range matchBodies {
		at := geom.Pos{X: float64(i%25) - 12, Y: float64(i/25) + 1}
		m.bodies = append(m.bodies, add(physics.BodyDef{Type: physics.Dynamic, Position: at}, geom.Box(0.45, 0.45)))
	}
	m.clock, err = physics.GameOf[uint32](w)
	return m, errors.Join(m.err, err)
}

// frame plays the next frame, with the second player's input guessed wrongly or known.
func (m *match) frame(guessed bool) {
	n := m.world.StepCount() + 1
	for player := range 2 {
		buttons := byte(rand.NewPCG(n/10, uint64(player)).Uint64())
		if guessed && player == 1 {
			buttons++
		}
		for _, rec := range m.recorders {
			rec.Input(player, []byte{buttons})
		}
		body := m.world.Body(m.bodies[player])
		body.ApplyForce(geom.Vec{X: float32(buttons%16) - 7.5, Y: float32(buttons / 16)}.AddScaled(body.Velocity(), -1))
	}
	if n%60 == 0 {
		m.world.Explode(physics.ExplosionDef{Position: geom.Pos{X: float64(n/60*7%31) - 15}, Radius: 3, Falloff: 2, Impulse: 8})
	}
	m.err = errors.Join(m.err, step(m.world))
	m.clock.Set(uint32(n))
	var err error
	slot := n % (rollbackDepth + 1)
	m.ring[slot], err = snapshotOf(m.world, m.ring[slot])
	m.err = errors.Join(m.err, err)
	for _, rec := range m.recorders {
		rec.Frame(n)
	}
}

// playTo plays up to a frame. On every third, it goes back 3 to 8 frames and corrects them.
func (m *match) playTo(last uint64) {
	for first := m.world.StepCount(); m.world.StepCount() < last && m.err == nil; {
		m.frame(true)
		if n := m.world.StepCount(); n%3 == 0 {
			back := max(min(3+n/3%6, n-first-1), 1)
			m.err = errors.Join(m.err, m.world.Restore(m.ring[(n-back)%(rollbackDepth+1)]))
			for range back {
				m.frame(false)
			}
			for _, rec := range m.recorders {
				rec.Confirm(n - min(n, rollbackDepth))
			}
		}
	}
}

// recordMatch writes two recordings that part near their end. It returns the size of the
// first after some frames, and the step at which they part. Frames are multiples of three.
func recordMatch(o Options, paths [2]string, sized, frames int) (size int64, parted uint64, err error) {
	const tail = 900 // frames that differ
	m, err := newMatch()
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, m.err, m.recorders[0].Close(), m.recorders[1].Close()) }()
	for i, path := range paths {
		m.recorders[i], err = recording.Create(path, m.world, recording.Options{CallSites: true})
		if err != nil {
			return 0, 0, err
		}
	}
	m.playTo(uint64(sized))
	err = m.recorders[0].Flush()
	info, statErr := os.Stat(paths[0])
	err = errors.Join(err, statErr)
	if err != nil {
		return 0, 0, err
	}
	forkStep := uint64(frames - tail)
	for m.world.StepCount() < forkStep && m.err == nil {
		fmt.Fprintf(o.Progress, "  frame %d of %d\n", m.world.StepCount(), frames)
		m.playTo(min(m.world.StepCount()+uint64(sized), forkStep))
	}
	// The first recording gets one ending. The second gets it too, and then rolls back to
	// play another, with one body nudged.
	fork, err := snapshotOf(m.world, nil)
	for range tail {
		m.frame(false)
	}
	m.recorders[0].Confirm(uint64(frames))
	err = errors.Join(err, m.recorders[0].Close(), m.world.Restore(fork))
	body := m.world.Body(m.bodies[0])
	body.SetSpin(body.Spin() + 1e-3)
	for range tail {
		m.frame(false)
	}
	m.recorders[1].Confirm(uint64(frames))
	return info.Size(), forkStep + 1, err
}

// snapshotOf takes a snapshot into buf, or into a larger buffer if it must.
func snapshotOf(w physics.AnyWorld, buf []byte) ([]byte, error) {
	if size := w.SnapshotSize(); cap(buf) < size {
		buf = make([]byte, 2*size)
	}
	n, err := w.Snapshot(buf[:cap(buf)])
	return buf[:n], err
}
