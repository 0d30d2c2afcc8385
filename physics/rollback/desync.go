package rollback

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// DesyncError says that two peers reached different states from the same inputs.
// Every peer gets one, and the session stops.
type DesyncError struct {
	// Frame is the first checked frame that differs. The cause lies after Agreed, the
	// last that did not.
	Frame, Agreed int
	// Parts is what differs. It is empty if only one of the two ended at Frame.
	Parts physics.PartSet
	// Players has one player from each of the two peers, the lower first. If a spectator
	// differs from a player, the second is [Spectator], and only that spectator gets the error.
	Players [2]int
	// Shortage is the likely cause, if there was one since Agreed. Otherwise it is nil.
	Shortage *Shortage

	// Path is this peer's recording, which goes back to Agreed at least. It is named
	// like "desync-5f3a91c2-player0.rtr", with the same number at every peer. If
	// Config.Recorder only writes a file, it is that file, which has been flushed. It is
	// empty if SaveErr is set, or if the recorder only writes to a stream.
	Path    string
	SaveErr error

	hashSave bool // the part PartGame has what Save returns
}

func (e *DesyncError) summary() string {
	what := "in " + e.Parts.String()
	if e.Parts == 0 {
		what = "where only one of them ended"
	}
	if e.hashSave && e.Parts.Has(physics.PartGame) {
		what += " (the game block, or what Save returns)"
	}
	if e.Shortage != nil {
		what += ": " + e.Shortage.describe(e.Players)
	}
	who := fmt.Sprintf("players %d and %d", e.Players[0], e.Players[1])
	if e.Players[1] == Spectator {
		who = peerName(e.Players[0]) + " and " + peerName(Spectator)
	}
	return fmt.Sprintf("%s are out of sync at frame %d, %s", who, e.Frame, what)
}

// peerName names a peer by one of its players.
func peerName(player int) string {
	if player == Spectator {
		return "this spectator"
	}
	return fmt.Sprintf("player %d", player)
}

func (e *DesyncError) Error() string {
	text := e.summary()
	switch {
	case e.SaveErr != nil:
		return fmt.Sprintf("%s; the recording was not saved: %v", text, e.SaveErr)
	case e.Shortage != nil && e.Path != "":
		return fmt.Sprintf("%s; give both worlds the same capacities, with room to spare (this peer's recording is %s)", text, e.Path)
	case e.Path != "":
		return fmt.Sprintf("%s; for the cause, give retrace diff their recordings (this peer's is %s)", text, e.Path)
	}
	return text + "; for the cause, give retrace diff their recordings"
}

// keepUncheckedSteps lets the flight recorder forget only what all peers have agreed on.
func (s *Session[I]) keepUncheckedSteps() {
	if agreed := s.net.agreedChecks(); agreed > 0 {
		s.timeline.Recorder.KeepFrom(s.checked[agreed%streamLength].step)
	}
}

// desync turns the network's mismatch into an error, and saves the recording.
func (s *Session[I]) desync() *DesyncError {
	m := s.net.mismatch
	a, b := int(m.Players[0]), int(m.Players[1])
	e := &DesyncError{
		Frame:    int(m.Frame),
		Agreed:   s.stats.Agreed,
		Parts:    m.Parts,
		Players:  [2]int{min(a, b), max(a, b)},
		Shortage: m.Shortage.public(s.timeline.core.Spec.Model),
		hashSave: s.timeline.HashSave,
	}
	s.timeline.Recorder.Note(e.summary())
	e.Path, e.SaveErr = s.saveRecording(s.runLeadingTo(e.Frame))
	return e
}

// runLeadingTo returns the run that leads to a disputed frame, or nil if none is kept. That
// is the recorder's, unless a later frame has restored the world, as for a new round.
func (s *Session[I]) runLeadingTo(frame int) *recording.Run {
	run := s.timeline.Recorder.Run()
	at := slices.IndexFunc(s.checked[:], func(m frameEnd) bool { return m.frame == frame })
	if run == nil || at < 0 {
		return run
	}
	s.timeline.Recorder.Confirm(uint64(frame))
	leads := func(r *recording.Run) bool {
		step, _ := r.Confirmed()
		return step == s.checked[at].step
	}
	if leads(run) {
		return run
	}
	for _, back := range slices.Backward(slices.Collect(run.Rollbacks())) {
		if before, err := run.Guess(back); err == nil && leads(before) {
			return before
		}
	}
	return run
}

func (s *Session[I]) saveRecording(run *recording.Run) (path string, err error) {
	// A recorder that also keeps a run reports a failure of its file when it is closed.
	flushErr := s.timeline.Recorder.Flush()
	switch {
	case run == nil && flushErr != nil:
		return "", flushErr
	case run == nil:
		return s.timeline.Recorder.Path(), nil
	}
	folder := cmp.Or(s.timeline.Folder, os.TempDir())
	who := fmt.Sprintf("player%d", s.net.local.first())
	if s.timeline.Spectate {
		who = fmt.Sprintf("spectator-%08x", s.net.session)
	}
	path = filepath.Join(folder, fmt.Sprintf("desync-%08x-%s.rtr", s.net.match, who))
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	if err := run.Save(context.Background(), path, recording.Recording); err != nil {
		return "", err
	}
	return path, nil
}
