package app

import (
	"context"
	"fmt"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
)

// comparer gives the open run a run B, and leads the user to where they differ. It
// implements [panel.Comparison].
type comparer struct {
	work      *workspace
	panels    *panels
	jobs      *jobs
	prefs     *preferences
	toast     *panel.Toast
	clipboard *copyPaste

	// guessOnTop says that a rollback's guess is drawn over its correction. Each rollback
	// opens side by side, whatever the settings say of other comparisons.
	guessOnTop bool
}

func (c *comparer) compareWith(b session.NamedRun) {
	c.start("Comparing with "+b.Name, func(ctx context.Context, a session.NamedRun) (*session.Diff, error) {
		return session.Compare(ctx, a, b)
	})
}

// compareWithOriginal opens as run B the run that the live world was taken from.
func (c *comparer) compareWithOriginal() {
	b, _ := c.work.session.Original()
	c.start("Comparing with "+b.Name, func(ctx context.Context, a session.NamedRun) (*session.Diff, error) {
		return session.CompareWithOriginal(ctx, a, b)
	})
}

func (c *comparer) openRollback(r recording.Rollback) {
	c.start("Opening "+strings.ToLower(panel.RollbackName(r)), func(ctx context.Context, a session.NamedRun) (*session.Diff, error) {
		return session.CompareGuess(ctx, a, r)
	})
}

// start compares run A with another as a job, and shows the outcome.
func (c *comparer) start(title string, compare func(context.Context, session.NamedRun) (*session.Diff, error)) {
	c.work.session.FinishEdits()
	a := c.work.session.Frozen(0)
	c.jobs.start(title, func(ctx context.Context) (finish, error) {
		diff, err := compare(ctx, a)
		if err != nil {
			return nil, err
		}
		return func() error { return c.show(diff) }, nil
	})
}

func (c *comparer) show(diff *session.Diff) error {
	s := c.work.session
	if err := s.Show(diff); err != nil {
		return err
	}
	c.ToDivergence()
	warnOfFiles(c.toast, s)
	if r := diff.Rollback; r != nil {
		c.guessOnTop = false
		c.panels.timeline.Fit(s)
		c.panels.timeline.Axis.Frame(r.To, r.From)
	}
	return nil
}

// swap makes runs A and B change places.
func (c *comparer) swap() {
	s := c.work.session
	a, b := s.Frozen(0), s.Frozen(1)
	c.jobs.start("Swapping A and B", func(ctx context.Context) (finish, error) {
		diff, err := session.Compare(ctx, b, a)
		if err != nil {
			return nil, err
		}
		return func() error {
			s.Swap(diff)
			c.ToDivergence()
			return nil
		}, nil
	})
}

// ToDivergence goes to the first difference, with its object selected and in view.
func (c *comparer) ToDivergence() {
	diff := c.work.session.Diff()
	if diff == nil {
		c.toast.Say("There is only one run. The Compare menu opens a second, or plants a fault.")
		return
	}
	c.work.session.ToDivergence()
	c.panels.showDivergence(c.work.session)
	if len(diff.Objects) > 0 {
		c.work.selection.Choose(diff.Objects[0].Object)
	}
}

// ToCulprit pauses just after the call that made the runs differ.
func (c *comparer) ToCulprit() {
	c.ToDivergence()
	c.work.session.ToCulprit()
}

// CloseB stops comparing.
func (c *comparer) CloseB() { c.work.session.StopComparing() }

func (c *comparer) showsRollback() bool {
	diff := c.work.session.Diff()
	return diff != nil && diff.Rollback != nil
}

// SideBySide reports whether run B is drawn beside run A.
func (c *comparer) SideBySide() bool {
	if c.showsRollback() {
		return !c.guessOnTop
	}
	return c.prefs.SideBySide
}

// ToggleSideBySide draws run B beside run A, or over it.
func (c *comparer) ToggleSideBySide() {
	if c.showsRollback() {
		c.guessOnTop = !c.guessOnTop
	} else {
		c.prefs.flip(&c.prefs.SideBySide)
	}
}

// CopyReport copies what retrace diff would print of the comparison.
func (c *comparer) CopyReport() {
	s := c.work.session
	report := fmt.Sprintf("A: %s\nB: %s\n%s", s.Tracks()[0].Name, s.Tracks()[1].Name, s.Diff().Comparison)
	c.clipboard.copy(report, "Copied the report.")
}
