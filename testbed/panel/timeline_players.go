package panel

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// drawInputs draws a lane for each player's inputs.
func (t *Timeline) drawInputs(c *ui.Canvas, s *session.Session) {
	steps := s.Tracks()[0].Steps()
	if len(t.Inputs.Lanes) == 0 {
		t.drawLane(c, s, lane{t.Rows.Inputs[0], steps, nil, ui.Violet, "inputs", "There are none. A game records them with Recorder.Input."})
	}
	for i, player := range t.Inputs.Lanes {
		row := t.Rows.Inputs[i]
		if row.Empty() {
			return
		}
		name := fmt.Sprintf("player %d", player.Player)
		if more := len(t.Inputs.Lanes) - i - 1; more > 0 && t.Rows.Inputs[i+1].Empty() {
			name += fmt.Sprintf(", of %d", len(t.Inputs.Lanes))
		}
		t.drawLane(c, s, lane{row, steps, player.Active, ui.Violet, name, "Steps whose input is not all zero. A brighter mark is a change of input."})
		t.Axis.Lane(c, ui.Inset(row, 0, c.Px(2)), player.Changes, render.Mix(ui.Well, ui.Violet, 0.95))
		if c.In.Over(row) {
			step := t.Axis.Step(c.In.Pointer.X)
			text := fmt.Sprintf("Step %d, player %d: %s", step, player.Player, inputAt(s.Run(), step, player.Player))
			c.Hint(row, text)
			c.CopyableAs(row, text)
		}
	}
}

// inputAt describes a player's last input before a step.
func inputAt(run *recording.Run, step uint64, player int) string {
	inputs, _ := run.Inputs(step) // The list of calls reports a step that cannot be read.
	for _, in := range slices.Backward(inputs) {
		if in.Player == player {
			return describeInput(in, nil)
		}
	}
	return "no input"
}
