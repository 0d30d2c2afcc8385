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
		before := u.Session().StepCost()
		u.idle(1)
		own += time.Since(start) - (before + 8*(u.Session().StepCost()-before)) // undoes the smoothing
		start = time.Now()
		check(b, twin.World.Step(kit.Dt, 4))
		step += time.Since(start)
	}
	b.ReportMetric(milliseconds(own)/float64(b.N), "own-ms")
	b.ReportMetric(milliseconds(step)/float64(b.N), "step-ms")
	b.ReportMetric(float64(own)/float64(step), "own/step")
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
	slices.Sort(frames)
	b.ReportMetric(milliseconds(frames[len(frames)/2]), "median-ms")
	b.ReportMetric(milliseconds(frames[len(frames)-1]), "worst-ms")
	b.ReportMetric(float64(heap>>20), "heap-MB")
}
