package enginetest

import (
	"errors"

	"github.com/retrace/retrace/physics/internal/enginetest/churntest"
	"github.com/retrace/retrace/physics/rollback"
)

// The clauses on rollback sessions, which must work with no code that knows the engine.

// matchFrames is the length of a match.
const matchFrames = 90

// input changes every few frames, so that guesses are often wrong.
func input(frame, player int) uint8 { return uint8(frame / (5 + 2*player)) }

// playFrame makes the calls that both players' inputs choose, and steps.
func (w world) playFrame(inputs []uint8) {
	w.seed = uint64(inputs[0])<<8 | uint64(inputs[1])
	w.frames(1)
}

// playMatch plays two peers against each other on a bad link, until both have ended or one
// fails. If strayAt is a frame, the second peer makes an extra call in it. Each world is prepared first.
func (s suite) playMatch(strayAt int, prepare func(world)) (worlds [2]world, rollbacks int, err error) {
	link := &rollback.Link{Seed: 1, Delay: 3, Jitter: 2, Loss: 0.1}
	var peers [2]*rollback.Session[uint8]
	for player := range peers {
		w := s.walk(0)
		worlds[player] = w
		prepare(w)
		peers[player], err = rollback.New(rollback.Config[uint8]{
			AnyWorld: w.AnyWorld, Local: []int{player}, Transport: link.Transport(player), CheckEvery: 10, Folder: s.TempDir(),
			Step: func(f *rollback.Frame[uint8]) error {
				if player == 1 && f.Number == strayAt {
					s.Nudge(w.AnyWorld)
				}
				w.playFrame(f.Inputs)
				if f.Number == matchFrames {
					f.End()
				}
				return nil
			},
		})
		s.check(err)
		s.Cleanup(func() { _ = peers[player].Close() }) // it reports only what Advance has
	}
	var taken [2]int
	for range 20 * matchFrames {
		link.Tick()
		for player, peer := range peers {
			took, err := peer.Advance(input(taken[player]+1, player))
			if err != nil {
				return worlds, 0, err
			}
			if took {
				taken[player]++
			}
		}
		if peers[0].Ended() && peers[1].Ended() {
			return worlds, peers[0].Stats().Rollbacks + peers[1].Stats().Rollbacks, nil
		}
	}
	return worlds, 0, errors.New("the match did not end")
}

func (s suite) sessionConverges() {
	var watchers []*assetWatcher
	worlds, rollbacks, err := s.playMatch(0, func(w world) { watchers = append(watchers, w.watchAssets()) })
	s.check(err)
	if worlds[0].core.Spec.HasAssets() && watchers[0].restored+watchers[1].restored == 0 {
		s.Error("no rollback has taken back the making or the destroying of an asset")
	}
	want := s.walk(0)
	for frame := 1; frame <= matchFrames; frame++ {
		want.playFrame([]uint8{input(frame, 0), input(frame, 1)})
	}
	if worlds[0].Hash() != want.Hash() || worlds[1].Hash() != want.Hash() || rollbacks < 10 {
		s.Errorf("after %d rollbacks the peers have %x and %x, want %x", rollbacks, worlds[0].Hash(), worlds[1].Hash(), want.Hash())
	}
}

func (s suite) sessionSurvivesChurn() {
	newGame := func() churntest.Game {
		w := s.walk(0)
		return churntest.Game{World: w.AnyWorld, Frame: func(choice uint64) {
			w.seed = choice
			w.frames(1)
		}}
	}
	var total churntest.Tally
	for seed := range uint64(2) {
		total.Add(churntest.Play(s.T, seed, 250, newGame))
	}
	if total.Returns == 0 || total.Loads <= total.Returns {
		s.Errorf("the matches were too tame: %+v", total)
	}
}

func (s suite) sessionFindsDesync() {
	_, _, err := s.playMatch(40, func(world) {})
	desync, found := errors.AsType[*rollback.DesyncError](err)
	if !found || desync.Frame != 40 || desync.SaveErr != nil {
		s.Fatalf("a call in frame 40 at one peer gives %v", err)
	}
}

func (s suite) syncTestWorks() {
	const readAt = 60
	// test plays a walk. If leaky, one frame reads a variable outside the world, which a much later one writes.
	test := func(w world, leaky bool) error {
		written := false
		step := func(f *rollback.Frame[uint8]) error {
			if f.Number == readAt && written {
				s.Nudge(w.AnyWorld)
			}
			written = written || leaky && f.Number == matchFrames
			w.playFrame(f.Inputs)
			return nil
		}
		return rollback.SyncTest(rollback.Config[uint8]{AnyWorld: w.AnyWorld, Step: step}, matchFrames, input)
	}
	w := s.walk(0)
	watcher := w.watchAssets()
	s.check(test(w, false))
	if w.core.Spec.HasAssets() && watcher.restored < 2 {
		s.Error("no repeat has taken back the making or the destroying of an asset")
	}

	err := test(s.walk(0), true)
	found, isSyncError := errors.AsType[*rollback.SyncError](err)
	if !isSyncError || found.Frame != readAt || found.Comparison == nil || found.Comparison.CallB == nil {
		s.Fatalf("a call that only the second pass makes in frame %d gives %v", readAt, err)
	}
}
