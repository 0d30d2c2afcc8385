package app

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/storage"
	"github.com/retrace/retrace/testbed/ui"
)

var (
	randomFrames = flag.Int("frames", 6000, "the fewest frames that the random user works for")
	randomSeed   = flag.Uint64("seed", 1, "the random user's seed")
)

// TestARandomUserBreaksNothing works the whole app with keys, clicks, drags, drops and
// resizes. After each frame the world must be the recorded one, and no run that the user
// acted in may be lost. Now and then the user lets go, and the app must come to rest and
// still answer.
func TestARandomUserBreaksNothing(t *testing.T) {
	r := newRandomUser(t, *randomSeed)
	for rounds := 1; r.frame < *randomFrames || r.unseenState() != ""; rounds++ {
		if r.frame > *randomFrames+60_000 {
			t.Fatalf("the user was never in the state %q", r.unseenState())
		}
		r.act()
		if rounds%150 == 0 {
			r.expectNotStuck()
		}
	}
	r.expectNotStuck()
	t.Logf("%d frames, in states %v", r.frame, r.states)
}

// unseenState returns a state that every run must reach and this one has not, or "".
func (r *randomUser) unseenState() string {
	for _, state := range []string{"live", "paused", "comparing", "file", "typing", "menu", "dialog", "plotting", "following", "3D", "orbiting", "selecting in 3D"} {
		if r.states[state] == 0 {
			return state
		}
	}
	return ""
}

// randomUser is a user whose every frame is checked.
type randomUser struct {
	*user
	random *rand.Rand
	keys   []string
	hands  ui.Input // what is held, and where the pointer is
	frame  int
	rests  int            // how often the user has let go of everything
	states map[string]int // how many frames were spent in each

	// The end of the unsaved run that the user had acted in, in the frame before.
	played     bool
	playedStep uint64
	playedHash physics.HashParts
}

func newRandomUser(t *testing.T, seed uint64) *randomUser {
	r := &randomUser{
		user:   userOf(t, Config{Settings: kept(t)}),
		random: rand.New(rand.NewPCG(seed, 0)),
		states: map[string]int{},
		keys: strings.Fields(`Space B A D W R R P P Digit1 Digit2 Digit3 Digit4 Enter Escape Delete
			ArrowUp ArrowDown ArrowLeft ArrowRight Shift+ArrowLeft Shift+, Shift+. Ctrl+A Ctrl+V Ctrl+X`),
	}
	for _, c := range r.commands.all() {
		if c.keys != "" {
			r.keys = append(r.keys, c.keys)
		}
	}
	r.Welcome()
	return r
}

func oneOf[T any](random *rand.Rand, all ...T) T { return all[random.IntN(len(all))] }

// act makes one gesture, which may last for many frames.
func (r *randomUser) act() {
	n := r.random.IntN(115)
	switch {
	case (r.picker.asking() || r.ui.Focused() != nil) && n%4 == 0: // or most keys would go to a field
		r.strike(oneOf(r.random, "Enter", "Escape"))
	case n >= 100:
		r.inspect()
	case n < 30:
		r.strike(oneOf(r.random, r.keys...))
	case n < 58:
		r.gesture(&r.hands.Left, r.somewhere(), false)
	case n < 74:
		r.gesture(&r.hands.Left, r.somewhere(), true)
	case n < 78:
		r.gesture(&r.hands.Right, r.somewhere(), true)
	case n < 84:
		r.hands.Pointer = r.somewhere()
		r.hands.Wheel = 3 * r.random.NormFloat64()
		r.hands.WheelX = oneOf(r.random, 0, 0, 1.5)
		r.tick()
	case n < 90:
		r.typeValue()
	case n < 93:
		r.resize()
	case n < 94:
		r.dropFiles()
	default:
		for range r.random.IntN(30) {
			r.tick()
		}
	}
}

// inspect selects a body, and then plots, follows or edits it. Chance alone seldom gets so far.
func (r *randomUser) inspect() {
	bodies := slices.Collect(r.Session().State(0).Objects("body"))
	if r.selected().Kind == "" && len(bodies) > 0 {
		at, _ := r.work.viewport.Locate(r.work.subject(0), oneOf(r.random, bodies...))
		r.gesture(&r.hands.Left, at, false)
	}
	panel := r.Layout().Inspector
	row := panel.Min.Y + 35 + r.random.IntN(panel.Dy()+1)
	switch r.random.IntN(4) {
	case 0:
		r.gesture(&r.hands.Left, ui.Pt(panel.Min.X+r.ui.Px(14), row), false)
	case 1:
		r.strike("T")
	default:
		r.gesture(&r.hands.Left, ui.Pt(panel.Max.X-r.ui.Px(65), row), false)
		r.typeValue()
	}
}

func (r *randomUser) typeValue() {
	r.hands.Typed = oneOf(r.random, "2", "40", "-0", "0.5s", "1e30", "body 3", "static", "né", "1, 2, 3", "NaN", "speed > 1", "call", "body touches body")
	r.tick()
	r.strike("Enter")
}

// somewhere returns a place on a text, on a divider, or anywhere in or near the window.
func (r *randomUser) somewhere() render.Point {
	labels := r.labels()
	n := r.random.IntN(10)
	switch {
	case n < 5 && len(labels) > 0:
		return shifted(oneOf(r.random, labels...).At, oneOf[float32](r.random, 2, 2, 2, -10), oneOf[float32](r.random, -3, -3, -3, 14))
	case n < 6:
		return ui.Center(oneOf(r.random, r.dock.edges()...).strip)
	}
	return ui.Pt(r.random.IntN(r.size.X+40)-20, r.random.IntN(r.size.Y+40)-20)
}

func (r *randomUser) strike(keys string) {
	k := parseChord(keys)
	r.hands.Pressed = []ui.Key{k.key}
	r.hands.Held = r.hands.Pressed
	r.hands.Control = k.control
	r.hands.Shift = k.shift
	for range oneOf(r.random, 1, 1, 1, 2, 30) {
		r.tick()
	}
	r.hands.Held = nil
	r.hands.Control = false
	r.hands.Shift = false
}

// gesture presses a button, perhaps drags, and lets go. Keys and resizes may come meanwhile.
func (r *randomUser) gesture(button *ui.Button, at render.Point, drags bool) {
	r.hands.Pointer = at
	r.hands.Shift = r.random.IntN(10) == 0
	*button = ui.Button{Held: drags || r.random.IntN(2) == 0, Pressed: true}
	r.tick()
	for moves := r.random.IntN(10); drags && moves > 0; moves-- {
		r.hands.Pointer = shifted(r.hands.Pointer, float32(40*r.random.NormFloat64()), float32(30*r.random.NormFloat64()))
		switch r.random.IntN(30) {
		case 0:
			r.strike(oneOf(r.random, r.keys...))
		case 1:
			r.resize()
		}
		r.tick()
	}
	*button = ui.Button{}
	r.tick()
	r.hands.Shift = false
}

func (r *randomUser) resize() {
	r.size = MinSize.Add(image.Pt(r.random.IntN(1200), r.random.IntN(800)))
	r.scale = oneOf(r.random, 1, 1, 1.5, 2)
	if r.random.IntN(10) == 0 { // some window managers ignore the least size
		r.size = image.Pt(1+r.random.IntN(600), 1+r.random.IntN(400))
	}
	r.tick()
}

// dropFiles drops one or two of the files that the user has saved.
func (r *randomUser) dropFiles() {
	var sources []session.Source
	for n := 1 + r.random.IntN(2); n > 0 && len(r.Settings.Recent) > 0; n-- {
		sources = append(sources, session.Source{Path: oneOf(r.random, r.Settings.Recent...)})
	}
	r.tick(sources...)
}

// tick runs one frame, and checks the app after it.
func (r *randomUser) tick(dropped ...session.Source) {
	r.confine()
	in := Input{Input: r.hands, Dropped: dropped}
	in.Size = r.size
	in.Scale = r.scale
	in.Elapsed = time.Duration(r.random.IntN(40)) * time.Millisecond
	r.work.budget = []time.Duration{0, time.Nanosecond}[r.frame/100%2] // so that seeks last for frames
	r.Update(in)
	r.frame++
	r.hands = ui.Input{
		Pointer: r.hands.Pointer, Held: r.hands.Held, Shift: r.hands.Shift, Control: r.hands.Control,
		Left: ui.Button{Held: r.hands.Left.Held}, Right: ui.Button{Held: r.hands.Right.Held},
	}
	for r.jobs.running() {
		<-r.jobs.current.done
		r.Update(Input{Input: in.Idle()})
	}
	if r.frame%200 == 0 { // A bitmap is only painted when a back end asks for it.
		r.paintBitmaps()
	}
	r.countStates()
	r.expectRecordedState()
	r.expectNoRunLost()
}

// confine keeps the user in the test's own folder, and away from what takes long: the
// benchmarks, and films.
func (r *randomUser) confine() {
	if scenes.IsBenchmark(r.Session().Scene()) {
		r.scenes.start(scenes.All()[0])
	}
	if p := r.picker.question; p != nil {
		leaves := p.browser.Dir != r.picker.dir || strings.ContainsAny(p.browser.Typed.Text, `/\~`)
		if leaves || strings.Contains(p.Title, "GIF") {
			r.picker.cancel()
		}
	}
}

func (r *randomUser) countStates() {
	r.states[r.work.activity()]++
	for state, is := range map[string]bool{
		"comparing": r.Session().Diff() != nil, "file": r.Session().Scene() == nil, "match": r.match.playing(),
		"typing": r.ui.Focused() != nil, "menu": r.panels.toolbar.MenuOpen(), "dialog": r.picker.asking(),
		"3D": r.Session().Is3D(), "orbiting": r.work.viewport.Orbiting(), "selecting in 3D": r.Session().Is3D() && r.selected().Kind != "",
		"selecting": r.selected().Kind != "", "following": r.world.Following(), "plotting": len(r.work.plots.Pinned) > 0,
	} {
		if is {
			r.states[state]++
		}
	}
}

func (r *randomUser) fail(format string, args ...any) {
	r.t.Helper()
	r.t.Fatalf("seed %d, frame %d, %s: %s", *randomSeed, r.frame, r.Title(), fmt.Sprintf(format, args...))
}

func (r *randomUser) expectRecordedState() {
	s := r.Session()
	want, _ := s.Run().HashParts(s.Step())
	world, _ := s.Shown(0)
	if got := world.HashParts(); s.Applied() == 0 && got != want {
		r.fail("the world differs from the recorded one in %v", got.Diff(want))
	}
	// These are the errors that answer what the user typed or chose.
	expected := []string{"cannot go to", "cannot find", `cannot be "`, "the limit", "share no step", "has not yet reached", "to plant", "cannot be compared", "Set"}
	m := r.Message()
	if m.Error && !slices.ContainsFunc(expected, func(part string) bool { return strings.Contains(m.Text, part) }) {
		r.fail("it says %q", m.Text)
	}
}

// expectNoRunLost looks for the end of the run that was being played a frame ago.
func (r *randomUser) expectNoRunLost() {
	if r.played && !r.stillHasPlayedRun() {
		r.fail("the run that reached step %d is lost", r.playedStep)
	}
	track := r.Session().Tracks()[0]
	r.played = track.Played && track.Unsaved
	r.playedStep = track.Run.Last()
	r.playedHash, _ = track.Run.HashParts(r.playedStep)
}

func (r *randomUser) stillHasPlayedRun() bool {
	holds := func(run *recording.Run) bool {
		hash, ok := run.HashParts(r.playedStep)
		return ok && hash == r.playedHash
	}
	if slices.ContainsFunc(r.Session().Tracks(), func(t *session.Track) bool { return holds(t.Run) }) {
		return true
	}
	if slices.ContainsFunc(r.earlier.runs, func(s storage.EarlierRun) bool { return holds(s.Run) }) {
		return true
	}
	files, err := filepath.Glob(filepath.Join(r.rescuer.UnsavedDir(), "*.rtr"))
	check(r.t, err)
	return slices.ContainsFunc(files, func(path string) bool { return holds(r.read(path)) })
}

// expectNotStuck lets go of everything. Escape must then close whatever is open, a pause
// must bring the app to rest, and the keys must work.
func (r *randomUser) expectNotStuck() {
	r.hands = ui.Input{}.Idle()
	r.size = MinSize
	r.scale = 1
	for range 3 {
		r.strike("Escape")
	}
	if r.picker.asking() || r.panels.help.Open || r.panels.toolbar.MenuOpen() || r.ui.Focused() != nil {
		r.fail("Escape leaves a dialog, a menu or a field open")
	}
	if r.panels.timeline.Dragging() || r.world.drag.holding || r.work.viewport.Panning() || r.work.viewport.Orbiting() {
		r.fail("a drag goes on after its release")
	}
	r.work.budget = 0
	if !r.Session().Paused() {
		r.press("P")
	}
	r.idle(3)
	if !r.Session().Paused() || !r.Settled() {
		r.fail("it does not come to rest")
	}
	if !r.match.playing() {
		r.press("Home")
		if r.Session().Step() != r.Session().Run().First() {
			r.fail("Home does not go to the first step")
		}
	}
	r.expectNoRunLost()
	// Without a new scene, the user would spend most frames in files.
	r.rests++
	switch all3D := slices.DeleteFunc(scenes.OfDimensions(3), scenes.IsBenchmark); {
	case r.rests%2 == 1:
		r.scenes.start(all3D[r.rests/2%len(all3D)])
	case r.random.IntN(2) == 0:
		r.scenes.start(oneOf(r.random, scenes.OfDimensions(2)...))
	}
}
