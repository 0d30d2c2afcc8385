package recording

import (
	"bytes"
	"context"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Mismatch is a step at which this machine does not give what was recorded.
type Mismatch struct {
	Step  uint64
	Parts physics.PartSet // none, if it is the step's keyframe that is wrong
}

func (m *Mismatch) Error() string {
	if m.Parts == 0 {
		return fmt.Sprintf("the keyframe of step %d is not the state that its calls lead to", m.Step)
	}
	return fmt.Sprintf("step %d differs from its recorded hash, in %v", m.Step, m.Parts)
}

// Verify plays the run from its start, and checks each step and frame against its recorded
// hash. That shows that this machine agrees with the one that wrote it. The error is a
// [*Mismatch] if it does not, and a [physics.ErrVersion] for another solver revision.
func (r *Run) Verify(ctx context.Context) error {
	r.recorder.endPending()
	if err := r.checkRepeatable(); err != nil {
		return err
	}
	c, err := r.Cursor()
	if err != nil {
		return err
	}
	defer c.Close()
	var ours []byte
	check := func(id history.ID) error {
		step := c.step
		if c.at == history.None { // calls of the next step came before this frame's end
			step++
		}
		stored, ok := r.hash(id)
		if !ok {
			return fault.New(physics.ErrFormat, "step %d has no hash", step)
		}
		if parts := differingParts(stored, c.hash()); parts != 0 {
			return &Mismatch{step, parts}
		}
		if r.line.Point(id).Flags&history.HasKeyframe != 0 {
			theirs, err := r.keyframe(id)
			if err != nil {
				return err
			}
			ours = c.core.BareSnapshotInto(ours)
			if !bytes.Equal(ours, theirs) {
				return &Mismatch{Step: step}
			}
		}
		return r.reportStep(ctx, c.step)
	}
	if err := check(c.at); err != nil {
		return err
	}
	return c.playToEnd(check)
}

// checkRepeatable refuses a run that this engine cannot repeat bit for bit.
func (r *Run) checkRepeatable() error {
	c := r.source.catalog
	if c.Native() {
		return nil
	}
	return fault.New(physics.ErrVersion, "it was recorded by Retrace %s (format %d, solver revision %d), whose bits this release does not repeat (%s, format %d, revision %d)",
		c.Engine, c.Format, c.Revision, physics.Version, c.Spec().Version.Format, c.Spec().Version.Revision)
}
