package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

type input struct {
	Steer int8
	Jump  bool
}

func script(frame, player int) input {
	return input{Steer: int8((frame/20+player)%3 - 1), Jump: (frame+25*player)%70 == 0}
}

// peer is one machine of a match between two balls.
type peer struct {
	yard
	balls    [2]physics.BodyID
	block    physics.Game[score]
	recorder *recording.Recorder
	cheats   bool // at frame 530
}

func newPeer() *peer {
	p := &peer{yard: newYard()}
	p.balls = [2]physics.BodyID{p.drop(-2, 0.5, geom.Circle{Radius: 0.5}), p.drop(2, 0.5, geom.Circle{Radius: 0.5})}
	p.block = must(physics.GameOf[score](p.World))
	return p
}

func (p *peer) step(f *rollback.Frame[input]) error {
	for player, in := range f.Inputs {
		ball := p.Body(p.balls[player])
		ball.ApplyForce(geom.Vec{X: 3 * float32(in.Steer)})
		if in.Jump {
			ball.ApplyImpulse(geom.Vec{Y: 3})
			p.block.Set(score{Points: p.block.Get().Points + 1, Ball: p.balls[player]})
			f.Emit(rollback.Effect{Kind: 1, Key: uint64(player), Position: ball.Position()})
		}
	}
	if p.cheats && f.Number == 530 {
		p.Body(p.balls[1]).ApplyImpulse(geom.Vec{X: 0.25})
	}
	if f.Number == 100 {
		p.recorder.Note("a hundred frames")
		p.Body(physics.BodyID{}).Wake()
	}
	p.recorder.Value("jumps", float64(p.block.Get().Points))
	p.recorder.Draw(recording.Figure{Shape: recording.Text, A: p.Body(p.balls[0]).Position(), Text: "host"})
	return p.Step(dt, 4)
}

func match(folder string) {
	alone := newPeer()
	defer alone.Close()
	fmt.Println("sync test:", rollback.SyncTest(rollback.Config[input]{World: alone.World, Step: alone.step}, 90, script))

	link := &rollback.Link{Delay: 3, Jitter: 2, Loss: 0.1, Seed: 4}
	var sessions [2]*rollback.Session[input]
	var peers [2]*peer
	paths := [2]string{filepath.Join(folder, "match-host.rtr"), filepath.Join(folder, "match-guest.rtr")}
	for i := range peers {
		p := newPeer()
		defer p.Close()
		p.cheats = i == 1
		p.recorder = must(recording.Create(paths[i], p.World, recording.Options{CallSites: true, Facts: map[string]string{"map": "yard", "player": fmt.Sprint(i)}}))
		p.recorder.Label(p.balls[1], "guest")
		peers[i] = p
		sessions[i] = must(rollback.New(rollback.Config[input]{
			World: p.World, Step: p.step, Local: []int{i}, Transport: link.Transport(i), Recorder: p.recorder, Folder: folder,
		}))
	}
	var desyncs [2]*rollback.DesyncError
	for tick := 0; tick < 2000 && (desyncs[0] == nil || desyncs[1] == nil); tick++ {
		link.Tick()
		for i, session := range sessions {
			if _, err := session.Advance(script(session.Frame()+1, i)); !errors.As(err, &desyncs[i]) {
				check(err)
			}
		}
	}
	var runs [2]*recording.Run
	for i, session := range sessions {
		fmt.Println("desync at frame", desyncs[i].Frame, "after rollbacks:", session.Stats().Rollbacks > 0)
		check(errors.Join(session.Close(), peers[i].recorder.Close()))
		runs[i] = must(recording.OpenFile(context.Background(), paths[i], recording.ReadOptions{}))
		check(runs[i].Verify(context.Background()))
	}
	found := must(recording.Compare(context.Background(), runs[0], runs[1]))
	fmt.Println("compared:", found.Step, found.Cause, found.CallB.Name, filepath.Base(found.CallB.Site()), found.Objects[0].Label)
	check(errors.Join(runs[0].Close(), runs[1].Close()))
}
