package app

import (
	"cmp"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/source"
	"github.com/retrace/retrace/testbed/storage"
	"github.com/retrace/retrace/testbed/view/forms"
)

// wire hands each part the others that it needs. No part has the app itself.
func (a *App) wire(c Config) {
	work := &a.work
	toast := &a.toast
	store := storage.Store{Download: c.Download}
	a.rescuer = storage.Rescuer{Store: store, Settings: a.Settings}
	a.prefs = preferences{Settings: a.Settings, toast: toast}
	a.jobs = jobs{toast: toast}
	a.picker = filePicker{ui: &a.ui, settings: a.Settings, dir: c.Dir, system: c.Picker, upload: c.Upload, downloads: store.Downloads()}
	a.clipboard = copyPaste{ui: &a.ui, toast: toast, system: c.Clipboard}

	a.earlier = earlierRuns{rescuer: a.rescuer, toast: toast, compareWith: a.comparer.compareWith}
	a.work = workspace{settings: a.Settings, toast: toast, timeline: &a.panels.timeline, earlier: &a.earlier, budget: frameBudget, tripped: a.finder.pauseFor}
	a.match = match{work: work, toast: toast, openRecordings: a.opener.open}
	a.dock = dock{prefs: &a.prefs, toast: toast}
	a.world = worldPane{work: work, ui: &a.ui, layout: &a.dock.layout, prefs: &a.prefs, toast: toast, sideBySide: a.comparer.SideBySide}

	a.time = timeControls{work: work, match: &a.match, jobs: &a.jobs, toast: toast, calls: &a.panels.calls}
	a.scenes = sceneStarter{work: work, match: &a.match, toast: toast, workers: c.Workers, adopt: a.adopt}
	a.comparer = comparer{work: work, panels: &a.panels, jobs: &a.jobs, prefs: &a.prefs, toast: toast, clipboard: &a.clipboard}
	a.exporter = exporter{work: work, world: &a.world, jobs: &a.jobs, picker: &a.picker, prefs: &a.prefs, toast: toast, store: store}
	a.opener = opener{
		work: work, comparer: &a.comparer, earlier: &a.earlier, jobs: &a.jobs, picker: &a.picker, prefs: &a.prefs, toast: toast, adopt: a.adopt,
		options: recording.ReadOptions{MaxMemory: c.MaxMemory, Workers: c.Workers, Engines: forms.Engines(), Progress: a.jobs.report},
	}
	a.follower = follower{work: work, opener: &a.opener, comparer: &a.comparer, jobs: &a.jobs, toast: toast}
	a.finder = finder{work: work, panels: &a.panels, dock: &a.dock, ui: &a.ui, jobs: &a.jobs, picker: &a.picker, toast: toast}
	a.commands = commands{work: work, match: &a.match, jobs: &a.jobs, toast: toast, commandTable: newCommandTable(a)}
	a.menus = menus{
		ui: &a.ui, commands: &a.commands, work: work, match: &a.match, earlier: &a.earlier,
		opener: &a.opener, comparer: &a.comparer, picker: &a.picker, prefs: &a.prefs,
	}
	a.wirePanels()
	a.panels.source.Folder = source.Folder(cmp.Or(c.SourceDir, c.Dir))
	a.panels.source.Chosen = c.SourceDir != ""
	if c.Upload == nil { // A web page has no folders.
		a.panels.source.AskFolder = a.finder.askSourceFolder
	}
}

func (a *App) wirePanels() {
	p := &a.panels
	selection := &a.work.selection
	pins := panel.Pins{Plots: &a.work.plots, Toast: &a.toast}
	showDesync := func() {
		p.help.Open = false
		a.dock.hidden = false
		a.opener.plant(scenes.All()[0], "bodies")
	}
	hideWelcome := func() {
		a.Settings.HideWelcome = true
		a.prefs.save()
	}

	p.help = panel.Help{ShowDesync: showDesync}
	p.welcome = panel.Welcome{ShowDesync: showDesync, OpenFile: a.opener.askOpen, Dismissed: hideWelcome}
	p.banner = panel.Banner{Comparison: &a.comparer, Source: &p.source, Toast: &a.toast}
	p.find = panel.FindBar{Watch: &a.work.watch, Finder: &a.finder}
	p.sidebar = panel.Sidebar{
		Scenes:      panel.SceneList{Start: a.scenes.start},
		Outliner:    panel.Outliner{Selection: selection},
		Run:         panel.RunFacts{OpenRollback: a.comparer.openRollback},
		Stats:       panel.Stats{Counts: p.status.Counts},
		Differences: panel.Differences{Found: &a.work.differences, Selection: selection},
	}
	p.inspector = panel.Inspector{Selection: selection, Past: &a.work.past, Pins: pins, Camera: &a.world, Edit: a.work.edit}
	p.calls = panel.Calls{Selection: selection, Pins: pins, Watch: &a.work.watch, Source: &p.source, Search: a.time.findTouch}
	p.transport = panel.Transport{Toast: &a.toast}
	p.timeline = panel.Timeline{
		Plots: &a.work.plots, Inputs: &a.work.inputs, Watch: &a.work.watch, Selection: selection, OpenRollback: a.comparer.openRollback,
	}
}
