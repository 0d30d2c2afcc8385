package app

import (
	"context"
	"fmt"
	"image"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Plant starts to run a scene twice, once with a fault of a kind, to compare the two.
// See [App.Wait].
func (a *App) Plant(scene *scenes.Scene, kind string) {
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
	a.compareBy("Opening a rollback", func(ctx context.Context, first session.Take) (*session.Diff, error) {
		return session.CompareGuess(ctx, first, r)
	})
}

func (a *App) compareBy(title string, compare func(context.Context, session.Take) (*session.Diff, error)) {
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
	a.sidebar.tab, a.inspector.scroll, a.tape.seekSelection = tabDiff, ui.Scroll{}, true
	if a.tape.track = 0; diff.CallA == nil && diff.CallB != nil {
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

// drawBanner says where the runs part, and why.
func (a *App) drawBanner(c *ui.Canvas) {
	diff := a.session.Diff()
	if diff == nil {
		return
	}
	area := ui.Inset(dock(c, a.layout.Banner, ui.CutBottom), c.Px(ui.Margin), c.Px(4))
	row := ui.CutTop(&area, c.Px(26))
	if c.Chip(&row, "Close B", false, "Stop comparing (Ctrl+W)") {
		a.later(a.closeB)
	}
	if c.Chip(&row, "Side by side", a.sideBySide(), "Draw B beside A, or over it (V)") {
		a.later(a.toggleSideBySide)
	}
	if diff.Same {
		c.Label(row, ui.Strong, diff.Verdict())
		c.Paragraph(&area, ui.Data.In(ui.Changed), sentences(diff.Notes...))
		return
	}
	if (diff.CallA != nil || diff.CallB != nil) && c.Chip(&row, "At the call", false, "Pause just after the call, before the solver spreads the difference") {
		a.later(a.toCulprit)
	}
	if c.Chip(&row, "First difference", false, "Go to the step, and select the object (N)") {
		a.later(a.toDivergence)
	}
	c.Left(&row, ui.Strong.In(ui.Differs), diff.Verdict(), 10)
	if len(diff.Objects) > 0 {
		c.Label(row, ui.Body, "First: "+describeDiff(diff.Objects[0]))
	}
	sides, ok := evidence(diff.Comparison)
	if !ok {
		c.Paragraph(&area, ui.Data, sentences(diff.Reason, diff.Advice))
		return
	}
	row = ui.CutTop(&area, c.Px(18))
	c.Left(&row, ui.Data, sentences(diff.Reason), 6)
	switch faint := ui.Data.In(ui.Faint); {
	case diff.Rollback != nil:
		c.Label(row, faint, "B is the guess that was taken back, and A its correction.")
	case c.Width(faint, diff.Advice) <= row.Dx():
		c.Label(row, faint, diff.Advice)
	default:
		c.Label(row, faint, "Point here for what to look at next.")
		c.Hint(row, diff.Advice)
	}
	a.drawEvidence(c, area, sides)
}

// drawEvidence shares a row between what A and B did, by what each needs.
func (a *App) drawEvidence(c *ui.Canvas, row image.Rectangle, sides [2]string) {
	needA, needB := c.Width(ui.Data, sides[0])+c.Px(44), c.Width(ui.Data, sides[1])+c.Px(20)
	first := ui.CutLeft(&row, min(needA, max(row.Dx()/2, row.Dx()-needB)))
	ui.CutRight(&first, c.Px(12))
	drawTrackName(c, first, 0, sides[0])
	drawTrackName(c, row, 1, sides[1])
}

// evidence returns what each run did where they parted.
func evidence(d *recording.Comparison) (sides [2]string, ok bool) {
	switch {
	case d.Cause == recording.CauseInputs:
		others := []*recording.Input{d.InputA, d.InputB}
		for i, in := range others {
			if sides[i] = "no such input"; in != nil {
				sides[i] = fmt.Sprintf("input %d: %s", in.Player, describeInput(*in, others[1-i]))
			}
		}
	case d.CallA != nil || d.CallB != nil:
		for i, call := range []*recording.Call{d.CallA, d.CallB} {
			if sides[i] = "no such call"; call != nil {
				sides[i] = strings.TrimSpace(call.String() + "   " + call.Site())
			}
		}
	default:
		return sides, false
	}
	return sides, true
}

// describeDiff reads like `body 17 "player 2", velocity.x, 1 ulp`.
func describeDiff(d recording.ObjectDiff) string {
	name := d.String()
	if d.Label != "" {
		name += fmt.Sprintf(" %q", d.Label)
	}
	if len(d.Fields) == 0 {
		return name + ", only in " + d.Only
	}
	return name + ", " + d.Fields[0].A.Name + ", " + ulps(d.Fields[0].A, d.Fields[0].Ulps())
}

// sentences gives each text a capital and a full stop.
func sentences(texts ...string) string {
	var all []string
	for _, text := range texts {
		if text != "" {
			all = append(all, strings.ToUpper(text[:1])+strings.TrimSuffix(text[1:], ".")+".")
		}
	}
	return strings.Join(all, " ")
}
