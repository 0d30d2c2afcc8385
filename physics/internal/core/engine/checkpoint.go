package engine

import (
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/checkpoint"
	"github.com/retrace/retrace/physics/internal/core/fpmode"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// Tracker returns what follows the writes to the state. The first call starts it, and so is a write.
// A world that never needs one marks no pages.
func (c *Core) Tracker() *checkpoint.Tracker {
	if c.tracker == nil {
		c.tracker = checkpoint.NewTracker(c.Simulation.Stores(), &c.assets.present, c.workers)
	}
	return c.tracker
}

// Hash returns the hash of each part of the state. It only reads the world.
func (c *Core) Hash() snapshot.Parts {
	if c.tracker == nil {
		return snapshot.Hash(c.Simulation.Stores())
	}
	return c.tracker.Hash()
}

// SaveCheckpoint has a checkpoint hold the present state. To a listener, it is a snapshot.
func (c *Core) SaveCheckpoint(k *checkpoint.Checkpoint) {
	c.Tracker().Save(k)
	c.countSnapshot()
}

// RestoreCheckpoint puts the world in the state that one of its own checkpoints holds. To a journal, it is a
// restore of that state's snapshot. To a listener, it is a restore without its bytes.
func (c *Core) RestoreCheckpoint(k *checkpoint.Checkpoint) error {
	mode, err := fpmode.Enter()
	if err != nil {
		return err
	}
	defer mode.Leave()
	for _, l := range c.listeners {
		l.Before()
	}
	replaced := c.restoreTablesAndAssets(k)
	defer c.assets.endCall()
	c.Simulation.RebuildScratch()
	if c.journal.running {
		c.addStateTo(&c.journal.writer, replaced)
	}
	for _, l := range c.listeners {
		l.After(tape.Record{Op: Restore.Op})
	}
	return nil
}

// restoreTablesAndAssets returns the assets that the world had before.
func (c *Core) restoreTablesAndAssets(k *checkpoint.Checkpoint) (replaced *asset.Set) {
	a := &c.assets
	if a.present.IsStill(k.Assets()) {
		c.tracker.Restore(k, c.follower.scratch)
		return &a.present
	}
	a.staged.StageHeld(k.Assets())
	c.tracker.Restore(k, c.follower.scratch)
	a.present.Swap(&a.staged)
	return &a.staged
}
