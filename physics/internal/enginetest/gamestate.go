package enginetest

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

// The clauses on a game's own state, inside the world and outside it.

// listLength returns the length of the first list in the game block.
func (w world) listLength() schema.Field {
	t := gameblock.Parse(string(w.core.Simulation.GameBlock().GameNames.Rows))
	for at := range t.Size {
		if f := t.At(at); strings.HasSuffix(f.Name, ".length") {
			return f
		}
	}
	w.suite.Fatal("the game block has no list")
	return schema.Field{}
}

func (s suite) forgedListIsRefused() {
	w := s.sample()
	length := w.listLength()
	table := w.core.Spec.Model.TableOf(gameblock.KindGame).Index
	start := w.records(w.taped(func() {}))[0]
	for forged, reason := range map[uint32]string{200: length.Name + " is 200", 1 << 31: "holds at most", 0: "its list has a length of 0"} {
		data := w.snapshot()
		binary.LittleEndian.PutUint32(RowsIn(w.AnyWorld, data)[table][length.Offset:], forged)
		s.mentions(w.refusesSnapshot("a snapshot with a forged length", physics.ErrFormat, Resealed(data)), reason)

		body := make([]byte, engine.SetGame.Layout.Size)
		for _, word := range []uint32{uint32(length.Offset), uint32(length.Size), forged} {
			body = binary.LittleEndian.AppendUint32(body, word)
		}
		patch := tape.Record{Op: engine.SetGame.Op, Body: body}
		s.mentions(w.refusesTape("a tape with a forged length", physics.ErrFormat, w.join(start, patch)), reason)
	}
}

// counterConfig plays a walk's world without its calls, beside a counter that Save and Load carry.
func (s suite) counterConfig(w world, count func(frame int) uint8) rollback.Config[uint8] {
	state := []byte{1, 2, 3}
	return rollback.Config[uint8]{
		AnyWorld: w.AnyWorld, HashSave: true, CheckEvery: 10, Folder: s.TempDir(),
		Save: func(dst []byte) ([]byte, error) { return append(dst, state...), nil },
		Load: func(saved []byte) error {
			copy(state, saved)
			return nil
		},
		Step: func(f *rollback.Frame[uint8]) error {
			state[0] += f.Inputs[0] + f.Inputs[1]
			state[2] += count(f.Number)
			w.step()
			return nil
		},
	}
}

func (s suite) savedStateIsChecked() {
	const strayAt = 25
	link := &rollback.Link{Seed: 1, Delay: 3}
	var peers [2]*rollback.Session[uint8]
	for player := range peers {
		config := s.counterConfig(s.walk(0), func(frame int) uint8 {
			if frame == strayAt {
				return uint8(player)
			}
			return 1
		})
		config.Local = []int{player}
		config.Transport = link.Transport(player)
		var err error
		peers[player], err = rollback.New(config)
		s.check(err)
		s.Cleanup(func() { _ = peers[player].Close() }) // it reports only what Advance has
	}
	errs := make([]error, len(peers))
	for tick := 0; tick < matchFrames && slices.Contains(errs, nil); tick++ {
		link.Tick()
		for player, peer := range peers {
			_, errs[player] = peer.Advance(input(tick, player))
		}
	}
	var runs [2]*recording.Run
	for player, err := range errs {
		desync, found := errors.AsType[*rollback.DesyncError](err)
		if !found || desync.Frame != 30 || desync.Parts != 1<<physics.PartGame || peers[player].Stats().Rollbacks == 0 {
			s.Fatalf("a counter that strays in frame %d gives %v", strayAt, err)
		}
		s.mentions(err, "what Save returns")
		runs[player], err = recording.OpenFile(s.Context(), desync.Path, recording.ReadOptions{Engines: []physics.Engine{s.walk(0).Engine()}})
		s.check(err)
		s.Cleanup(func() { s.check(runs[player].Close()) })
		s.check(runs[player].Verify(s.Context()))
	}
	found, err := recording.Compare(s.Context(), runs[0], runs[1])
	s.check(err)
	if found.Frame != strayAt || found.Cause != recording.CauseSaved || !strings.Contains(found.Reason, "from byte 2 of 3") || found.Objects[0].Fields[0].A.Name != "[2]" {
		s.Errorf("want byte 2 in frame %d:\n%v", strayAt, found)
	}
}

func (s suite) changeOutsideStepIsReported() {
	w := s.walk(0)
	session, err := rollback.New(rollback.Config[uint8]{
		AnyWorld: w.AnyWorld, FailOnOutsideChange: true,
		Step: func(f *rollback.Frame[uint8]) error {
			w.playFrame(f.Inputs)
			return nil
		},
	})
	s.check(err)
	defer func() { s.check(session.Close()) }()
	for frame := range 30 {
		_, err := session.Advance(input(frame, 0), input(frame, 1))
		s.check(err)
	}
	s.Nudge(w.AnyWorld)
	_, err = session.Advance(0, 0)
	change, found := errors.AsType[*rollback.OutsideChangeError](err)
	if !found || change.Frame != 30 || len(change.Sites) == 0 || !strings.Contains(change.Sites[0], "_test.go:") {
		s.Errorf("a call after frame 30 gives %v", err)
	}
}
