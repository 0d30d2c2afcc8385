package panel

import (
	"fmt"
	"image"
	"strings"

	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Status is the bar at the bottom, of what the shown world holds and what the run costs.
type Status struct {
	memo    inspect.Memo[inspect.Position]
	counts  session.Counts
	hash    uint64
	altered bool // the hash is not the one that was recorded
}

// Counts returns the counts that were last drawn.
func (b *Status) Counts() session.Counts { return b.counts }

// Draw draws the bar.
func (b *Status) Draw(c *ui.Canvas, area image.Rectangle, s *session.Session) {
	row := ui.Inset(ground(c, area, ui.CutTop), c.Px(ui.Margin), 0)
	b.memo.Refresh(s, inspect.PositionOf(s), func() {
		state := s.State(0)
		b.counts = state.Counts()
		b.hash = state.Hash()
		recorded, known := s.Run().HashParts(s.Step())
		b.altered = known && s.Applied() == 0 && b.hash != recorded.Sum()
	})
	if b.altered {
		c.Right(&row, ui.Data.In(ui.Changed), "re-simulated: not the recorded state", 12)
	}
	c.Copyable(row)
	c.Label(row, ui.Data.In(ui.Faint), strings.Join(b.facts(s), "   ·   "))
}

func (b *Status) facts(s *session.Session) (facts []string) {
	if s.Scene() != nil {
		facts = append(facts, fmt.Sprintf("step %.2f ms", s.StepCost().Seconds()*1000))
	}
	var memory int64
	for _, t := range s.Tracks() {
		memory += t.Run.Memory()
	}
	facts = append(facts,
		fmt.Sprintf("%d bodies, %d awake", b.counts.Bodies, b.counts.AwakeBodies),
		fmt.Sprintf("%d touching", b.counts.Touching),
		fmt.Sprintf("hash %016x", b.hash),
		fmt.Sprintf("history %.1f MB", float64(memory)/(1<<20)))
	if t := s.Tracks()[0]; t.Unsaved && t.Played {
		facts = append(facts, "not saved")
	}
	return facts
}
