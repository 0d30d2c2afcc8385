package rollback

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/record/callsite"
)

// refusal is a line of a game whose calls the world refused during a [SyncTest].
type refusal struct {
	call   string // such as "Game.Set"
	site   string // such as "game/player.go:88"
	reason error  // of the first time
	first  int    // the first frame in which it was refused
	frames int    // in how many it was
	last   int    // the latest of those
}

// String reads like "Game.Set at game.go:52, in 3 frames from frame 7 on: State.Timer is NaN".
func (r refusal) String() string {
	when := fmt.Sprintf("in %d frames from frame %d on", r.frames, r.first)
	if r.frames == 1 {
		when = fmt.Sprintf("in frame %d", r.first)
	}
	return fmt.Sprintf("%s at %s, %s: %v", r.call, r.site, when, r.reason)
}

// refusalsText is the end of a report. It is "" if no call was refused.
func refusalsText(refusals []refusal) string {
	const maxListed = 10
	if len(refusals) == 0 {
		return ""
	}
	lines := []string{"\nthe world refused these calls:"}
	for _, r := range refusals[:min(len(refusals), maxListed)] {
		lines = append(lines, r.String())
	}
	if len(refusals) > maxListed {
		lines = append(lines, fmt.Sprintf("and %d more", len(refusals)-maxListed))
	}
	return strings.Join(lines, "\n  ")
}

// refusalLog listens to a world, and lists its refusals.
type refusalLog struct {
	frame *int // the one that is running
	list  []refusal
}

func (*refusalLog) Before()           {}
func (*refusalLog) After(tape.Record) {}

func (l *refusalLog) Refused(call string, reason error) {
	var stack callsite.Stack
	stack.Capture()
	site := "an unknown line"
	if lines := stack.Lines(); len(lines) > 0 {
		site = lines[0]
	}
	i := slices.IndexFunc(l.list, func(r refusal) bool { return r.call == call && r.site == site })
	if i < 0 {
		i = len(l.list)
		l.list = append(l.list, refusal{call: call, site: site, reason: reason, first: *l.frame})
	}
	// The repeats of a frame do not count again.
	if r := &l.list[i]; *l.frame > r.last {
		r.last = *l.frame
		r.frames++
	}
}
