package app

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/retrace/retrace/testbed/ui"
)

// job is long work on another goroutine. The session stands still meanwhile, so the
// work may read its runs.
type job struct {
	title  string
	cancel context.CancelFunc
	age    time.Duration

	done   chan struct{}
	finish func() error // these are set before done is closed
	err    error
	crash  *crash
}

// meter is how far the job has come, in thousandths.
type meter struct{ atomic.Int64 }

func (m *meter) set(done, total int64) { m.Store(done * 1000 / max(total, 1)) }

// start runs work as the job. If that succeeds, what it returns runs between frames.
func (a *App) start(title string, work func(context.Context) (finish func() error, err error)) {
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{title: title, cancel: cancel, done: make(chan struct{})}
	a.job = j
	a.toast = toast{}
	a.meter.Store(0)
	go func() {
		defer close(j.done)
		defer func() {
			if problem := recover(); problem != nil {
				j.crash = &crash{problem, debug.Stack()}
			}
		}()
		j.finish, j.err = work(sharingThread(ctx))
	}()
}

// Wait gives any long work a time to end in, or with 0 all that it needs, and returns
// its error. Work that takes longer goes on, and the frames show its progress.
func (a *App) Wait(patience time.Duration) error {
	if a.job == nil {
		return nil
	}
	var late <-chan time.Time
	if patience > 0 {
		late = time.After(patience)
	}
	select {
	case <-a.job.done:
		return a.endJob()
	case <-late:
		return nil
	}
}

func (a *App) pollJob() {
	if a.job == nil {
		return
	}
	select {
	case <-a.job.done:
		if err := a.endJob(); errors.Is(err, context.Canceled) {
			a.say("Cancelled.")
		} else if err != nil {
			a.Fail(err)
		}
	default:
	}
}

func (a *App) endJob() error {
	j := a.job
	a.job = nil
	j.cancel()
	if j.crash != nil {
		panic(j.crash)
	}
	if j.err != nil {
		return j.err
	}
	return j.finish()
}

func (a *App) abandonJob() {
	if j := a.job; j != nil {
		j.cancel()
		select {
		case <-j.done:
		case <-time.After(5 * time.Second): // a read that hangs must not keep the program alive
		}
		a.job = nil
	}
}

func (a *App) drawJob() {
	const unnoticed = 250 * time.Millisecond
	j := a.job
	if a.ui.In.Struck("Escape") {
		j.cancel()
	}
	j.age += a.ui.In.Elapsed
	if j.age < unnoticed {
		return
	}
	c, area := a.ui.Dialog(j.title, 460, 136)
	row := ui.CutBottom(&area, c.Px(ui.ButtonHeight))
	bar, share := ui.Middle(area, area.Dx(), c.Px(8)), float64(a.meter.Load())/1000
	if share > 0 && share < 1 {
		c.Meter(bar, share, ui.Accent)
		c.Label(row, ui.Dim, fmt.Sprintf("%.0f%%", 100*share))
	} else { // it cannot tell how long it needs
		c.Rect(bar, ui.Well)
		ui.CutLeft(&bar, int(j.age.Milliseconds()%1500)*bar.Dx()/1500)
		c.Rect(ui.CutLeft(&bar, c.Px(60)), ui.Accent)
	}
	if c.Button(new(ui.CutRight(&row, c.ButtonWidth("Cancel"))), "Cancel", false, "") {
		j.cancel()
	}
}
