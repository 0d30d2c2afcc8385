package recording

import (
	"iter"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// FrameEnd is where a game marked the end of a frame, with [Recorder.Frame].
type FrameEnd struct {
	Number    uint64
	Step      uint64            // the world's count by then
	HashParts physics.HashParts // as it was recorded

	point history.ID
}

// Frames visits the ends of the run's frames in order, without those that were taken back.
// It reads nothing from the file.
func (r *Run) Frames() iter.Seq[FrameEnd] {
	return func(yield func(FrameEnd) bool) {
		var ends []history.ID
		for step := r.First(); step <= r.Last(); step++ {
			ends = r.frameEndsAt(ends, step)
			for _, id := range ends {
				parts, _ := r.hash(id) // only a guess can lack it
				if !yield(FrameEnd{Number: r.line.Point(id).Value, Step: step, HashParts: publicParts(parts), point: id}) {
					return
				}
			}
		}
	}
}

// frameEndsAt lists, in a buffer, the points at which frames end between a step and the next.
func (r *Run) frameEndsAt(buffer []history.ID, step uint64) []history.ID {
	if !r.has(step) || r.forgot(step) {
		return buffer[:0]
	}
	points := r.line.AppendPointsAfter(buffer[:0], step)
	return slices.DeleteFunc(points, func(id history.ID) bool { return r.line.Point(id).Kind != history.Frame })
}

// InputsAfter returns the inputs of the frame that follows one of [Run.Frames]. After the last of
// those, they are the inputs of a frame that the game began and did not finish, if there is one.
func (r *Run) InputsAfter(end FrameEnd) ([]Input, error) {
	if !slices.Contains(r.frameEndsAt(nil, end.Step), end.point) {
		return nil, fault.New(physics.ErrInvalid, "the run has no frame %d at step %d", end.Number, end.Step)
	}
	var inputs []Input
	for step := end.Step; step <= r.Last(); step++ {
		points, err := r.pointsAfter(step)
		if err != nil {
			return nil, err
		}
		for _, id := range points {
			if id <= end.point {
				continue
			}
			err := r.eachEntry(id, func(kind history.Entry, d *history.Decoder) error {
				if kind == history.Input {
					inputs = append(inputs, r.readInput(d))
				}
				return r.checkEntryCount(len(inputs))
			})
			if err != nil || r.line.Point(id).Kind == history.Frame {
				return inputs, err
			}
		}
	}
	return inputs, nil
}

// FinishFrame makes the calls that the game made after the cursor's step, up to the end of that
// frame. The world is then as the game drew it, with the game block that it stored after Step.
// Without a [Recorder.Frame] before the next step, it does nothing; a session marks every frame.
//
// [Cursor.Next] goes on from there. A seek to the same step, or [Cursor.NextCall], takes those calls back.
func (c *Cursor) FinishFrame() error {
	if !c.run.has(c.step) {
		return c.run.errOutside(c.step)
	}
	c.path = c.run.frameEndsAt(c.path, c.step)
	if len(c.path) == 0 {
		return nil
	}
	return c.seekFrameEnd(c.path[0])
}

// SeekFrame moves to the end of a frame, where the world is as the game drew it, and as the next frame
// found it. If several frames have the number, as when one recorder has followed two sessions, it takes
// the one nearest to the cursor. It goes on from there as after [Cursor.FinishFrame].
func (c *Cursor) SeekFrame(number uint64) error {
	r := c.run
	from := min(max(c.step, r.First()), r.Last())
	for distance := range max(from-r.First(), r.Last()-from) + 1 {
		// A step below 0 wraps round to one that the run lacks.
		for _, step := range [2]uint64{from + distance, from - distance} {
			c.path = r.frameEndsAt(c.path, step)
			for _, id := range slices.Backward(c.path) {
				if r.line.Point(id).Value == number {
					return c.seekFrameEnd(id)
				}
			}
		}
	}
	return fault.New(physics.ErrInvalid, "the run has no end of frame %d", number)
}

func (c *Cursor) seekFrameEnd(end history.ID) error {
	if err := c.jumpToward(end); err != nil {
		return err
	}
	for _, id := range slices.Backward(c.path) {
		if err := c.play(id); err != nil {
			return err
		}
	}
	c.arrive(end)
	return nil
}
