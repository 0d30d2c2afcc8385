package rollback

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/record/capacity"
)

// frameFaults is what went wrong in one run of a frame, whether or not the game took notice.
type frameFaults struct {
	ranOut  capacitySet
	refusal error // the first
}

// faultListener listens to a world for trouble.
type faultListener struct {
	core *engine.Core
	frameFaults
}

func (*faultListener) Before() {}

func (w *faultListener) After(call tape.Record) {
	if call.Op == engine.Step.Op {
		w.noteShortage(w.core.Simulation.Overflow())
	}
}

func (w *faultListener) Refused(call string, reason error) {
	if w.refusal == nil {
		w.refusal = fmt.Errorf("%s was refused: %w", call, reason)
	}
	w.noteShortage(reason)
}

// noteShortage remembers the capacity that an error says has run out, if it names one.
func (w *faultListener) noteShortage(err error) {
	if shortage, ok := errors.AsType[*fault.Capacity](err); ok {
		if kind, known := capacity.Named(w.core.Spec.Model, shortage.Name); known {
			w.ranOut.add(kind)
		}
	}
}
