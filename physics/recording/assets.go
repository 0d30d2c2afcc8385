package recording

import (
	"errors"
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// A run's calls and keyframes name assets, such as meshes, by digest, and its log keeps each once.

// library is the [asset.Library] of a cursor's world.
type library struct {
	log *history.Log
	// borrowed is nil, or the assets of a state that the cursor has taken from another run.
	borrowed *asset.Set
}

func (l *library) Load(d asset.Digest, maxMemory int64) (asset.Asset, error) {
	if l.borrowed != nil && l.borrowed.Find(d) != nil {
		return l.borrowed.Find(d), nil
	}
	return l.log.Load(d, maxMemory)
}

// withRemedy says how to raise the memory limit, if that is what some assets did not fit.
func withRemedy(err error) error {
	if errors.Is(err, asset.ErrMemory) {
		return fmt.Errorf("%w: raise it with -max-memory, or ReadOptions.MaxMemory", err)
	}
	return err
}

// namesAssets reports whether a record may need more bytes to stand on a tape.
func (c *Cursor) namesAssets(r tape.Record) bool {
	spec := c.core.Spec
	if r.Op == engine.Restore.Op {
		return spec.HasAssets()
	}
	return !spec.Calls.Numbered(r.Op).DigestIn(r.Body).IsZero()
}

// addAssets gives the records of a step the assets that a replay lacks when it comes to them. Only the state
// at each call says which those are, so the cursor makes the calls of a step that names any. It stops once it
// has added more than some bytes, and returns how many it added.
func (c *Cursor) addAssets(step uint64, records []tape.Record, maxBytes int64) (added int64, err error) {
	if !slices.ContainsFunc(records, c.namesAssets) {
		return 0, nil
	}
	if err := c.Seek(step - 1); err != nil {
		return 0, err
	}
	for i := 0; i < len(records) && added <= maxBytes; i++ {
		before := records[i].Size()
		if err := c.addAssetsOfNextCall(&records[i]); err != nil {
			return 0, err
		}
		added += int64(records[i].Size() - before)
	}
	return added, nil
}

func (c *Cursor) addAssetsOfNextCall(record *tape.Record) error {
	present := c.core.PresentAssets()
	if record.Op == engine.Restore.Op {
		before := present.Clone()
		err := c.nextAcceptedCall()
		record.Body = c.core.PartialSnapshotInto(nil, before)
		return err
	}
	d := c.core.Spec.Calls.Numbered(record.Op).DigestIn(record.Body)
	isNew := !d.IsZero() && present.Find(d) == nil
	if err := c.nextAcceptedCall(); err != nil || !isNew {
		return err
	}
	a := present.Find(d)
	if a == nil { // The call has only looked at it.
		var err error
		a, err = c.library.Load(d, c.run.source.options.MaxMemory)
		if err != nil {
			return err
		}
	}
	record.Asset = a.Bytes()
	return nil
}

// nextAcceptedCall makes the next call that was not refused.
func (c *Cursor) nextAcceptedCall() error {
	for {
		call, ok := c.NextCall()
		switch {
		case !ok && c.err == nil:
			return fault.New(physics.ErrFormat, "the calls of step %d end early", c.step+1)
		case !ok || !isRefused(call):
			return c.err
		}
	}
}
