package app

import (
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
)

// commandTable is every command, in the groups and the order of the menus.
type commandTable struct {
	open, save, time, find, compare, simulate, view []command
	// playOrPause is also on Space, in scenes that do not use that key.
	playOrPause command
}

func (t *commandTable) all() []command {
	return slices.Concat(t.open, t.save, t.time, t.find, t.compare, t.simulate, t.view)
}

const needsRange = "Shift and a drag along the timeline pick a range."

func newCommandTable(a *App) commandTable {
	playOrPause := command{label: "Play or pause", keys: "P", needsSteps: true, inMatch: true, do: func() { a.Session().TogglePause() }}
	return commandTable{
		open: []command{{
			label: "Open…", keys: "Ctrl+O", button: "Open", inMatch: true, do: a.opener.askOpen,
			hint: "A recording, tape or snapshot. Dropping it on the window does the same.",
		}, {
			label: "Follow the file as it grows", do: a.follower.toggle, can: a.follower.canFollow, ticked: func() bool { return a.Session().Following() },
			hint: "Open a file that a game is recording to, and this shows the game as it runs.",
		}},
		save:        saveCommands(a),
		time:        append([]command{playOrPause}, timeCommands(a)...),
		find:        findCommands(a),
		compare:     compareCommands(a),
		simulate:    simulateCommands(a),
		view:        viewCommands(a),
		playOrPause: playOrPause,
	}
}

func saveCommands(a *App) []command {
	e := &a.exporter
	hasRange := func() bool { return a.Session().Range != nil }
	return []command{
		{label: "Save the run…", keys: "Ctrl+S", button: "Save", do: func() { e.saveRun("Save the run", 0) }},
		{label: "Save the range…", keys: "Ctrl+Shift+S", can: hasRange, hint: needsRange, do: func() { e.saveRange("Save the range", recording.Recording) }},
		{label: "Save this step…", do: func() { e.saveStep("Save this step", recording.Recording) }},
		{},
		{label: "Export a tape…", hint: "The range, or else the run, for ReplayJournal.", do: func() { e.saveRange("Export a raw tape", recording.Tape) }},
		{label: "Export a snapshot…", hint: "This step, for Restore.", do: func() { e.saveStep("Export a raw snapshot", recording.Snapshot) }},
		{label: "Export a PNG…", hint: "The world as it is shown.", do: e.exportPNG},
		{label: "Export a GIF…", hint: "The range, or else the run, as it is shown.", do: e.exportGIF},
		{label: "Screenshot", keys: "F12", inMatch: true, hint: "The whole window, in the folder of the last file.", do: func() { e.wantsScreenshot = true }},
	}
}

func timeCommands(a *App) []command {
	// onSession makes an action on whichever session is open when it runs.
	onSession := func(do func(*session.Session)) func() { return func() { do(a.Session()) } }
	shiftSpeed := func(by int) func() { return onSession(func(s *session.Session) { s.Speed = s.Speed.Shift(by) }) }
	stepBy := func(steps int) func() {
		return func() {
			if a.ui.In.Shift {
				a.time.stepBy(10 * steps)
			} else {
				a.time.stepBy(steps)
			}
		}
	}
	askStep := func() {
		a.dock.hidden = false
		a.panels.transport.AskStep(&a.ui, a.Session())
	}
	hasRange := func() bool { return a.Session().Range != nil }
	loops := func() bool { return a.Session().Loop }
	return []command{
		{label: "Play backwards", keys: "Shift+P", needsSteps: true, do: onSession((*session.Session).ToggleBackwards)},
		{label: "Slower", keys: "-", inMatch: true, do: shiftSpeed(-1)},
		{label: "Faster", keys: "=", inMatch: true, do: shiftSpeed(1)},
		{label: "Next rate", keys: "I", do: onSession(func(s *session.Session) { s.Rate = s.Rate.Next() })},
		{},
		{label: "One step back", keys: ",", needsSteps: true, repeats: true, hint: "Ten with Shift.", do: stepBy(-1)},
		{label: "One step on", keys: ".", needsSteps: true, inMatch: true, repeats: true, hint: "Ten with Shift.", do: stepBy(1)},
		{label: "One call back", keys: "Shift+C", repeats: true, do: onSession((*session.Session).PreviousCall)},
		{label: "One call on", keys: "C", repeats: true, do: onSession((*session.Session).NextCall)},
		{label: "Selection's previous call or event", keys: "J", do: func() { a.time.findTouch(true) }},
		{label: "Selection's next call or event", keys: "K", do: func() { a.time.findTouch(false) }},
		{},
		{label: "First step", keys: "Home", do: onSession(func(s *session.Session) { s.Seek(s.Run().First()) })},
		{label: "Last step", keys: "End", do: onSession((*session.Session).ToEnd)},
		{label: "Go to a step", keys: "G", do: askStep},
		{label: "Mark a snapshot", keys: "F5", do: a.time.setMark},
		{label: "Go back to it", keys: "F9", do: a.time.toMark},
		{},
		{label: "Start the range here", keys: ";", needsSteps: true, hint: needsRange, do: onSession((*session.Session).StartRangeHere)},
		{label: "End the range here", keys: "'", needsSteps: true, hint: needsRange, do: onSession((*session.Session).EndRangeHere)},
		{label: "Loop the range", keys: "L", needsSteps: true, ticked: loops, do: onSession((*session.Session).ToggleLoop)},
		{label: "Clear the range", keys: "Shift+L", can: hasRange, hint: needsRange, do: onSession((*session.Session).ClearRange)},
	}
}

func findCommands(a *App) []command {
	f := &a.finder
	watch := &a.work.watch
	hasFolders := func() bool { return a.panels.source.AskFolder != nil }
	return []command{
		{label: "Find a step", keys: "Ctrl+Shift+F", hint: "By a condition, such as: body 3 speed > 20", do: f.ask},
		{label: "Next match", keys: "F3", do: func() { f.Find(false) }},
		{label: "Previous match", keys: "Shift+F3", do: func() { f.Find(true) }},
		{label: "Pause at a match", hint: panel.PausesHint, ticked: watch.Pausing, do: f.TogglePausing},
		{label: "Filter the calls", hint: panel.FiltersHint, ticked: watch.Filtering, do: f.ToggleFiltering},
		{},
		{label: "Show the source", keys: "Ctrl+U", hint: "A click on a call's file and line does the same.", ticked: func() bool { return a.panels.source.Open }, do: f.toggleSource},
		{label: "Open a source folder…", can: hasFolders, hint: "Source is read only from a folder of this computer that you have chosen, or started in.", do: f.askSourceFolder},
	}
}

func simulateCommands(a *App) []command {
	const needsOriginal = "“Simulate from here” makes a live world of a step of a file, which is then its original."
	recorded := func() bool { return a.Session().CanSimulate() }
	hasOriginal := func() bool {
		_, ok := a.Session().Original()
		return ok && a.Session().Diff() == nil
	}
	repeats := func() bool { return a.Session().Repeats() }
	return []command{
		{
			label: "Simulate from here", keys: "Ctrl+B", button: "Simulate from here", can: recorded, do: a.scenes.simulate,
			hint: "Makes a live world of this step of a file or a snapshot. A scene is live already.",
		},
		{label: "Repeat the recorded calls", can: hasOriginal, hint: needsOriginal, ticked: repeats, do: func() { a.Session().SetRepeats(!repeats()) }},
		{label: "Compare with the original", button: "Compare with the original", can: hasOriginal, hint: needsOriginal, do: a.comparer.compareWithOriginal},
	}
}

func compareCommands(a *App) []command {
	c := &a.comparer
	comparing := func() bool { return a.Session().Diff() != nil }
	canSwap := func() bool { return a.Session().CanSwap() }
	return []command{
		{label: "Compare with a file…", keys: "Ctrl+D", hint: "It becomes run B. Dropping two files on the window compares them.", do: a.opener.askCompare},
		{label: "First difference", keys: "N", do: c.ToDivergence},
		{label: "Side by side", keys: "V", ticked: c.SideBySide, do: c.ToggleSideBySide},
		{label: "Swap A and B", keys: "X", can: canSwap, hint: "The timeline has A's steps, notes and rollbacks. Two recorded runs can change places.", do: c.swap},
		{label: "Copy the report", can: comparing, do: c.CopyReport},
		{label: "Save run B…", can: comparing, do: func() { a.exporter.saveRun("Save run B", 1) }},
		{label: "Close run B", keys: "Ctrl+W", can: comparing, do: c.CloseB},
	}
}

func viewCommands(a *App) []command {
	findObject := func() {
		a.dock.hidden = false
		a.panels.sidebar.Tab = panel.TabObjects
		a.panels.sidebar.Outliner.FocusQuery(&a.ui)
	}
	// Which row is pointed at is only known once the frame is drawn.
	copyRow := func() { a.ui.Later(a.clipboard.copyRow) }
	showsColliders := func() bool { return a.Settings.Shows(overlay.Colliders) }
	showsRateChart := func() bool { return !a.Settings.HideRateChart }
	plot := func(label string, pin inspect.Pin) command {
		pins := panel.Pins{Plots: &a.work.plots, Toast: &a.toast}
		return command{label: label, needsSteps: true, ticked: func() bool { return pins.Plots.Has(pin) }, do: func() { pins.Toggle(pin) }}
	}
	return []command{
		{label: "Fit the world", keys: "F", button: "Fit", do: func() { a.work.viewport.Fit() }},
		{label: "Zoom to the selection", keys: "Shift+F", do: func() { a.work.selection.Reveal(inspect.RevealCloseUp) }},
		{label: "Follow the selection", keys: "T", ticked: a.world.Following, do: a.world.ToggleFollowing},
		{label: "Fit the timeline", keys: "Z", do: a.panels.timeline.Axis.ShowAll},
		{label: "Find an object", keys: "Ctrl+F", do: findObject},
		{label: "Copy the row pointed at", keys: "Ctrl+C", inMatch: true, hint: "A right click on a row does the same.", do: copyRow},
		{label: "Select nothing", keys: "Escape", do: a.work.escape},
		{},
		plot("Plot the step time", inspect.StepTime),
		plot("Plot the rollback depth", inspect.RollbackDepth),
		{label: "Colliders under the art", keys: "O", inMatch: true, ticked: showsColliders, do: func() { a.prefs.toggleOverlay(overlay.Colliders) }},
		{label: "The platformer's rate chart", ticked: showsRateChart, do: a.world.toggleRateChart},
		{label: "Play view: hide the panels", keys: "Tab", inMatch: true, do: a.dock.toggleHidden},
		{},
		{label: "Previous scene", keys: "[", inMatch: true, do: func() { a.scenes.shift(-1) }},
		{label: "Next scene", keys: "]", inMatch: true, do: func() { a.scenes.shift(1) }},
		{label: "Restart", keys: "Backspace", inMatch: true, do: a.scenes.restart},
		{},
		{label: "Help", keys: "F1", button: "Help", inMatch: true, do: func() { a.panels.help.Open = true }},
	}
}
