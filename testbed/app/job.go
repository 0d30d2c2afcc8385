package app

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/ui"
)

// jobs runs long work on another goroutine, one job at a time. The session stands still
// meanwhile, so the work may read its runs.
type jobs struct {
	toast *panel.Toast

	current  *job         // nil while there is none
	progress atomic.Int64 // thousandths
}

// finish is the end of a job whose work has succeeded. It runs between frames, so it may
// change the app.
type finish func() error

type job struct {
	title  string
	cancel context.CancelFunc
	age    time.Duration

	// The outcome is set before done is closed.
	done   chan struct{}
	finish finish
	err    error
	crash  *crash
}

func (j *jobs) running() bool { return j.current != nil }

// report says how far the job has come. It may be called from any goroutine.
func (j *jobs) report(done, total int64) { j.progress.Store(done * 1000 / max(total, 1)) }

// start runs work as the job.
func (j *jobs) start(title string, work func(context.Context) (finish, error)) {
	ctx, cancel := context.WithCancel(context.Background())
	started := &job{title: title, cancel: cancel, done: make(chan struct{})}
	j.current = started
	j.toast.Clear()
	j.progress.Store(0)
	go func() {
		defer close(started.done)
		defer func() {
			problem := recover()
			if problem != nil {
				started.crash = &crash{problem, debug.Stack()}
			}
		}()
		started.finish, started.err = work(sharingThread(ctx))
	}()
}

// wait is [App.Wait].
func (j *jobs) wait(patience time.Duration) error {
	if !j.running() {
		return nil
	}
	var late <-chan time.Time
	if patience > 0 {
		late = time.After(patience)
	}
	select {
	case <-j.current.done:
		return j.end()
	case <-late:
		return nil
	}
}

// poll ends a job whose work is done, and tells the user if it failed.
func (j *jobs) poll() {
	if !j.running() {
		return
	}
	select {
	case <-j.current.done:
		err := j.end()
		if errors.Is(err, context.Canceled) {
			j.toast.Say("Canceled.")
		} else if err != nil {
			j.toast.Fail(err)
		}
	default:
	}
}

// end finishes a job whose work is done. If that panicked, so does this.
func (j *jobs) end() error {
	ended := j.current
	j.current = nil
	ended.cancel()
	if ended.crash != nil {
		panic(ended.crash)
	}
	if ended.err != nil {
		return ended.err
	}
	return ended.finish()
}

// abandon cancels any job, and drops its outcome.
func (j *jobs) abandon() {
	const patience = 5 * time.Second // A read that hangs must not keep the program alive.
	if !j.running() {
		return
	}
	j.current.cancel()
	select {
	case <-j.current.done:
	case <-time.After(patience):
	}
	j.current = nil
}

// draw shows the job's progress in a dialog, once it has lasted long enough to notice.
func (j *jobs) draw(x *ui.Context) {
	const unnoticed, sweep = 250 * time.Millisecond, 1500 * time.Millisecond
	current := j.current
	if x.In.Struck("Escape") {
		current.cancel()
	}
	current.age += x.In.Elapsed
	if current.age < unnoticed {
		return
	}
	c, area := x.Dialog(current.title, 460, 136)
	row := ui.CutBottom(&area, c.Px(ui.ButtonHeight))
	bar := ui.Middle(area, area.Dx(), c.Px(8))
	if share := float64(j.progress.Load()) / 1000; share > 0 && share < 1 {
		c.Meter(bar, share, ui.Accent)
		c.Label(row, ui.Dim, fmt.Sprintf("%.0f%%", 100*share))
	} else { // The job cannot tell how long it needs, so a block sweeps along the bar.
		c.Rect(bar, ui.Well)
		ui.CutLeft(&bar, int((current.age%sweep).Milliseconds())*bar.Dx()/int(sweep.Milliseconds()))
		c.Rect(ui.CutLeft(&bar, c.Px(60)), ui.Accent)
	}
	button := ui.CutRight(&row, c.ButtonWidth("Cancel"))
	if c.Button(&button, "Cancel", false, "") {
		current.cancel()
	}
}
