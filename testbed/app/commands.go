package app

import (
	"cmp"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/ui"
)

// command is something that the user can ask for. The menus, the keys and the help all
// come from these. The zero value is a rule in a menu.
type command struct {
	label      string
	keys       string // such as "Ctrl+Shift+S"
	do         func()
	hint       string
	repeats    bool
	needsSteps bool        // it makes no sense of a snapshot
	inMatch    bool        // it needs no timeline
	can, on    func() bool // nil for always, and never
}

type commands struct{ open, save, play, compare, view []command }

func (a *App) newCommands() commands {
	comparing := func() bool { return a.session.Diff() != nil }
	ranged := func() bool { return a.session.Range != nil }
	const needsRange = "Shift and a drag along the timeline pick a range."
	return commands{
		open: []command{
			{label: "Open…", inMatch: true, keys: "Ctrl+O", do: a.askOpen, hint: "A recording, tape or snapshot. Dropping it on the window does the same."},
		},
		save: []command{
			{label: "Save the run…", keys: "Ctrl+S", do: func() { a.askSave("Save the run", 0, wholeRun, recording.Recording) }},
			{label: "Save the range…", keys: "Ctrl+Shift+S", can: ranged, hint: needsRange, do: func() { a.askSave("Save the range", 0, pickedRange, recording.Recording) }},
			{label: "Save this step…", do: func() { a.askSave("Save this step", 0, shownStep, recording.Recording) }},
			{},
			{label: "Export a tape…", hint: "The range, or else the run, for ReplayJournal.", do: func() { a.askSave("Export a raw tape", 0, pickedRange, recording.Tape) }},
			{label: "Export a snapshot…", hint: "This step, for Restore.", do: func() { a.askSave("Export a raw snapshot", 0, shownStep, recording.Snapshot) }},
			{label: "Export a PNG…", hint: "The world as it is shown.", do: a.askPNG},
			{label: "Export a GIF…", hint: "The range, or else the run, as it is shown.", do: a.askGIF},
			{label: "Screenshot", inMatch: true, keys: "F12", hint: "The whole window, in the folder of the last file.", do: func() { a.wantScreenshot = true }},
		},
		play: []command{
			{label: "Play or pause", needsSteps: true, inMatch: true, keys: "P", do: a.togglePause},
			{label: "Play backwards", needsSteps: true, keys: "Shift+P", do: a.toggleBackwards},
			{label: "Slower", inMatch: true, keys: "-", do: func() { a.shiftSpeed(-1) }},
			{label: "Faster", inMatch: true, keys: "=", do: func() { a.shiftSpeed(1) }},
			{label: "Next rate", keys: "I", do: func() { a.session.Rate = a.session.Rate.Next() }},
			{},
			{label: "One step back", needsSteps: true, keys: ",", repeats: true, hint: "Ten with Shift.", do: func() { a.stepBy(-1) }},
			{label: "One step on", needsSteps: true, inMatch: true, keys: ".", repeats: true, hint: "Ten with Shift.", do: func() { a.stepBy(1) }},
			{label: "One call back", keys: "Shift+C", repeats: true, do: func() { a.session.PreviousCall() }},
			{label: "One call on", keys: "C", repeats: true, do: func() { a.session.NextCall() }},
			{label: "Selection's previous call or event", keys: "J", do: func() { a.findTouch(true) }},
			{label: "Selection's next call or event", keys: "K", do: func() { a.findTouch(false) }},
			{},
			{label: "First step", keys: "Home", do: a.toStart},
			{label: "Last step", keys: "End", do: a.toEnd},
			{label: "Go to a step", keys: "G", do: a.askStep},
			{label: "Mark a snapshot", keys: "F5", do: a.setMark},
			{label: "Go back to it", keys: "F9", do: a.toMark},
			{},
			{label: "Start the range here", needsSteps: true, keys: ";", hint: needsRange, do: func() { a.setRangeEnd(true) }},
			{label: "End the range here", needsSteps: true, keys: "'", hint: needsRange, do: func() { a.setRangeEnd(false) }},
			{label: "Loop the range", needsSteps: true, keys: "L", do: a.toggleLoop, on: func() bool { return a.session.Loop }},
			{label: "Clear the range", keys: "Shift+L", can: ranged, hint: needsRange, do: a.clearRange},
		},
		compare: []command{
			{label: "Compare with a file…", keys: "Ctrl+D", do: a.askCompare, hint: "It becomes run B. Dropping two files on the window compares them."},
			{label: "First difference", keys: "N", do: a.toDivergence},
			{label: "Side by side", keys: "V", do: a.toggleSideBySide, on: a.sideBySide},
			{label: "Swap A and B", keys: "X", can: func() bool { return a.session.CanSwap() }, do: a.swap, hint: "The timeline has A's steps, notes and rollbacks. Two recorded runs can change places."},
			{label: "Copy the report", can: comparing, do: a.copyReport},
			{label: "Save run B…", can: comparing, do: func() { a.askSave("Save run B", 1, wholeRun, recording.Recording) }},
			{label: "Close run B", keys: "Ctrl+W", can: comparing, do: a.closeB},
		},
		view: []command{
			{label: "Fit the world", keys: "F", do: a.fit},
			{label: "Zoom to the selection", keys: "Shift+F", do: func() { a.reveal(true) }},
			{label: "Follow the selection", keys: "T", do: a.toggleFollowing, on: a.following},
			{label: "Fit the timeline", keys: "Z", do: func() { a.timeline.axis.ShowAll() }},
			{label: "Find an object", keys: "Ctrl+F", do: a.findObject},
			{label: "Copy the row pointed at", inMatch: true, keys: "Ctrl+C", hint: "A right click on a row does the same.", do: func() { a.later(a.copyRow) }},
			{label: "Select nothing", keys: "Escape", do: a.escape},
			{},
			{label: "Colliders under the art", inMatch: true, keys: "O", do: func() { a.toggleOverlay(overlay.Colliders) }, on: func() bool { return a.Settings.Shows(overlay.Colliders) }},
			{label: "The platformer's rate chart", do: a.toggleRateChart, on: func() bool { return !a.Settings.HideRateChart }},
			{label: "Play view: hide the panels", inMatch: true, keys: "Tab", do: a.togglePanels},
			{},
			{label: "Previous scene", inMatch: true, keys: "[", do: func() { a.shiftScene(-1) }},
			{label: "Next scene", inMatch: true, keys: "]", do: func() { a.shiftScene(1) }},
			{label: "Restart", inMatch: true, keys: "Backspace", do: a.restart},
			{},
			{label: "Help", inMatch: true, keys: "F1", do: func() { a.showHelp = true }},
		},
	}
}

func (c commands) all() []command { return slices.Concat(c.open, c.save, c.play, c.compare, c.view) }

var punctuation = map[string]ui.Key{
	",": "Comma", ".": "Period", "-": "Minus", "=": "Equal", "[": "BracketLeft", "]": "BracketRight", ";": "Semicolon", "'": "Quote",
}

// chord reads a command's keys.
func (c command) chord() (key ui.Key, control, shift bool) {
	name, control := strings.CutPrefix(c.keys, "Ctrl+")
	name, shift = strings.CutPrefix(name, "Shift+")
	return cmp.Or(punctuation[name], ui.Key(name)), control, shift
}

// spell returns a shortcut as the user's keyboard has it.
func (a *App) spell(chord string) string { return a.ui.In.Keyboard.Spell(chord) }

// keyed adds a shortcut to a hint, as in "Stop comparing (Ctrl+W)".
func (a *App) keyed(hint, chord string) string { return hint + " (" + a.keyName(chord) + ")" }

// refusal says why a command cannot be used now, or is "".
func (a *App) refusal(c command) string {
	switch {
	case a.match != nil && !c.inMatch:
		return notInMatch
	case c.needsSteps && a.isStill():
		return "This is one state, with no steps to play."
	case c.can != nil && !c.can():
		return cmp.Or(c.hint, "There is no run B.")
	}
	return ""
}

// run does a command, or says why not.
func (a *App) run(c command) {
	if why := a.refusal(c); why != "" {
		a.say(why)
		a.toast.until = func() bool { return a.refusal(c) == "" }
		return
	}
	c.do()
}

func (a *App) item(c command) ui.Item {
	item := ui.Item{Label: c.label, Keys: a.spell(c.keys), Hint: c.hint, Ticked: c.on != nil && c.on()}
	if a.refusal(c) == "" {
		item.Do = c.do
	}
	return item
}

func (a *App) keys() {
	in := a.ui.In
	typing := a.ui.Focused() != nil
	a.session.SetRewinding(in.Down("R") && !in.Control && !typing && a.match == nil)
	if len(in.Held)+len(in.Pressed) == 0 || typing && (!in.Control || in.Struck("C")) {
		return
	}
	if in.Struck("Space") {
		a.space()
	}
	var done []ui.Key
	// A key's command with Shift goes first. If it has none, Shift makes no difference.
	for _, withShift := range []bool{true, false} {
		for _, c := range a.commands.all() {
			key, control, shift := c.chord()
			fires := in.Struck(key) || c.repeats && a.ui.Repeats(key)
			if !fires || control != in.Control || shift != withShift || shift && !in.Shift || slices.Contains(done, key) || a.job != nil {
				continue
			}
			done = append(done, key)
			a.run(c)
		}
	}
}
