package app

import (
	"image"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/ui"
)

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// BenchmarkFrame plays 5,050 bodies, all in view, with the outliner listing them and one
// in the inspector. A frame's own work is all of Update but the recorded step. It is set
// against the bare step of a twin world.
func BenchmarkFrame(b *testing.B) {
	large := scene(b, "large_pyramid")
	u := userOf(b, Config{Scene: large})
	u.size = image.Pt(1920, 1080)
	u.work.budget = frameBudget
	u.panels.sidebar.Tab = panel.TabObjects
	u.work.selection.Object = inspect.Object{Kind: "body", Index: 17}
	twin, err := large.New(1)
	check(b, err)
	check(b, twin.Run(0, 30))
	var own, step time.Duration
	for b.Loop() {
		start := time.Now()
		recorded := u.stepTimeOf(func() { u.idle(1) })
		own += time.Since(start) - recorded
		start = time.Now()
		check(b, twin.World.Step(kit.Dt, 4))
		step += time.Since(start)
	}
	b.ReportMetric(milliseconds(own)/float64(b.N), "own-ms")
	b.ReportMetric(milliseconds(step)/float64(b.N), "step-ms")
	b.ReportMetric(float64(own)/float64(step), "own/step")
}

// BenchmarkFrame3D takes one step a frame in a window of 1280 × 800, with the outliner listing the bodies and one in the
// inspector. A frame's own work is all of Update but the recorded step, and painting the viewport with its shadows.
// No time passes in these frames, so none is a draft. The flag -cpu chooses how many cores paint.
func BenchmarkFrame3D(b *testing.B) {
	for _, c := range []struct {
		scene string
		steps int // before the first frame
	}{{"large_pyramid3d", 30}, {"terrain3d", 120}, {"trees50_3d", 130}, {"junkyard3d", 200}, {"convex_pile3d", 260}} {
		b.Run(c.scene, func(b *testing.B) {
			u := userOf(b, Config{Scene: scene(b, c.scene)})
			u.size = image.Pt(1280, 800)
			u.panels.sidebar.Tab = panel.TabObjects
			u.work.selection.Object = inspect.Object{Kind: "body", Index: 17}
			u.idle(c.steps)
			u.press("P")
			in := ui.Input{Size: u.size, Scale: 1}.Idle()
			in.Pressed = []ui.Key{parseChord(".").key}
			var lists, painting []time.Duration
			for b.Loop() {
				start := time.Now()
				step := u.stepTimeOf(func() { u.Update(Input{Input: in}) })
				lists = append(lists, time.Since(start)-step)
				start = time.Now()
				u.paintBitmaps()
				painting = append(painting, time.Since(start))
			}
			b.ReportMetric(milliseconds(median(lists)), "lists-ms")
			b.ReportMetric(milliseconds(median(painting)), "paint-ms")
			b.ReportMetric(milliseconds(median(lists)+median(painting)), "own-ms")
		})
	}
}

// stepTimeOf runs a frame that takes one step, and returns the time of that step.
func (u *user) stepTimeOf(frame func()) time.Duration {
	before := u.Session().StepCost()
	steps := u.Session().Step()
	frame()
	if u.Session().Step() != steps+1 {
		u.t.Fatalf("a frame went from step %d to %d", steps, u.Session().Step())
	}
	return before + 8*(u.Session().StepCost()-before) // undoes the smoothing
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// BenchmarkOutliner scrolls through over 20,000 rows.
func BenchmarkOutliner(b *testing.B) {
	u := userOf(b, Config{Scene: scene(b, "large_pyramid")})
	u.panels.sidebar.Tab = panel.TabObjects
	for _, kind := range recording.ObjectKinds() {
		u.panels.sidebar.Outliner.Outline.SetOpen(kind, true)
	}
	u.press("P")
	for b.Loop() {
		u.frames(1, ui.Input{Pointer: ui.Pt(100, 200), Wheel: -5})
	}
	b.ReportMetric(float64(len(u.panels.sidebar.Outliner.Outline.Rows)), "rows")
}

// BenchmarkDragAnHour drags the playhead about a recording of an hour of the pyramid.
func BenchmarkDragAnHour(b *testing.B) {
	const hour = 60 * 60 * 60
	play, err := kit2d.New(scenes.All()[0], 1)
	check(b, err)
	path := filepath.Join(b.TempDir(), "hour.rtr")
	rec, err := recording.Create(path, play.World, recording.Options{})
	check(b, err)
	check(b, play.Run(0, hour))
	check(b, rec.Close())

	u := newUser(b)
	u.work.budget = frameBudget
	u.drop(path)
	u.work.selection.Object = inspect.Object{Kind: "body", Index: 17}
	u.work.plots.Toggle(inspect.Pin{Object: u.selected(), Field: "position.x"})
	u.idle(1)
	bar := u.Layout().Bar
	random := rand.New(rand.NewPCG(1, 2))
	in := ui.Input{Pointer: ui.Center(bar), Left: ui.Button{Held: true, Pressed: true}}
	var frames []time.Duration
	var heap uint64
	for b.Loop() {
		start := time.Now()
		u.frames(1, in)
		frames = append(frames, time.Since(start))
		in.Left.Pressed = false
		in.Pointer.X = float32(bar.Min.X + random.IntN(bar.Dx()))
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		heap = max(heap, stats.HeapAlloc)
	}
	b.ReportMetric(milliseconds(median(frames)), "median-ms")
	b.ReportMetric(milliseconds(slices.Max(frames)), "worst-ms")
	b.ReportMetric(float64(heap>>20), "heap-MB")
}
