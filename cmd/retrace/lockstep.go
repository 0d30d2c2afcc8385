package main

import (
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/duel"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/versus"
)

// The two peers of a lockstep check, by the player that each holds.
const (
	guesser = iota // guesses the other's inputs, and rolls back when it was wrong
	waiter         // waits for every input, and so never rolls back
)

const (
	framesPerCheck = 60
	longestDelay   = 4 // frames that an input is on its way, at most
)

// lockstep is what a check is asked to do.
type lockstep struct {
	scene        *kit.Scene
	frames       int
	seed         uint64
	fault        fault.Fault
	folder       string
	listen, peer string
	// The guesser's frames at which a spectator comes, and at which the waiter crashes and rejoins; or 0.
	spectateAt, rejoinAt int
}

func setupLockstep(flags *flag.FlagSet) func(console) error {
	var l lockstep
	scene := flags.String("scene", duel.Scene.Name, "play the scene of this `name`: "+strings.Join(scenesForTwo(), " or "))
	frames := countFlag(flags, "frames", 300, 1, "play `N` frames of 1/60 s")
	flags.Uint64Var(&l.seed, "seed", 1, "the `seed` of the inputs and of their delays")
	flags.Var(&l.fault, "fault", "plant a difference at one peer, such as bodies@100 (`KIND@STEP`)")
	folder := declareOutput(flags, "o", aFolder, "save the recordings of a mismatch in this `folder` (default: the temporary one)")
	flags.StringVar(&l.listen, "listen", "", "be one of two processes, at this UDP `address`; \":7000\" is on loopback")
	flags.StringVar(&l.peer, "peer", "", "be one of two processes, with the other at this UDP `address`")
	spectateAt := countFlag(flags, "spectate", 0, 0, "have a spectator arrive at frame `N`, or none for 0")
	rejoinAt := countFlag(flags, "rejoin", 0, 0, "have the waiting peer crash at frame `N` and rejoin, or not for 0")
	return func(c console) (err error) {
		l.scene, err = scenes.Find(*scene)
		if err != nil || l.scene.Versus == nil {
			return fmt.Errorf("there is no scene %q for two players: those are %s", *scene, strings.Join(scenesForTwo(), ", "))
		}
		if err := l.fault.Suits(l.scene); err != nil {
			return err
		}
		l.frames = *frames
		l.folder = *folder
		if l.fault.Step > uint64(l.frames) {
			return fmt.Errorf("the fault at step %d lies past the last frame, %d", l.fault.Step, l.frames)
		}
		l.spectateAt = *spectateAt
		l.rejoinAt = *rejoinAt
		if err := l.checkVisits(); err != nil {
			return err
		}
		run := l.inOneProcess
		if l.listen != "" || l.peer != "" {
			run = l.overUDP
		}
		result, err := run(c)
		if err != nil {
			return err
		}
		return result.print(c)
	}
}

// scenesForTwo returns the names of the scenes that a check can play.
func scenesForTwo() (names []string) {
	for _, s := range scenes.All() {
		if s.Versus != nil {
			names = append(names, s.Name)
		}
	}
	return names
}

// link delays each packet by 1 to 4 frames.
func (l *lockstep) link() *rollback.Link {
	link := &rollback.Link{Seed: l.seed, Delay: 1, Jitter: longestDelay - 1}
	if l.spectateAt > 0 {
		link.Peers = spectatorEnd + 1
	}
	return link
}

func (l *lockstep) inOneProcess(console) (*lockstepResult, error) {
	link := l.link()
	// The guesser's window is longer than any delay, so that it is not what limits the depth.
	a, err := l.join(guesser, link.Transport(guesser), 2*longestDelay, fault.Fault{}, false)
	if err != nil {
		return nil, err
	}
	defer a.close()
	b, err := l.join(waiter, link.Transport(waiter), rollback.NoGuessing, l.fault, false)
	if err != nil {
		return nil, err
	}
	defer b.close()
	var came visits
	defer came.close()
	for done := false; !done; {
		link.Tick()
		err := errors.Join(came.arrive(l, link, a.Frame()), a.tick())
		done = a.done()
		if came.rejoined == nil { // or it has crashed
			err = errors.Join(err, b.tick())
			done = done && b.done()
		}
		for visit := range came.all {
			err = errors.Join(err, visit.peer.tick())
			visit.follow(a.Frame())
			done = done && visit.peer.done()
		}
		if err != nil {
			return nil, err
		}
	}
	result := a.result()
	if l.hasVisits() {
		return result, result.addVisits(came)
	}
	if a.desync != nil {
		err = result.explain([2]string{a.desync.Path, b.desync.Path})
	}
	return result, err
}

// lockstepInputs returns both players' inputs for a frame.
func lockstepInputs(scene *kit.Scene, seed uint64, frame int) []kit.Buttons {
	inputs := []kit.Buttons{scene.Versus.Script(seed, frame, guesser), scene.Versus.Script(seed, frame, waiter)}
	if frame <= longestDelay {
		inputs[waiter] = 0 // It has no input until its input delay has passed.
	}
	return inputs
}

// lockstepPeer plays a scene on its script.
type lockstepPeer struct {
	*rollback.Session[kit.Buttons]
	scene  *kit.Scene
	world  physics.AnyWorld
	seed   uint64
	player int
	desync *rollback.DesyncError
}

// version is what two processes must agree on. It leaves out the default scene, as release 0.1 does.
func (l *lockstep) version() string {
	version := fmt.Sprintf("retrace lockstep -frames %d -seed %d", l.frames, l.seed)
	if l.scene != &duel.Scene {
		version += " -scene " + l.scene.Name
	}
	return version
}

// join starts a peer for a player, or for [rollback.Spectator]. The window is how many frames it may guess.
func (l *lockstep) join(player int, transport rollback.Transport, window int, planned fault.Fault, rejoin bool) (*lockstepPeer, error) {
	play, err := l.scene.New(1)
	if err != nil {
		return nil, err
	}
	p := &lockstepPeer{scene: l.scene, world: play.World, seed: l.seed, player: player}
	// A fault that had healed by the next check would show nothing, so it is tried out on
	// the inputs up to there.
	var later [][]kit.Buttons
	for frame := int(planned.Step); frame%framesPerCheck != 0 && frame < l.frames; frame++ {
		later = append(later, lockstepInputs(l.scene, l.seed, frame+1))
	}
	match, err := versus.Attach(l.scene, p.world)
	config := rollback.Config[kit.Buttons]{
		AnyWorld: p.world, Local: []int{player}, Transport: transport, Window: window, Rejoin: rejoin,
		Version:    l.version(),
		CheckEvery: framesPerCheck, Timeout: 5 * 60, Folder: l.folder,
		Step: func(f *rollback.Frame[kit.Buttons]) error {
			if f.Number == l.frames {
				f.End()
			}
			return match.StepWith(planned, f, later...)
		},
	}
	if player == waiter {
		// It runs behind by the longest delay, and gives its inputs that much early.
		config.Delay = longestDelay
	}
	if player == rollback.Spectator {
		config.Spectate = true
		config.Local = nil
	}
	if err == nil {
		p.Session, err = rollback.New(config)
	}
	if err != nil {
		p.world.Close()
		return nil, err
	}
	match.Describe(p.Recorder())
	return p, nil
}

func (p *lockstepPeer) close() {
	_ = p.Close() // Its recorder writes nothing that could fail.
	p.world.Close()
}

func (p *lockstepPeer) done() bool { return p.Ended() || p.desync != nil }

func (p *lockstepPeer) tick() error {
	var local []kit.Buttons
	if p.player != rollback.Spectator {
		local = append(local, lockstepInputs(p.scene, p.seed, p.InputFrame())[p.player])
	}
	_, err := p.Advance(local...)
	if desync, ok := errors.AsType[*rollback.DesyncError](err); ok {
		p.desync = desync
		return nil
	}
	return err
}
