package inspect

import (
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
)

// mostHighlights is how many objects besides bodies are highlighted. More would hide the picture.
const mostHighlights = 300

// Differences is the objects that differ between runs A and B at the step that is shown.
type Differences struct {
	Objects []recording.ObjectDiff // worst first
	// Bodies, by index, and Others are those to highlight in the world.
	Bodies map[int]bool
	Others []Object

	memo Memo[Position]
}

// Refresh brings the differences up to date. There are none while run B is not shown.
func (d *Differences) Refresh(s *session.Session) {
	b := s.State(1)
	if b == nil {
		*d = Differences{}
		return
	}
	d.memo.Refresh(s, PositionOf(s), func() {
		d.Objects = s.State(0).Diff(b.View)
		d.chooseHighlights()
	})
}

func (d *Differences) chooseHighlights() {
	d.Bodies = map[int]bool{}
	d.Others = nil
	for _, o := range d.Objects {
		switch o.Kind {
		case "body":
			d.Bodies[o.Index] = true
		case "joint", "particle", "volume", "character", "vehicle", "wheel", "softBody", "anchor", "shape":
			// Among many differences, a shape has only moved with its body.
			addsNothing := o.Kind == "shape" && len(d.Objects) >= mostHighlights
			if len(d.Others) < mostHighlights && !addsNothing {
				d.Others = append(d.Others, o.Object)
			}
		}
	}
}
