package testbed

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/ui"
)

// liveGame plays a scene in real time, and records it as a game would: with no Flush.
type liveGame struct {
	step    atomic.Uint64
	faultAt atomic.Uint64
	stop    func()
}

func playLive(t *testing.T, name, path string) *liveGame {
	scene, err := scenes.Find(name)
	check(t, err)
	play, err := scene.New(1)
	check(t, err)
	rec, err := recording.CreateAny(path, play.World, recording.Options{CallSites: true, Facts: map[string]string{"scene": name}})
	check(t, err)
	g := &liveGame{}
	ctx, cancel := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	playing.Go(func() {
		for tick := time.Tick(time.Second / 60); ctx.Err() == nil; <-tick {
			in, err := fault.Fault{Kind: "world", Step: g.faultAt.Load()}.Plant(play, kit.Input{}, kit.Dt)
			if err == nil {
				err = play.Step(in, kit.Dt)
			}
			if err != nil {
				t.Error(err)
			}
			g.step.Store(play.World.StepCount())
		}
	})
	g.stop = func() {
		cancel()
		playing.Wait()
		check(t, rec.Close())
	}
	t.Cleanup(g.stop)
	return g
}

// awaitFollowing waits until the window has shown two steps, each of them less than a second behind a game.
func (d *desktop) awaitFollowing(g *liveGame, names string) {
	d.t.Helper()
	var first uint64
	d.await("the window to keep up", func() bool {
		shown := d.awaitTitle("· " + names + " · .*following$")
		now := g.step.Load()
		isClose := shown <= now && now < shown+60
		if isClose && first == 0 {
			first = shown
		}
		return isClose && shown >= first+60
	})
}

func TestWindowFollowsAGameThroughARestartAndStopsWhereTwoPart(t *testing.T) {
	d := newDesktop(t, app.MinSize)
	program := buildTestbed(t)
	host, guest := filepath.Join(d.dir, "host.rtr"), filepath.Join(d.dir, "guest.rtr")
	window := d.command(program, "-follow", "host.rtr", "-size", "1024x640")
	check(t, window.Start())
	d.awaitWindow()
	d.awaitText("Waiting for host.rtr", ui.Title)
	g := playLive(t, "pyramid", host)
	d.awaitFollowing(g, "host.rtr")
	g.stop()
	d.awaitStep("waiting$", g.step.Load(), g.step.Load())
	g = playLive(t, "pyramid3d", host)
	d.awaitFollowing(g, "host.rtr")
	d.awaitText("orbit; a right drag pans", ui.Data)
	check(t, window.Process.Signal(os.Interrupt))
	check(t, window.Wait())
	g.stop()

	playLive(t, "pyramid", host)
	g = playLive(t, "pyramid", guest)
	d.open(program, "-follow", "host.rtr", "guest.rtr", "-size", "1024x640")
	d.awaitFollowing(g, "host.rtr vs guest.rtr")
	parting := g.step.Load() + 30
	g.faultAt.Store(parting)
	d.awaitStep("paused$", parting, parting)
	d.awaitText("B made a call that A did not.", ui.Data)
}

// enterIn waits for the edge of a field that has the keyboard in a part of the screen, and enters a text there.
func (d *desktop) enterIn(part image.Rectangle, text string) {
	d.t.Helper()
	d.await("a field", func() bool { return count(d.screen(), part, ui.Accent) > 250 })
	d.do("type", text)
	d.do("key", "Return")
}

func (d *desktop) find(condition string) {
	d.t.Helper()
	d.do("key", "ctrl+shift+f")
	d.enterIn(app.NewLayout(d.size, 1, app.Arrangement{Finding: true}).Find, condition)
}

func TestWindowFindsAStepShowsItsSourceAndSimulatesFromThere(t *testing.T) {
	d := newDesktop(t, image.Pt(1280, 800))
	recordThrow(t, filepath.Join(d.dir, "host.rtr"), 40)
	top, err := filepath.Abs("..")
	check(t, err)
	d.open(buildTestbed(t), "host.rtr", "-source", top, "-size", "1280x800")
	d.awaitStep("paused$", 0, 0)
	d.find("speed > 30")
	d.awaitStep("paused$", 25, 25)

	d.do("key", "ctrl+u")
	d.awaitText("play.World.Body(box).SetVelocity(geom.Vec{X: speed, Y: 5})", ui.Data)

	d.click("Simulate from here", ui.Body)
	d.awaitStep("simulation of host.rtr .*paused$", 25, 25)
	name := d.awaitText("velocity.y", ui.Data.In(ui.Faint))
	d.point(image.Pt(d.size.X-70, name.Y-3))
	d.do("click", "1")
	d.enterIn(image.Rect(name.X, name.Y-ui.RowHeight, d.size.X, name.Y+ui.RowHeight), "9")
	d.awaitText("+ 1 call", ui.Strong.In(ui.Changed))
	d.do("key", "p")
	d.awaitStep("60 Hz$", 70, 1<<63)
	d.click("Compare with the original", ui.Body)
	d.awaitStep("simulation of host.rtr vs host.rtr .*paused$", 26, 26)
	d.awaitText("A made a call that B did not.", ui.Data)
}

// recordAnHour records 216,000 steps of some balls that hang still, of which one jumps near the end.
func recordAnHour(t *testing.T, path string) (jump uint64) {
	const steps = 60 * 60 * 60
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 32}, NoSleep: true})
	check(t, err)
	var ball physics.BodyID
	for i := range 30 {
		ball, err = w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: float64(2 * i)}})
		check(t, err)
		_, err = w.CreateShape(ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
		check(t, err)
	}
	rec, err := recording.Create(path, w, recording.Options{})
	check(t, err)
	jump = steps - 100
	for w.StepCount() < steps {
		if w.StepCount()+1 == jump {
			w.Body(ball).SetVelocity(geom.Vec{Y: 5})
		}
		check(t, w.Step(1.0/60, 1))
	}
	check(t, rec.Close())
	return jump
}

func TestWindowShowsTheProgressOfASearchThroughAnHourAndCancelsIt(t *testing.T) {
	d := newDesktop(t, app.MinSize)
	jump := recordAnHour(t, filepath.Join(d.dir, "hour.rtr"))
	d.open(buildTestbed(t), "hour.rtr", "-size", "1024x640")
	d.awaitStep("hour.rtr .*paused$", 0, 0)
	// Each alternative reads every body at every step, so this would take long on any machine.
	slow := "speed > 1"
	for range 12 {
		slow = "speed > 9 or " + slow
	}
	d.find(slow)
	d.awaitTitle("Searching$")
	dialog := ui.Middle(image.Rectangle{Max: d.size}, 460, 136)
	bar := image.Rect(dialog.Min.X, d.size.Y/2, dialog.Max.X, d.size.Y/2+1)
	// A job that does not know its progress has a block that leaves the bar's start, and is 60 pixels long.
	filled := func() int { return count(d.screen(), bar, ui.Accent) }
	d.await("the bar to start", func() bool { return filled() > 0 && filled() < 50 })
	before := filled()
	d.await("the bar to grow", func() bool { return filled() > before && near(d.screen().At(bar.Min.X+20, bar.Min.Y), ui.Accent) })
	d.do("key", "Escape")
	d.awaitText("Canceled.", ui.Body)
	d.awaitStep("paused$", 0, 0)

	d.find("call SetVelocity and speed > 1")
	d.awaitStep("paused$", jump, jump)
}
