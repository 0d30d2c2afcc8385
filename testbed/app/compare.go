package app

import (
	"context"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Plant starts to run a scene twice, once with a fault of a kind, to compare the two.
// See [App.Wait].
func (a *App) Plant(scene *kit.Scene, kind string) {
	a.openTakes("Planting a fault in "+scene.Name, func(ctx context.Context) ([]session.Take, error) {
		return session.Plant(ctx, scene, kind, a.Workers, a.meter.set)
	}, nil)
}

func (a *App) compareWith(b session.Take) {
	a.compareBy("Comparing with "+b.Name, func(ctx context.Context, first session.Take) (*session.Diff, error) {
		return session.Compare(ctx, first, b)
	})
}

func (a *App) openRollback(r recording.Rollback) {
	a.compareBy("Opening "+strings.ToLower(rollbackName(r)), func(ctx context.Context, first session.Take) (*session.Diff, error) {
		return session.CompareGuess(ctx, first, r)
	})
}

func (a *App) compareBy(title string, compare func(context.Context, session.Take) (*session.Diff, error)) {
	a.session.FinishEdits()
	first := a.session.Still(0)
	a.start(title, func(ctx context.Context) (func() error, error) {
		diff, err := compare(ctx, first)
		return func() error { return a.showDiff(diff) }, err
	})
}

func (a *App) showDiff(diff *session.Diff) error {
	if err := a.session.Show(diff); err != nil {
		return err
	}
	a.toDivergence()
	a.warnOfFiles()
	if r := diff.Rollback; r != nil {
		a.diffs.guessOver = false
		a.fitTimeline()
		a.timeline.axis.Frame(r.To, r.From)
	}
	return nil
}

// toDivergence goes to the first difference, with its object selected and in view.
func (a *App) toDivergence() {
	diff := a.session.Diff()
	if diff == nil {
		a.say("There is only one run. The Compare menu opens a second, or plants a fault.")
		return
	}
	a.session.ToDivergence()
	a.sidebar.tab = tabDiff
	a.inspector.scroll = ui.Scroll{}
	a.tape.seekSelection = true
	a.tape.track = 0
	if diff.CallA == nil && diff.CallB != nil {
		a.tape.track = 1
	}
	if len(diff.Objects) > 0 {
		a.choose(diff.Objects[0].Object)
	}
}

// toCulprit pauses just after the call that made the runs differ.
func (a *App) toCulprit() {
	a.toDivergence()
	a.session.ToCulprit()
}

func (a *App) swap() {
	first, second := a.session.Still(1), a.session.Still(0)
	a.start("Swapping A and B", func(ctx context.Context) (func() error, error) {
		diff, err := session.Compare(ctx, first, second)
		return func() error {
			a.session.Swap(diff)
			a.toDivergence()
			return nil
		}, err
	})
}

func (a *App) closeB() { a.session.StopComparing() }

// sideBySide reports whether run B is drawn beside run A. A rollback opens that way.
func (a *App) sideBySide() bool {
	if d := a.session.Diff(); d != nil && d.Rollback != nil {
		return !a.diffs.guessOver
	}
	return a.Settings.SideBySide
}

func (a *App) toggleSideBySide() {
	if d := a.session.Diff(); d != nil && d.Rollback != nil {
		a.diffs.guessOver = !a.diffs.guessOver
		return
	}
	a.Settings.SideBySide = !a.Settings.SideBySide
	a.keepSettings()
}
