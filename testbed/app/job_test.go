package app

import (
	"context"
	"testing"
	"time"

	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

func TestLongWorkShowsProgressAndCanBeCanceled(t *testing.T) {
	u := newUser(t)
	started := make(chan struct{})
	u.jobs.start("Opening slowly", func(ctx context.Context) (finish, error) {
		u.opener.options.Progress(1, 4)
		close(started)
		<-ctx.Done()
		return nil, ctx.Err()
	})
	<-started
	u.Update(Input{Input: ui.Input{Size: MinSize, Elapsed: time.Second}})
	u.find("25%")
	u.expectTitle("pyramid · step 30 · 60 Hz · Opening slowly")
	u.click("Cancel")
	u.expectMessage("Canceled", false)
}

func TestAMenuCannotBeUsedWhileADroppedFileIsRead(t *testing.T) {
	u := newUser(t)
	u.click("View")
	u.Update(Input{Input: ui.Input{Size: u.size}.Idle(), Dropped: []session.Source{{Path: game(t, 5, 1)}}})
	if u.panels.toolbar.MenuOpen() {
		t.Error("the menu is open while the job has the runs")
	}
	u.idle(1)
}
