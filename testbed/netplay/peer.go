package netplay

import (
	"errors"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/versus"
)

const (
	rollbackWindow = 12  // frames
	effectLeeway   = 3   // frames by which a rollback may move a kick without a second spark
	historySize    = 180 // ticks
	fadeTicks      = 30  // that a ghost or a spark shows for
)

// peer is one machine, and what there is to show of its rollbacks.
type peer struct {
	world   physics.AnyWorld
	court   court
	match   *versus.Match
	session *rollback.Session[kit.Buttons]
	fault   fault.Fault
	desync  *rollback.DesyncError

	ticks   int
	history [historySize]tickRecord // by tick
	sparks  []spark

	shownFrame int // on the screen before this tick
}

// tickRecord is what one tick did.
type tickRecord struct {
	depth  int // of its rollback
	waited bool
}

// spark is an effect of the game, such as a kick, and the tick at which it was announced.
type spark struct {
	rollback.Effect
	born int
}

func newPeer(scene *kit.Scene, player int, transport rollback.Transport, inputDelay int) (*peer, error) {
	play, err := scene.New(1)
	if err != nil {
		return nil, err
	}
	p := &peer{world: play.World}
	p.match, err = versus.Attach(scene, p.world)
	if err == nil {
		p.court, err = newCourt(play, p.match.Game)
	}
	if err == nil {
		p.session, err = rollback.New(rollback.Config[kit.Buttons]{
			AnyWorld: p.world, Step: p.step, Local: []int{player}, Transport: transport, Delay: inputDelay, Window: rollbackWindow, CheckEvery: 1,
			EffectLeeway: effectLeeway,
		})
	}
	if err != nil {
		p.world.Close()
		return nil, err
	}
	p.match.Describe(p.session.Recorder())
	return p, nil
}

func (p *peer) close() {
	_ = p.session.Close() // Its recorder writes nothing that could fail.
	p.world.Close()
}

func (p *peer) step(f *rollback.Frame[kit.Buttons]) error {
	p.court.beginFrame(f.Number)
	err := p.match.StepWith(p.fault, f)
	if f.Number == p.shownFrame {
		p.court.correct()
	}
	return err
}

func (p *peer) tick(held kit.Buttons) error {
	p.ticks++
	p.shownFrame = p.session.Frame()
	p.court.beginTick(p.ticks)

	waits := p.session.Stats().Waits
	_, err := p.session.Advance(held)
	p.court.endTick()
	p.history[p.ticks%historySize] = tickRecord{depth: p.session.RolledBack(), waited: p.session.Stats().Waits > waits}

	p.sparks = slices.DeleteFunc(p.sparks, func(s spark) bool { return p.ticks-s.born >= fadeTicks })
	for _, e := range p.session.Effects() {
		if e.Stage == rollback.Fresh || e.Stage == rollback.Cancelled {
			p.sparks = append(p.sparks, spark{e, p.ticks})
		}
	}
	desync, stopped := errors.AsType[*rollback.DesyncError](err)
	if !stopped {
		return err
	}
	if p.desync == nil {
		p.desync = desync
		discard(desync)
	}
	return nil
}
