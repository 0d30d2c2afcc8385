package recording

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// blameSavedState explains culprits that a rollback session made, and not the game: those that store
// what its Config.Save returned. They have no line worth showing. It reports whether it has.
func (c *comparer) blameSavedState() bool {
	for side, r := range c.runs {
		call := c.culprit(side)
		if r.line.Facts[history.GameDataFact] != history.GameDataIsSaved || call != nil && call.Name != engine.SetGameData.Name {
			return false
		}
	}
	a := c.cursors[0].world.GameData(nil)
	b := c.cursors[1].world.GameData(nil)
	first := 0
	for first < min(len(a), len(b)) && a[first] == b[first] {
		first++
	}
	size := fmt.Sprint(len(a))
	if len(a) != len(b) {
		size = fmt.Sprintf("%d in A and %d in B", len(a), len(b))
	}
	c.CallA = nil
	c.CallB = nil
	c.Cause = CauseSaved
	c.Reason = fmt.Sprintf("what Config.Save returned differs, from byte %d of %s", first, size)
	c.Advice = fmt.Sprintf("Find the value that Save writes at byte %d, and look at what changes it in this frame. "+
		"Check too that Load puts it back, and that Save writes equal states as equal bytes: "+
		"not in a map's order, and with nothing that only one peer has.", first)
	return true
}
