package rollback

import (
	"fmt"

	"github.com/retrace/retrace/physics"
)

// DesyncError says that two peers reached different states from the same inputs.
// Every peer gets one, and the session stops.
type DesyncError struct {
	// Frame is the first checked frame that differs. The cause lies after Agreed, the
	// last that did not.
	Frame, Agreed int
	// Parts is what differs. It is empty if only one of the two ended at Frame.
	Parts physics.PartSet
	// Players has one player from each of the two peers, the lower first.
	Players [2]int
}

func (e *DesyncError) Error() string {
	what := "in " + e.Parts.String()
	if e.Parts == 0 {
		what = "where only one of them ended"
	}
	return fmt.Sprintf("players %d and %d are out of sync at frame %d, %s", e.Players[0], e.Players[1], e.Frame, what)
}

func (s *Session[I]) desync() *DesyncError {
	v := s.net.verdict
	a, b := int(v.Players[0]), int(v.Players[1])
	return &DesyncError{Frame: int(v.Frame), Agreed: s.stats.Agreed, Parts: v.Parts, Players: [2]int{min(a, b), max(a, b)}}
}
