package bench

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/retrace/retrace/cmd/internal/bench/quality"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
)

// A run's quality is sampled after each step whose number is a multiple of this.
const samplePeriod = 20

// box3DQuality is what the same meter finds in the poses that Box3D 30c67b5 has after those steps of its own scenes.
var box3DQuality = map[string]quality.Figures{
	"large_pyramid3d": {MeanOverlap: 5.441, DeepestOverlap: 25.04},
	"many_pyramids3d": {MeanOverlap: 0.579, DeepestOverlap: 1.724},
	"joint_grid3d":    {MeanJointGap: 3.365, WorstJointGap: 24.02},
	"trees50_3d":      {MeanOverlap: 1.575, DeepestOverlap: 74.31},
	"rain3d":          {MeanOverlap: 9.305, DeepestOverlap: 106.2, MeanJointGap: 0.776, WorstJointGap: 135.5},
	"junkyard3d":      {MeanOverlap: 7.333, DeepestOverlap: 716.5},
	"washer3d":        {MeanOverlap: 5.305, DeepestOverlap: 358.9},
	"convex_pile3d":   {MeanOverlap: 14.59, DeepestOverlap: 700.1},
}

// sampleQuality gives a meter the world, if it is 3D and at a step that is sampled. It returns the time that this took.
// A nil meter takes nothing.
func sampleQuality(meter *quality.Meter, world physics.AnyWorld) time.Duration {
	w, is3D := world.(*physics3d.World)
	if meter == nil || !is3D || w.StepCount()%samplePeriod != 0 {
		return 0
	}
	start := time.Now()
	meter.Sample(w)
	return time.Since(start)
}

// addQuality puts a meter's figures in the result of a 3D scene, beside Box3D's.
func (r *Result) addQuality(meter *quality.Meter) {
	if recorded, ok := box3DQuality[r.Scene]; ok && meter != nil {
		r.Quality = new(meter.Figures())
		r.Box3DQuality = &recorded
	}
}

// qualityMeasure is one error of a scene in both engines, in millimeters.
type qualityMeasure struct {
	name        string
	ours, box3D float64
}

func (r *Result) qualityMeasures() []qualityMeasure {
	return []qualityMeasure{
		{"mean overlap", r.Quality.MeanOverlap, r.Box3DQuality.MeanOverlap},
		{"deepest overlap", r.Quality.DeepestOverlap, r.Box3DQuality.DeepestOverlap},
		{"mean joint gap", r.Quality.MeanJointGap, r.Box3DQuality.MeanJointGap},
		{"worst joint gap", r.Quality.WorstJointGap, r.Box3DQuality.WorstJointGap},
	}
}

// shortfalls names the errors that are more than a tenth above Box3D's.
func (r *Result) shortfalls() (names []string) {
	for _, m := range r.qualityMeasures() {
		if m.ours > 1.1*m.box3D {
			names = append(names, m.name)
		}
	}
	return names
}

// PrintQuality prints the table of the results whose quality was measured, if there are any.
func PrintQuality(out io.Writer, results []Result) {
	results = slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Quality == nil })
	if len(results) == 0 {
		return
	}
	fmt.Fprintln(out, "\nErrors in mm, with Box3D's recorded ones in brackets. Less is better.")
	fmt.Fprintf(out, "%-15s", "scene")
	for _, m := range results[0].qualityMeasures() {
		fmt.Fprintf(out, " %17s", m.name)
	}
	fmt.Fprintln(out)
	for _, r := range results {
		fmt.Fprintf(out, "%-15s", r.Scene)
		for _, m := range r.qualityMeasures() {
			cell := "-"
			if m.ours > 0 || m.box3D > 0 {
				cell = fmt.Sprintf("%.2f (%.2f)", m.ours, m.box3D)
			}
			fmt.Fprintf(out, " %17s", cell)
		}
		if names := r.shortfalls(); len(names) > 0 {
			fmt.Fprintf(out, "  more than a tenth worse: %s", strings.Join(names, ", "))
		}
		fmt.Fprintln(out)
	}
}
