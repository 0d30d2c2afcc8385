package sim

import (
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// The versions that stored bytes carry. Raise Format when a record or a call
// changes its layout, and Revision when a step gives other bits.
const (
	Format   = 1
	Revision = 1
)

// Calls is every kind of call on a 3D world.
var Calls = engine.NewCallSet(state.Vocabulary)

// Call is a kind of call, with the type of its arguments.
type Call[A any] = engine.Call[*Sim, A]

// arguments is a pointer to a call's struct. [engine.Declare] says what its methods must do.
type arguments[A any] interface {
	*A
	check(s *Sim) error
	apply(s *Sim)
}

// declare adds a call to [Calls]. Its number is part of the tape format, and its name is permanent.
func declare[A any, P arguments[A]](op tape.Op, name string, options ...engine.Option) Call[A] {
	check := func(args *A, s *Sim) error { return P(args).check(s) }
	apply := func(args *A, s *Sim) { P(args).apply(s) }
	return engine.Declare(Calls, op, name, check, apply, options...)
}
