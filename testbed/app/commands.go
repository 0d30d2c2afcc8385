package app

import (
	"cmp"
	"slices"
	"strings"

	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// command is something that the user can ask for. The menus, the keys and the help all
// come from these. The zero value is a rule in a menu.
type command struct {
	label  string
	keys   string // such as "Ctrl+Shift+S"
	button string // its label on the toolbar, if it has a button
	hint   string
	do     func()

	repeats    bool        // while its key is held
	needsSteps bool        // it makes no sense of a snapshot
	inMatch    bool        // it needs no timeline
	can        func() bool // nil for always
	ticked     func() bool // nil for never
}

var punctuation = map[string]ui.Key{
	",": "Comma", ".": "Period", "-": "Minus", "=": "Equal", "[": "BracketLeft", "]": "BracketRight", ";": "Semicolon", "'": "Quote",
}

// chord is a key, and the modifiers that go with it.
type chord struct {
	key            ui.Key
	control, shift bool
}

// parseChord reads keys such as "Ctrl+Shift+S".
func parseChord(keys string) chord {
	name, control := strings.CutPrefix(keys, "Ctrl+")
	name, shift := strings.CutPrefix(name, "Shift+")
	return chord{key: cmp.Or(punctuation[name], ui.Key(name)), control: control, shift: shift}
}

// commands runs the commands of a table, when they make sense.
type commands struct {
	commandTable
	work  *workspace
	match *match
	jobs  *jobs
	toast *panel.Toast
}

// refusal says why a command cannot be used now, or is "".
func (cs *commands) refusal(c command) string {
	switch {
	case cs.match.playing() && !c.inMatch:
		return notInMatch
	case c.needsSteps && cs.work.session.OneState():
		return "This is one state, with no steps to play."
	case c.can != nil && !c.can():
		return cmp.Or(c.hint, "There is no run B.")
	}
	return ""
}

// run does a command, or says why not.
func (cs *commands) run(c command) {
	if why := cs.refusal(c); why != "" {
		cs.toast.SayUntil(why, func() bool { return cs.refusal(c) == "" })
		return
	}
	c.do()
}

// readKeys runs the commands whose keys fire in this frame.
func (cs *commands) readKeys(x *ui.Context) {
	in := x.In
	typing := x.Focused() != nil
	cs.work.session.SetRewinding(in.Down("R") && !in.Control && !typing && !cs.match.playing())
	// A field takes every key without Control, and Ctrl+C.
	forField := typing && (!in.Control || in.Struck("C"))
	if forField || len(in.Held)+len(in.Pressed) == 0 {
		return
	}
	if in.Struck("Space") && !sceneUsesSpace(cs.work.session) {
		cs.run(cs.playOrPause)
	}
	// A key's command with Shift goes first. If it has none, Shift makes no difference.
	var used []ui.Key
	if in.Shift {
		used = cs.runFiring(x, true, nil)
	}
	cs.runFiring(x, false, used)
}

func sceneUsesSpace(s *session.Session) bool {
	return s.Scene() != nil && s.Scene().Buttons.Has(kit.KeyButtons("Space"))
}

// runFiring runs the commands with Shift, or those without, whose keys fire and are not yet
// used. It returns the keys that are now used.
func (cs *commands) runFiring(x *ui.Context, shift bool, used []ui.Key) []ui.Key {
	for _, c := range cs.all() {
		k := parseChord(c.keys)
		fires := x.In.Struck(k.key) || c.repeats && x.Repeats(k.key)
		modifiersFit := k.control == x.In.Control && k.shift == shift
		if fires && modifiersFit && !slices.Contains(used, k.key) && !cs.jobs.running() {
			used = append(used, k.key)
			cs.run(c)
		}
	}
	return used
}

// shortcuts lists the keys for the help.
func (cs *commands) shortcuts(keyboard ui.Keyboard) panel.Shortcuts {
	keysOf := func(groups ...[]command) (keys []kit.Key) {
		for _, c := range slices.Concat(groups...) {
			if c.keys != "" {
				does := strings.ToLower(c.label[:1]) + strings.TrimSuffix(c.label[1:], "…")
				keys = append(keys, kit.Key{Keys: keyboard.Name(c.keys), Does: does})
			}
		}
		return keys
	}
	return panel.Shortcuts{Time: keysOf(cs.time), Find: keysOf(cs.find), Files: keysOf(cs.open, cs.save, cs.compare, cs.simulate), View: keysOf(cs.view)}
}
