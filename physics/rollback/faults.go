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
	ranOut      capacitySet
	refusal     error // the first
	setGameData bool  // which is a fault only with Config.HashSave
}

// faultListener collects the faults of the frame that is running.
type faultListener struct {
	core *engine.Core
	frameFaults
}

func (*faultListener) Before() {}

func (l *faultListener) After(call tape.Record) {
	if call.Op == engine.Step.Op {
		l.noteShortage(l.core.Simulation.Overflow())
	}
	if call.Op == engine.SetGameData.Op {
		l.setGameData = true
	}
}

func (l *faultListener) Refused(call string, reason error) {
	if l.refusal == nil {
		l.refusal = fmt.Errorf("%s was refused: %w", call, reason)
	}
	l.noteShortage(reason)
}

// noteShortage remembers the capacity that an error says has run out, if it names one.
func (l *faultListener) noteShortage(err error) {
	if shortage, ok := errors.AsType[*fault.Capacity](err); ok {
		if kind, known := capacity.Named(l.core.Spec.Model, shortage.Name); known {
			l.ranOut.add(kind)
		}
	}
}
