// Package engine is what every engine has in common. A [Spec] describes an engine, and each
// of its simulations embeds a [Core], which runs calls, counts refusals, keeps the journal,
// tells listeners, and takes snapshots, checkpoints and hashes. The package knows no dimension: it reaches
// a state only as tables of bytes, and physics only through [Simulation].
package engine

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/retrace/retrace/physics/internal/core/checkpoint"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/workers"
)

// Simulation is what an engine gives its core.
type Simulation interface {
	// Base returns the embedded core, which provides this method.
	Base() *Core

	// Stores, GameBlock and Clock read the present state.
	Stores() *schema.Stores
	GameBlock() *gameblock.Block
	Clock() (step uint64, seconds float64)

	// Advance takes one step, whose arguments are in range.
	Advance(dt float32, substeps int32)
	// Overflow returns a *fault.Capacity if the last step had too little room, or else nil.
	Overflow() error

	// A restore reads the snapshot into the tables that Staging returns, and checks each
	// field. CheckStaged then checks the structure. With assets, that includes their users: see [Core.StagedAssets].
	Staging() (*schema.Stores, *gameblock.Block)
	CheckStaged() error
	// CheckStructure runs the checks of CheckStaged on the present state, and only reads.
	CheckStructure() error

	// A restore, of a snapshot or a checkpoint, shows the scratch the rows of the present state that it replaces.
	// RebuildScratch follows once all rows are in place.
	checkpoint.Scratch
	RebuildScratch()

	// Trial returns another simulation that accepts just the snapshots that this one does,
	// for a tape to be tried on. It may return reusable, which is nil or an earlier result.
	Trial(reusable Simulation) Simulation
	// Close ends the workers.
	Close()
}

// Core is the part of a simulation that is the same in every engine. None of it is state.
type Core struct {
	Spec       *Spec
	Simulation Simulation

	// The arguments of the running call. Keeping them here keeps them off the heap.
	args [maxArgsSize / 8]uint64
	tail []byte

	assets assets

	gameChecker gameblock.Checker

	workers  *workers.Pool
	team     *snapshot.Team
	follower *follower
	tracker  *checkpoint.Tracker // nil until one is needed

	journal journal
	trials  sync.Pool // of the Simulation that a tape is tried on, which lasts only while tapes keep coming

	listeners []Listener
	heard     []byte // the last call, as the listeners are given it
	snapshots atomic.Uint32

	misuses    int
	lastMisuse error
}

// Init ties a core to the simulation that embeds it, whose state is allocated and empty. Snapshots, checkpoints
// and restores use the workers of its steps.
func (c *Core) Init(spec *Spec, s Simulation, pool *workers.Pool) {
	c.Spec = spec
	c.Simulation = s
	c.workers = pool
	c.team = snapshot.NewTeam(pool)
	c.follower = newFollower(s, pool)
	if spec.HasAssets() {
		c.initAssets()
	}
}

// Base implements part of [Simulation].
func (c *Core) Base() *Core { return c }

// Refuse names the call that an error came from, and counts it if it is a misuse. It returns
// nil for nil.
func (c *Core) Refuse(call string, reason error) error {
	if reason == nil {
		return nil
	}
	for _, l := range c.listeners {
		l.Refused(call, reason)
	}
	err := fmt.Errorf("%s: %w", call, reason)
	if errors.Is(err, fault.ErrInvalid) || errors.Is(err, fault.ErrLimit) {
		c.misuses++
		c.lastMisuse = err
	}
	return err
}

// Misuses returns how many calls were refused for their arguments, and the last such error.
func (c *Core) Misuses() (int, error) { return c.misuses, c.lastMisuse }

// StepCount returns how many steps have led to the present state.
func (c *Core) StepCount() uint64 {
	step, _ := c.Simulation.Clock()
	return step
}

// Capacities returns the capacities of the state.
func (c *Core) Capacities() schema.Capacities { return c.Simulation.Stores().Capacities }

// HasEvents reports whether the last step reported anything to the game.
func (c *Core) HasEvents() bool {
	stores := c.Simulation.Stores()
	for i := range stores.Model.Tables {
		if stores.Model.Tables[i].Events && stores.At(i).Len() > 0 {
			return true
		}
	}
	return false
}

// Validate runs a restore's checks on the present state. It only reads the world.
func (c *Core) Validate() error {
	if err := snapshot.CheckFields(c.Simulation.Stores()); err != nil {
		return err
	}
	if err := c.assets.present.Check(); err != nil {
		return err
	}
	if err := c.Simulation.CheckStructure(); err != nil {
		return err
	}
	var checker gameblock.Checker // not the core's, since many goroutines may validate at once
	return checker.Check(c.Simulation.GameBlock())
}
