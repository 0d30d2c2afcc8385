package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

// lockstepResult is how a check went: for the guessing peer, or for this process's.
type lockstepResult struct {
	OK        bool   `json:"ok"`
	Frames    int    `json:"frames"`
	Rollbacks int    `json:"rollbacks"`
	MaxDepth  int    `json:"maxDepth"`
	Checks    int    `json:"checks"` // that were equal
	Hash      string `json:"hash"`
	Dropped   bool   `json:"dropped"` // the other process went before the end

	Spectator *arrival `json:"spectator,omitempty"`
	Rejoined  *arrival `json:"rejoined,omitempty"`

	Recordings []string    `json:"recordings,omitempty"`
	Diff       *diffResult `json:"diff,omitempty"`

	desync     *rollback.DesyncError
	comparison *recording.Comparison
}

func (p *lockstepPeer) result() *lockstepResult {
	stats := p.Stats()
	return &lockstepResult{
		OK: p.desync == nil, Frames: p.Frame(), Rollbacks: stats.Rollbacks, MaxDepth: stats.MaxDepth, Checks: stats.Checks,
		Hash: hexHash(p.world.Hash()), desync: p.desync,
	}
}

// addVisits adds those who came during the check. One that went astray fails it.
func (r *lockstepResult) addVisits(came visits) error {
	r.Spectator = came.spectator
	r.Rejoined = came.rejoined
	for visit := range came.all {
		if visit.peer.desync != nil {
			return fmt.Errorf("%w: %w", errFailed, visit.peer.desync)
		}
		visit.Hash = hexHash(visit.peer.world.Hash())
	}
	return nil
}

// explain compares the recordings of a mismatch, if both are at hand.
func (r *lockstepResult) explain(paths [2]string) (err error) {
	var runs []*recording.Run
	for _, path := range paths {
		if path == "" {
			continue
		}
		run, err := recording.OpenFile(context.Background(), path, recording.ReadOptions{Engines: engines})
		if err != nil {
			return err
		}
		defer func() { _ = run.Close() }() // it was only read
		runs = append(runs, run)
		r.Recordings = append(r.Recordings, path)
	}
	if len(runs) == len(paths) {
		r.comparison, err = recording.Compare(context.Background(), runs[guesser], runs[waiter])
		if err == nil {
			r.Diff = new(diffResultOf(r.comparison))
		}
	}
	return err
}

func (r *lockstepResult) print(c console) (err error) {
	if c.json {
		err = printJSON(c, r)
	} else {
		r.printText(c)
	}
	switch {
	case r.desync != nil && r.desync.SaveErr != nil:
		return errors.Join(err, fmt.Errorf("%w: %w", errFailed, r.desync))
	case r.desync != nil:
		return verdict(false, err)
	case r.Dropped:
		return errors.Join(err, fmt.Errorf("%w: the peer went before all checks were made", errFailed))
	}
	return err
}

func (r *lockstepResult) printText(c console) {
	fmt.Fprintf(c.out, "frames %d, equal checks %d, rollbacks %d, deepest %d, hash %s\n", r.Frames, r.Checks,
		r.Rollbacks, r.MaxDepth, r.Hash)
	if r.Spectator != nil {
		fmt.Fprint(c.out, r.Spectator.describe("a spectator came"))
	}
	if r.Rejoined != nil {
		fmt.Fprint(c.out, r.Rejoined.describe("the waiting peer restarted"))
	}
	if r.desync == nil {
		return
	}
	fmt.Fprintf(c.out, "the check at frame %d differs in %v\n", r.desync.Frame, r.desync.Parts)
	switch {
	case r.comparison != nil:
		fmt.Fprintf(c.out, "A, guessing: %s\nB, waiting:  %s\n\n%v", r.Recordings[guesser], r.Recordings[waiter], r.comparison)
	case len(r.Recordings) == 1:
		fmt.Fprintf(c.out, "for the cause, fetch the other peer's recording, and run: retrace diff %s THEIRS\n", r.Recordings[0])
	}
}
