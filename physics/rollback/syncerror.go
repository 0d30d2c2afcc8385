package rollback

import (
	"fmt"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// SyncError is a frame that gave another result when [SyncTest] repeated it. Its
// text is the whole report.
type SyncError struct {
	Frame int
	// Parts is what differs in the world. It is empty if only the order of the calls,
	// the effects, or whether the frame ends the session do.
	Parts physics.PartSet
	// Comparison names the step, the call and the object. Run A is the frame as it was
	// before, and B the repeat. It is nil if the recorder cannot tell.
	Comparison *recording.Comparison
	// Reordered is the first call to come at another turn, if that has left the world
	// the same. It was luck: the order decides ids, and how sums are rounded.
	Reordered *recording.Call
	// Straight says that the repeat was that of the last pass, from the start and without
	// rollbacks. So the cause may lie many frames before this one.
	Straight bool

	refusals string // the end of the report
}

func (e *SyncError) Error() string {
	if e.refusals == "" {
		return e.difference()
	}
	return strings.TrimSuffix(e.difference(), "\n") + e.refusals
}

func (e *SyncError) difference() string {
	const advice = "Step must depend only on its Frame, the world, and what Save and Load carry."
	when := "when it was repeated"
	if e.Straight {
		when = "when the game was played again from the start"
	}
	switch {
	case e.Reordered != nil:
		return fmt.Sprintf("frame %d made its calls in another order %s, from this one on:\n  %v   %s\n"+
			"The world is still the same, but may not stay so. Look for a loop over a map.", e.Frame, when, e.Reordered, e.Reordered.Site())
	case e.Parts == 0:
		return fmt.Sprintf("frame %d emitted other effects, or differed in calling End, %s. %s", e.Frame, when, advice)
	case e.Comparison == nil:
		return fmt.Sprintf("frame %d differed in %v %s. %s", e.Frame, e.Parts, when, advice)
	}
	return fmt.Sprintf("frame %d (A) differed %s (B). %s\n%v", e.Frame, when, advice, e.Comparison)
}
