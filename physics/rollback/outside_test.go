package rollback

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestAChangeOutsideStepIsReportedOnceWithItsLine(t *testing.T) {
	p := newMatch(t, &Link{Delay: 3}, func(_ int, c *Config[pad], _ *arena) { withoutCallSites(c) })
	p.run(20)
	m := p.machines[0]
	frame := m.Frame()
	m.game.block.Set(m.game.block.Get()) // changes nothing
	_, _, line, _ := runtime.Caller(0)
	m.game.world.SetGravity(geom.Vec{Y: -3})
	m.game.block.Set(arenaState{Hits: 99})

	err := m.advance()
	change, ok := errors.AsType[*OutsideChangeError](err)
	if !ok || change != m.LastOutsideChange() || change.Frame != frame || !change.Parts.Has(physics.PartGame) ||
		!strings.Contains(err.Error(), "by SetGravity at ") || !strings.Contains(err.Error(), fmt.Sprintf("rollback/outside_test.go:%d", line+1)) {
		t.Fatalf("got %v", err)
	}
	must(t, m.advance())
}

func TestAGameMaySetUpLookAheadAndTidyUpOutsideStep(t *testing.T) {
	p := newMatch(t, &Link{Delay: 3}, func(_ int, c *Config[pad], game *arena) {
		c.FailOnOutsideChange = true
		game.lastFrom = 40
	})
	p.run(1) // they have yet to join
	for _, m := range p.machines {
		m.game.world.SetGravity(geom.Vec{Y: -3})
	}
	p.run(20)

	w := p.machines[0].game.world
	present := make([]byte, w.SnapshotSize())
	_, err := w.Snapshot(present)
	must(t, errors.Join(err, w.Step(1.0/60, 4), w.Restore(present)))
	w.Body(physics.BodyID{}).Destroy() // is refused
	p.until((*machine).Ended)

	w.SetGravity(geom.Vec{})
	p.run(2)
	if change := p.machines[0].LastOutsideChange(); change != nil {
		t.Error(change)
	}
}

func TestASessionThatCannotRollBackKeepsAChangeAndFailsOnItOnlyIfAsked(t *testing.T) {
	for _, fail := range []bool{false, true} {
		alone := newMachine(t, 1, func(c *Config[pad], _ *arena) { c.FailOnOutsideChange = fail })
		must(t, alone.advance())
		waiting := newMatch(t, &Link{Delay: 1}, func(_ int, c *Config[pad], _ *arena) {
			c.FailOnOutsideChange = fail
			c.Window = NoGuessing
		})
		waiting.run(10)
		for _, m := range []*machine{alone, waiting.machines[0]} {
			m.game.world.SetGravity(geom.Vec{Y: -3})
			err := m.advance()
			if (err != nil) != fail || m.LastOutsideChange() == nil || m.game.world.Gravity().Y != -3 {
				t.Errorf("with FailOnOutsideChange %t, got %v and %v", fail, err, m.LastOutsideChange())
			}
		}
	}
}
