package netplay

import (
	"errors"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/duel"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/versus"
)

const (
	rollbackWindow = 12  // frames
	historySize    = 180 // ticks
	fadeTicks      = 30  // that a ghost or a spark shows for
)

// peer is one machine, and what there is to show of its rollbacks.
type peer struct {
	world   *physics.World
	duel    *duel.Rules
	match   *versus.Match
	session *rollback.Session[kit.Buttons]
	fault   fault.Fault
	desync  *rollback.DesyncError

	ticks   int
	history [historySize]tickRecord // by tick
	ghosts  []ghost
	sparks  []spark

	// What was on the screen before this tick.
	shownFrame int
	shown      [3]geom.Pose
	poses      render.Poses
}

// tickRecord is what one tick did.
type tickRecord struct {
	depth  int // of its rollback
	waited bool
}

// ghost is where a wrong guess had put a body, and where it should have been.
type ghost struct {
	body    physics.BodyID
	guessed geom.Pose
	truth   geom.Pos
	born    int
}

// spark is an effect of the game, such as a kick, and the tick at which it was announced.
type spark struct {
	rollback.Effect
	born int
}

func newPeer(player int, transport rollback.Transport, inputDelay int) (*peer, error) {
	play, err := kit2d.New(&duel.Scene, 1)
	if err != nil {
		return nil, err
	}
	p := &peer{world: play.World}
	p.match, err = versus.Attach(&duel.Scene, p.world)
	if err == nil {
		p.session, err = rollback.New(rollback.Config[kit.Buttons]{
			World: p.world, Step: p.step, Local: []int{player}, Transport: transport, Delay: inputDelay, Window: rollbackWindow, CheckEvery: 1,
		})
	}
	if err != nil {
		p.world.Close()
		return nil, err
	}
	p.duel = p.match.Game.(*duel.Rules)
	p.match.Describe(p.session.Recorder())
	return p, nil
}

func (p *peer) close() {
	_ = p.session.Close() // Its recorder writes nothing that could fail.
	p.world.Close()
}

func (p *peer) step(f *rollback.Frame[kit.Buttons]) error {
	err := p.match.StepWith(p.fault, f)
	if f.Number != p.shownFrame {
		return err
	}
	// The frame that was on the screen has been run again.
	const visible = 0.05 // m
	for i, id := range p.duel.Movers() {
		truth := p.world.Body(id).Position()
		if truth.Sub(p.shown[i].Position).Len() > visible {
			p.ghosts = append(p.ghosts, ghost{id, p.shown[i], truth, p.ticks})
		}
	}
	p.poses.Capture(p.world, kit.Dt)
	return err
}

func (p *peer) tick(held kit.Buttons) error {
	p.ticks++
	p.shownFrame = p.session.Frame()
	for i, id := range p.duel.Movers() {
		p.shown[i] = p.world.Body(id).Pose()
	}
	p.poses.Capture(p.world, kit.Dt)

	before := p.session.Stats()
	_, err := p.session.Advance(held)
	after := p.session.Stats()
	p.history[p.ticks%historySize] = tickRecord{depth: after.Repeated - before.Repeated, waited: after.Waits > before.Waits}

	p.ghosts = slices.DeleteFunc(p.ghosts, func(g ghost) bool { return p.ticks-g.born >= fadeTicks })
	p.sparks = slices.DeleteFunc(p.sparks, func(s spark) bool { return p.ticks-s.born >= fadeTicks })
	for _, e := range p.session.Effects() {
		if e.Stage != rollback.Confirmed {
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
