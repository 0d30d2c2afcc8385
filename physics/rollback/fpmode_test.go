//go:build (amd64 || arm64) && !purego

package rollback

import (
	"testing"

	"github.com/retrace/retrace/physics/internal/core/fpflags"
)

func TestAGamesStepRunsInTheDefaultFloatingPointMode(t *testing.T) {
	flushed := true
	session, err := New(Config[pad]{World: newArena(t).world, Players: 1, Step: func(*Frame[pad]) error {
		flushed = fpflags.IsFlushing()
		return nil
	}})
	must(t, err)
	fpflags.WhileFlushing(func() {
		if _, err := session.Advance(pad{}); err != nil || flushed || !fpflags.IsFlushing() {
			t.Errorf("the game's step flushed: %v; its caller still does: %v; the error is %v", flushed, fpflags.IsFlushing(), err)
		}
	})
}
