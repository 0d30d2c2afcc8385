package app

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/pace"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

func (a *App) drawToolbar(c *ui.Canvas) {
	row := ui.Inset(dock(c, a.layout.Toolbar, ui.CutBottom), c.Px(ui.Margin), c.Px(5))
	c.Left(&row, ui.Title, "Retrace", 16)
	menus := []ui.Menu{
		{Title: "File", Items: a.fileMenu},
		{Title: "Time", Items: func() []ui.Item { return a.items(a.commands.play) }},
		{Title: "Compare", Items: a.compareMenu},
		{Title: "View", Items: func() []ui.Item { return a.items(a.commands.view) }},
		{Title: "Overlays", Items: a.overlayMenu},
	}
	if rate := a.rateName(); rate != "" && a.match == nil {
		menus = append(menus, ui.Menu{Title: rate, Items: a.rateMenu})
	}
	a.menus.Titles(c, &row, menus)
	buttons := []struct {
		label string
		command
	}{{"Open", a.commands.open[0]}, {"Save", a.commands.save[0]}, {"Fit", a.commands.view[0]}, {"Help", a.commands.view[len(a.commands.view)-1]}}
	for _, b := range slices.Backward(buttons) {
		if a.refusal(b.command) != "" {
			continue
		}
		if c.Button(new(ui.CutRight(&row, c.ButtonWidth(b.label))), b.label, false, a.keyed(b.command.label, b.keys)) {
			a.later(b.do)
		}
	}
}

func (a *App) items(commands []command) (items []ui.Item) {
	for _, c := range commands {
		items = append(items, a.item(c))
	}
	return items
}

// section returns some items under a heading, or nothing if there are none.
func section(heading string, items []ui.Item) []ui.Item {
	if len(items) == 0 {
		return nil
	}
	return append([]ui.Item{{}, {Label: heading, Heading: true}}, items...)
}

func (a *App) shelfItems(do func(session.Take)) (items []ui.Item) {
	for _, item := range a.shelf {
		items = append(items, ui.Item{
			Label: item.label(), Do: func() { do(item.Take) },
			Hint: fmt.Sprintf("Not saved. The last %d such runs stay here.", shelfRuns),
		})
	}
	return items
}

func (a *App) fileMenu() []ui.Item {
	var recent, dialogs []ui.Item
	for _, path := range a.Settings.Recent {
		recent = append(recent, ui.Item{Label: filepath.Base(path), Hint: path, Do: func() { a.openRecent(path) }})
	}
	if a.Picker != nil {
		dialogs = []ui.Item{{}, {Label: "Use the system's file dialog", Ticked: !a.Settings.InAppBrowser, Do: func() {
			a.Settings.InAppBrowser = !a.Settings.InAppBrowser
			a.keepSettings()
		}}}
	}
	return slices.Concat(a.items(a.commands.open), []ui.Item{{}}, a.items(a.commands.save), dialogs,
		section("Recent files", recent), section("Earlier runs", a.shelfItems(a.reopen)))
}

func (a *App) compareMenu() []ui.Item {
	scene, w := a.session.Tracks()[0].Art, a.session.World()
	if scene == nil {
		scene = scenes.All()[0]
	}
	var faults []ui.Item
	for _, f := range []struct{ kind, label, needs string }{
		{"bodies", "A body's velocity, by one ulp", ""},
		{"world", "Gravity, by one ulp", ""},
		{"joints", "A joint", "joint"},
		{"particles", "A particle", "particle"},
		{"volumes", "A volume of water", "volume"},
		{"game", "The game's own state", ""},
		{"input", "A player's input", ""},
	} {
		item := ui.Item{Label: f.label, Hint: fmt.Sprintf("%s has no %ss.", scene.Name, f.needs)}
		if f.needs == "" || scene == a.session.Tracks()[0].Art && recording.Inspect(w).Slots(f.needs) > 0 {
			item.Do = func() { a.Plant(scene, f.kind) }
			item.Hint = fmt.Sprintf("Runs %s twice, the second time with this changed at step %d, and finds the difference.", scene.Name, session.FaultStep)
		}
		faults = append(faults, item)
	}
	var earlier []ui.Item
	if a.match == nil {
		earlier = a.shelfItems(a.compareWith)
	}
	return slices.Concat(a.items(a.commands.compare), section("Plant a fault in "+scene.Name, faults), section("Compare with an earlier run", earlier))
}

func (a *App) overlayMenu() (items []ui.Item) {
	for _, o := range overlay.All {
		item := ui.Item{Label: o.Title, Hint: o.Hint, Ticked: a.Settings.Shows(o.Name), Stays: true, Do: func() { a.toggleOverlay(o.Name) }}
		if needsRun := o.Render == 0; needsRun && a.match != nil {
			item = ui.Item{Label: o.Title, Hint: notInMatch}
		}
		items = append(items, item)
	}
	return items
}

func (a *App) toggleOverlay(name string) {
	a.Settings.Toggle(name)
	a.keepSettings()
}

func (a *App) rateMenu() (items []ui.Item) {
	s := a.session
	add := func(label string, rate pace.Rate, chosen bool) {
		items = append(items, ui.Item{Label: label, Ticked: chosen, Do: func() { s.Rate = rate }})
	}
	if s.Scene() == nil { // a recorded run has its own length of step
		add("Blended between steps", pace.Blended60, s.Rate.Blended())
		add("Snapped to steps", pace.Snapped30, !s.Rate.Blended())
		return items
	}
	for rate := range pace.RateCount {
		add(rate.String(), rate, rate == s.Rate)
	}
	return items
}
