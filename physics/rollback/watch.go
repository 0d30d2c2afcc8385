package rollback

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/record/capacity"
)

// trouble is what went wrong in one run of a frame, whether or not the game took notice.
type trouble struct {
	ranOut  capacitySet
	refusal error // the first
}

// watcher listens to a world for trouble.
type watcher struct {
	sim *sim.Sim
	trouble
}

func (*watcher) Before() {}

func (w *watcher) After(call tape.Record) {
	if call.Op == sim.Step.Op && w.sim.Overflow() != nil {
		w.ranOut.add(capacity.Contacts)
	}
}

func (w *watcher) Refused(call string, reason error) {
	if w.refusal == nil {
		w.refusal = fmt.Errorf("%s was refused: %w", call, reason)
	}
	if shortage, ok := errors.AsType[*fault.Capacity](reason); ok {
		if kind, known := capacity.Named(shortage.Name); known {
			w.ranOut.add(kind)
		}
	}
}
