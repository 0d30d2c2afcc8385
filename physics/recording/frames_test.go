package recording_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func TestACursorSeeksToTheEndOfAnyFrame(t *testing.T) {
	for name, start := range recorders {
		t.Run(name, func(t *testing.T) {
			g := start(newGame(t), recording.Options{})
			const frames = 12
			var hashes [frames]uint64
			for frame := range uint64(frames) {
				g.rec.Input(0, []byte{byte(frame)})
				for range frame % 3 { // a frame takes no step, one or two
					check(t, g.Step(1.0/60, 4))
				}
				g.Body(g.ball).SetSpin(float32(frame))
				hashes[frame] = g.Hash()
				g.rec.Frame(frame)
			}
			g.rec.Input(0, []byte{frames})
			run := g.run()
			c := must(run.Cursor())
			defer c.Close()
			ends := slices.Collect(run.Frames())
			for _, frame := range []uint64{11, 0, 5, 6, 5, 3, 2, 9, 9, 1} {
				check(t, c.SeekFrame(frame))
				end := ends[frame]
				if c.World().Hash() != hashes[frame] || c.World().HashParts() != end.HashParts || c.Step() != end.Step || end.Number != frame {
					t.Errorf("frame %d is not as the game left it, at step %d", frame, c.Step())
				}
				if inputs := must(run.InputsAfter(end)); len(inputs) != 1 || inputs[0].Data[0] != byte(frame+1) {
					t.Errorf("frame %d is followed by the inputs %v", frame, inputs)
				}
			}
			if err := c.SeekFrame(frames); !errors.Is(err, physics.ErrInvalid) || c.World().Hash() != hashes[1] {
				t.Errorf("a seek to an unfinished frame gives %v, or moves the cursor", err)
			}
			if _, err := run.InputsAfter(recording.FrameEnd{Number: 3, Step: 3}); !errors.Is(err, physics.ErrInvalid) {
				t.Errorf("a made-up frame gives %v", err)
			}
		})
	}
}
