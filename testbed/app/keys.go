package app

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/browser"
)

type binding struct {
	key              Key
	control, repeats bool
	act              func(*App)
}

var bindings = []binding{
	{key: "P", act: (*App).togglePause},
	{key: "Space", act: (*App).space},
	{key: "Period", repeats: true, act: (*App).stepOn},
	{key: "Comma", repeats: true, act: (*App).stepBack},
	{key: "Home", act: (*App).toStart},
	{key: "End", act: (*App).toEnd},
	{key: "N", act: (*App).toDivergence},
	{key: "I", act: (*App).nextRate},
	{key: "Minus", act: (*App).slower},
	{key: "Equal", act: (*App).faster},
	{key: "BracketLeft", act: func(a *App) { a.shiftScene(-1) }},
	{key: "BracketRight", act: func(a *App) { a.shiftScene(1) }},
	{key: "Backspace", act: (*App).restart},
	{key: "F5", act: (*App).setMark},
	{key: "F9", act: (*App).toMark},
	{key: "F", act: (*App).fit},
	{key: "Tab", act: func(a *App) { a.hidePanels = !a.hidePanels }},
	{key: "F1", act: (*App).toggleHelp},
	{key: "F12", act: func(a *App) { a.wantScreenshot = true }},
	{key: "O", control: true, act: browse(browser.Open)},
	{key: "D", control: true, act: browse(browser.Compare)},
	{key: "S", control: true, act: browse(browser.Save)},
}

var sceneKeys = map[Key]scenes.Buttons{
	"ArrowLeft": scenes.Left, "A": scenes.Left,
	"ArrowRight": scenes.Right, "D": scenes.Right,
	"ArrowUp": scenes.Jump, "W": scenes.Jump, "Space": scenes.Jump,
	"ArrowDown": scenes.Down, "S": scenes.Down,
	"B": scenes.Fire,
}

func (a *App) keys() {
	in := &a.in
	for _, b := range bindings {
		if (in.Control || !b.control) && (b.repeats && a.repeat.fires(in, b.key) || in.pressed(b.key)) {
			b.act(a)
		}
	}
	a.session.SetRewinding(in.held("R"))
}

func (a *App) sceneButtons(keys []Key) (buttons scenes.Buttons) {
	if a.in.Control {
		return 0
	}
	for _, k := range keys {
		buttons |= sceneKeys[k]
	}
	return buttons
}

func (a *App) togglePause() { a.session.SetPaused(!a.session.Paused()) }
func (a *App) toggleHelp()  { a.showHelp = !a.showHelp }
func (a *App) stepOn()      { a.session.StepBy(a.stride()) }
func (a *App) stepBack()    { a.session.StepBy(-a.stride()) }
func (a *App) toStart()     { a.session.Seek(a.session.Run().First()) }
func (a *App) toEnd()       { a.session.Seek(a.session.Run().Last()) }
func (a *App) slower()      { a.session.Clock.Speed = a.session.Clock.Speed.Shift(-1) }
func (a *App) faster()      { a.session.Clock.Speed = a.session.Clock.Speed.Shift(1) }
func (a *App) nextRate()    { a.session.Rate = a.session.Rate.Next() }

func (a *App) stride() int {
	if a.in.Shift {
		return 10
	}
	return 1
}

func (a *App) space() {
	if scene := a.session.Scene(); scene == nil || !scene.Buttons.Has(sceneKeys["Space"]) {
		a.togglePause()
	}
}

func (a *App) toDivergence() {
	diff := a.session.Diff()
	if diff == nil {
		a.say("There is only one run. Compare opens a second.")
		return
	}
	if step, _, found := diff.Divergence(); found {
		a.session.PauseAt(step)
	} else {
		a.say(diff.Verdict())
	}
}

func (a *App) setMark() {
	a.session.SetMark()
	a.say(fmt.Sprintf("Marked step %d. F9 goes back to it.", a.session.Step()))
}

func (a *App) toMark() {
	if step, ok := a.session.Mark(); ok {
		a.session.Seek(step)
	} else {
		a.say("No step is marked. F5 marks one.")
	}
}

func (a *App) restart() {
	scene := a.session.Scene()
	if scene == nil {
		a.toStart()
		return
	}
	view := a.view
	a.startScene(scene)
	a.view = view
}

func (a *App) shiftScene(by int) {
	all := scenes.All()
	at := slices.Index(all, a.session.Scene())
	if at < 0 {
		at = -max(by, 0)
	}
	a.startScene(all[(at+by+len(all))%len(all)])
}
