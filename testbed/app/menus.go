package app

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/pace"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/storage"
	"github.com/retrace/retrace/testbed/ui"
)

// menus lists what the toolbar offers now: the commands, and the files, runs and overlays to choose from.
type menus struct {
	ui       *ui.Context
	commands *commands
	work     *workspace
	match    *match
	earlier  *earlierRuns
	opener   *opener
	comparer *comparer
	picker   *filePicker
	prefs    *preferences
}

func (m *menus) all() []ui.Menu {
	all := []ui.Menu{
		{Title: "File", Items: m.file},
		{Title: "Time", Items: func() []ui.Item { return m.items(m.commands.time) }},
		{Title: "Find", Items: func() []ui.Item { return m.items(m.commands.find) }},
		{Title: "Compare", Items: m.compare},
		{Title: "View", Items: func() []ui.Item { return m.items(m.commands.view) }},
		{Title: "Overlays", Items: m.overlays},
	}
	if rate := rateName(m.work.session); rate != "" && !m.match.playing() {
		all = append(all, ui.Menu{Title: rate, Items: m.rates})
	}
	return all
}

// buttons returns the toolbar's buttons, less those that cannot be used now.
func (m *menus) buttons() (buttons []panel.Button) {
	for _, group := range [][]command{m.commands.simulate, m.commands.open, m.commands.save, m.commands.view} {
		for _, c := range group {
			if c.button != "" && m.commands.refusal(c) == "" {
				buttons = append(buttons, panel.Button{Label: c.button, Hint: m.ui.In.Keyboard.WithShortcut(c.label, c.keys), Do: c.do})
			}
		}
	}
	return buttons
}

func (m *menus) items(commands []command) (items []ui.Item) {
	for _, c := range commands {
		item := ui.Item{Label: c.label, Keys: m.ui.In.Keyboard.Spell(c.keys), Hint: c.hint, Ticked: c.ticked != nil && c.ticked()}
		if m.commands.refusal(c) == "" {
			item.Do = c.do
		}
		items = append(items, item)
	}
	return items
}

// menuRule is the line between two groups of items.
var menuRule = []ui.Item{{}}

// section returns some items under a heading, or nothing if there are none.
func section(heading string, items []ui.Item) []ui.Item {
	if len(items) == 0 {
		return nil
	}
	return slices.Concat(menuRule, []ui.Item{{Label: heading, Heading: true}}, items)
}

func (m *menus) earlierRuns(do func(session.NamedRun)) (items []ui.Item) {
	for _, earlier := range m.earlier.runs {
		items = append(items, ui.Item{
			Label: fmt.Sprintf("%s, to step %d", earlier.Name, earlier.Run.Last()),
			Hint:  fmt.Sprintf("Not saved. The last %d such runs stay here.", storage.MostEarlierRuns),
			Do:    func() { do(earlier.NamedRun) },
		})
	}
	return items
}

func (m *menus) file() []ui.Item {
	items := slices.Concat(m.items(m.commands.open), menuRule, m.items(m.commands.save))
	if m.picker.system != nil {
		toggle := func() { m.prefs.flip(&m.prefs.InAppBrowser) }
		items = slices.Concat(items, menuRule, []ui.Item{{Label: "Use the system's file dialog", Ticked: !m.prefs.InAppBrowser, Do: toggle}})
	}
	var recent []ui.Item
	for _, path := range m.prefs.Recent {
		recent = append(recent, ui.Item{Label: filepath.Base(path), Hint: path, Do: func() { m.opener.openRecent(path) }})
	}
	return slices.Concat(items, section("Recent files", recent), section("Earlier runs", m.earlierRuns(m.opener.reopen)))
}

// faults is what can be planted, and the kind of object that the scene must have for it.
var faults = []struct{ kind, label, needs string }{
	{"bodies", "A body's velocity, by one ulp", ""},
	{"world", "Gravity, by one ulp", ""},
	{"joints", "A joint", "joint"},
	{"vehicles", "A vehicle's engine", "vehicle"},
	{"particles", "A particle", "particle"},
	{"volumes", "A volume of water", "volume"},
	{"game", "The game's own state", ""},
	{"input", "A player's input", ""},
}

func (m *menus) compare() []ui.Item {
	s := m.work.session
	own := s.Tracks()[0].Art
	scene := cmp.Or(own, scenes.All()[0])
	var plants []ui.Item
	for _, f := range faults {
		item := ui.Item{Label: f.label, Hint: fmt.Sprintf("%s has no %ss.", scene.Name, f.needs)}
		if f.needs == "" || own != nil && s.State(0).Slots(f.needs) > 0 {
			item.Do = func() { m.opener.plant(scene, f.kind) }
			item.Hint = fmt.Sprintf("Runs %s twice, the second time with this changed at step %d, and finds the difference.", scene.Name, session.FaultStep)
		}
		plants = append(plants, item)
	}
	var earlier []ui.Item
	if !m.match.playing() {
		earlier = m.earlierRuns(m.comparer.compareWith)
	}
	return slices.Concat(m.items(m.commands.compare), menuRule, m.items(m.commands.simulate),
		section("Plant a fault in "+scene.Name, plants), section("Compare with an earlier run", earlier))
}

func (m *menus) overlays() (items []ui.Item) {
	for _, o := range overlay.All {
		item := ui.Item{Label: o.Title, Hint: o.Hint, Ticked: m.prefs.Shows(o.Name), Stays: true, Do: func() { m.prefs.toggleOverlay(o.Name) }}
		if needsRun := o.Render == 0; needsRun && m.match.playing() {
			item = ui.Item{Label: o.Title, Hint: notInMatch}
		}
		items = append(items, item)
	}
	return items
}

func (m *menus) rates() (items []ui.Item) {
	s := m.work.session
	add := func(label string, rate pace.Rate, chosen bool) {
		items = append(items, ui.Item{Label: label, Ticked: chosen, Do: func() { s.Rate = rate }})
	}
	if !s.UsesRate() { // A recorded run has its own length of step.
		add("Blended steps", pace.Blended60, s.Rate.Blended())
		add("Snapped steps", pace.Snapped30, !s.Rate.Blended())
		return items
	}
	for rate := range pace.RateCount {
		add(rate.String(), rate, rate == s.Rate)
	}
	return items
}
