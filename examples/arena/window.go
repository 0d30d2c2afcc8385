package main

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/retrace/retrace/examples/arena/killcam"
	"github.com/retrace/retrace/examples/arena/lobby"
	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/clock"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/debugpanel"
	"github.com/retrace/retrace/render/ebitenrender"
)

// window is all that one machine keeps to itself: nothing here is rolled back.
type window struct {
	match    *lobby.Match
	controls controls
	clock    clock.Clock
	smoother render.Smoother
	panel    debugpanel.Panel

	sparks    sparks
	confirmed []rollback.Effect // of the last seconds, for the kill-cam

	replay       *killcam.Replay // while the kill-cam runs
	replaySparks sparks
	replayFocus  geom.Pos

	scenery    scenery
	scene, hud render.List
	fonts      render.Fonts
	renderer   ebitenrender.Renderer
}

func newWindow(o lobby.Options) (w *window, err error) {
	w = &window{}
	w.match, err = lobby.Open(o, func(world *physics.World, frame int) { w.smoother.Capture(world, frame, rules.Dt) })
	if err != nil {
		return nil, err
	}
	game := w.match.Game
	w.controls = newControls(len(w.match.People))
	w.scenery = newScenery(game)
	w.panel = debugpanel.Panel{World: game.World, Session: w.match.Session, Rows: w.addRows, Hidden: true}
	w.panel.Window.Top = cellPixels

	state := game.State()
	for player, a := range state.Archers.Items() {
		w.match.Session.Recorder().Label(a.Character, teams[player].name)
	}
	return w, nil
}

// Update implements [ebiten.Game]. Ebiten calls it once for each picture.
func (w *window) Update() error {
	if !w.panel.HasKeyboard() {
		switch {
		case inpututil.IsKeyJustPressed(ebiten.KeyEscape):
			return ebiten.Termination
		case inpututil.IsKeyJustPressed(ebiten.KeyF1):
			w.panel.Hidden = !w.panel.Hidden
		case inpututil.IsKeyJustPressed(ebiten.KeyF2):
			w.smoother.Off = !w.smoother.Off
		}
	}
	w.controls.read(!w.panel.HasKeyboard())

	w.clock.AddRealTime()
	for w.clock.Take(rules.Dt) {
		if err := w.tick(); err != nil {
			return err
		}
	}
	return w.panel.Update()
}

// tick is a sixtieth of a second.
func (w *window) tick() error {
	taken, err := w.match.Advance(w.controls.inputs())
	w.smoother.Tick(w.match.Game.World)
	if err != nil {
		return err
	}
	if taken {
		w.controls.forgetTaps()
	}

	w.sparks.tick(rules.Dt)
	for _, e := range w.match.Session.Effects() {
		w.sparks.follow(e)
		if e.Stage == rollback.Confirmed {
			w.confirmed = append(w.confirmed, e)
		}
	}
	oldest := w.match.Session.Frame() - 2*rules.ReplayFrames
	w.confirmed = slices.DeleteFunc(w.confirmed, func(e rollback.Effect) bool { return e.Frame < oldest })
	return w.tickKillCam()
}

// tickKillCam starts, runs and ends the replay of a round's last kill.
func (w *window) tickKillCam() error {
	if w.match.Game.State().Phase != rules.Replay {
		if w.replay != nil {
			w.replay.Close()
			w.replay = nil
		}
		return nil
	}
	if w.replay == nil {
		return w.startKillCam()
	}

	stepped, err := w.replay.Tick()
	w.replaySparks.tick(rules.Dt / 2)
	for _, e := range w.confirmed {
		if stepped && uint64(e.Frame) == w.replay.World().StepCount() {
			w.replaySparks.start(e)
		}
	}
	w.replayFocus = w.replayFocus.Add(w.killCamTarget().Sub(w.replayFocus).Scale(0.06))
	return err
}

func (w *window) startKillCam() (err error) {
	kills := w.match.Game.Score.Kills
	kill := kills[len(kills)-1]
	if !killcam.Ready(kill, w.match.Session.Confirmed()) {
		return nil
	}
	w.replay, err = killcam.Start(w.match.Session.Recorder().Run(), kill)
	if err != nil {
		return err
	}
	w.replaySparks = sparks{}
	w.replayFocus = w.killCamTarget()
	return nil
}

// killCamTarget returns where the kill-cam looks: at the victim, and partly at what is coming for it.
func (w *window) killCamTarget() geom.Pos {
	world := w.replay.World()
	state := w.replay.State()
	victim := rules.Middle(world.Character(state.Archers.At(w.replay.Kill.Victim).Character))
	if weapon := world.Body(w.replay.Kill.Weapon); weapon.Valid() {
		return victim.Add(weapon.Position().Sub(victim).Scale(0.4))
	}
	return victim
}

// addRows adds the game's own rows to the debug panel. They must not change the world, as the
// other peers would not know of it.
func (w *window) addRows(r *debugpanel.Rows) {
	state := w.match.Game.State()
	r.Value("Arrows, pickups", fmt.Sprintf("%d, %d", state.Arrows.Len(), state.Pickups.Len()))
	r.Value("Rolled back", fmt.Sprint(w.match.Session.RolledBack()))
	r.Switch("No smoothing", &w.smoother.Off)
}
