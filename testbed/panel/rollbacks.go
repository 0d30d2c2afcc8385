package panel

import (
	"fmt"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/ui"
)

// RollbackName reads like "Rollback from 21 to 19" or "Branch at 40 of 60".
func RollbackName(r recording.Rollback) string {
	if r.Branch {
		return fmt.Sprintf("Branch at %d of %d", r.To, r.From)
	}
	return fmt.Sprintf("Rollback from %d to %d", r.From, r.To)
}

func rollbackIcon(r recording.Rollback) ui.Icon {
	if r.Branch {
		return ui.IconBranch
	}
	return ui.IconRollback
}

// rollbackShows says what opening a rollback shows.
func rollbackShows(r recording.Rollback) string {
	if r.Branch {
		return "the old steps beside the new ones"
	}
	return "the guess beside its correction"
}

// countRollbacks reads like "12 rollbacks", "1 branch" or "12 rollbacks, 2 branches".
func countRollbacks(rollbacks []recording.Rollback) string {
	branches := 0
	for _, r := range rollbacks {
		if r.Branch {
			branches++
		}
	}
	var counts []string
	if guesses := len(rollbacks) - branches; guesses > 0 {
		counts = append(counts, count(guesses, "rollback"))
	}
	if branches == 1 {
		counts = append(counts, "1 branch")
	} else if branches > 1 {
		counts = append(counts, fmt.Sprintf("%d branches", branches))
	}
	return strings.Join(counts, ", ")
}
