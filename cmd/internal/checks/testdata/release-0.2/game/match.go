package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

// stance has names for its values, which a recording keeps.
type stance uint8

func (s stance) String() string { return [...]string{"standing", "jumping"}[s%2] }

type input struct {
	Steer  int8
	Stance stance
}

func script(frame, player int) input {
	in := input{Steer: int8((frame/20+player)%3 - 1)}
	if (frame+25*player)%70 == 0 {
		in.Stance = 1
	}
	return in
}

type score struct {
	Jumpers physics.List[uint8, [4]uint8]
}

// peer is one machine of a match between two balls, in either engine.
type peer struct {
	world physics.AnyWorld
	guest recording.ID
	push  func(player int, x, y float32)

	recorder *recording.Recorder
	cheats   bool // at frame 490
	jumps    byte // outside the world
}

func newPeer2D() *peer {
	y := newYard()
	host, _ := y.drop(-2, 0.5, geom.Circle{Radius: 0.5})
	guest, _ := y.drop(2, 0.5, geom.Circle{Radius: 0.5})
	balls := [2]physics.Body{y.Body(host), y.Body(guest)}
	return &peer{world: y.World, guest: guest, push: func(player int, x, y float32) {
		balls[player].ApplyImpulse(geom.Vec{X: x, Y: y})
	}}
}

func newPeer3D() *peer {
	f := newField()
	host, _ := f.drop(-2, 0.5, marble)
	guest, _ := f.drop(2, 0.5, must(geom3d.NewCylinder(0.5, 0.5, 6)))
	balls := [2]physics3d.Body{f.Body(host), f.Body(guest)}
	return &peer{world: f.World, guest: guest, push: func(player int, x, y float32) {
		balls[player].ApplyImpulse(geom3d.Vec{X: x, Y: y})
	}}
}

func (p *peer) step(f *rollback.Frame[input]) error {
	block := must(physics.GameOfAny[score](p.world))
	for player, in := range f.Inputs {
		p.push(player, float32(in.Steer)/32, 2*float32(in.Stance))
		if in.Stance == 1 {
			s := block.Get()
			s.Jumpers.Append(uint8(player))
			block.Set(s)
			p.jumps++
		}
	}
	if p.cheats && f.Number == 490 {
		p.push(1, 0, 0.25)
	}
	p.recorder.Value("jumps", float64(p.jumps))
	return p.world.Step(dt, 4)
}

func (p *peer) config() rollback.Config[input] {
	return rollback.Config[input]{
		AnyWorld: p.world, Step: p.step, HashSave: true, FailOnRefusal: true, Recorder: p.recorder, Folder: ".",
		Save: func(dst []byte) ([]byte, error) { return append(dst, p.jumps), nil },
		Load: func(saved []byte) error {
			p.jumps = saved[0]
			return nil
		},
	}
}

// match plays over a bad network until the guest's cheating is noticed, and then finds its line.
func match(name string, newPeer func() *peer) {
	alone := newPeer()
	defer alone.world.Close()
	fmt.Println(name, "sync test:", rollback.SyncTest(alone.config(), 60, script))

	link := &rollback.Link{Delay: 3, Jitter: 2, Loss: 0.1, Seed: 4}
	paths := [2]string{name + "-host.rtr", name + "-guest.rtr"}
	var sessions [2]*rollback.Session[input]
	var peers [2]*peer
	for i, path := range paths {
		p := newPeer()
		defer p.world.Close()
		p.cheats = i == 1
		p.recorder = must(recording.CreateAny(path, p.world, recording.Options{CallSites: true}))
		p.recorder.Label(p.guest, "guest")
		config := p.config()
		config.Local = []int{i}
		config.Transport = link.Transport(i)
		peers[i] = p
		sessions[i] = must(rollback.New(config))
	}
	var desyncs [2]*rollback.DesyncError
	for tick := 0; tick < 2000 && (desyncs[0] == nil || desyncs[1] == nil); tick++ {
		link.Tick()
		for i, session := range sessions {
			_, err := session.Advance(script(session.Frame()+1, i))
			if !errors.As(err, &desyncs[i]) {
				check(err)
			}
		}
	}

	ctx := context.Background()
	var runs [2]*recording.Run
	for i, session := range sessions {
		fmt.Println(name, "desync at frame", desyncs[i].Frame, "after rollbacks:", session.Stats().Rollbacks > 0)
		check(errors.Join(session.Close(), peers[i].recorder.Close()))
		runs[i] = must(recording.OpenFile(ctx, paths[i], recording.ReadOptions{Engines: []physics.Engine{physics3d.Engine()}}))
		check(runs[i].Verify(ctx))
	}
	found := must(recording.Compare(ctx, runs[0], runs[1]))
	fmt.Println(name, "compared:", found.Step, found.Cause, found.CallB.Name, filepath.Base(found.CallB.Site()), found.Objects[0].Label)

	again := newPeer()
	defer again.world.Close()
	fmt.Println(name, "replayed:", rollback.Replay(again.config(), runs[0]))
	check(errors.Join(runs[0].Close(), runs[1].Close()))
}
