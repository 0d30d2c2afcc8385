package bench

import (
	"io"
	"strings"
	"testing"

	"github.com/retrace/retrace/cmd/internal/bench/quality"
)

// Heaps are left out: they are slow, and their deepest overlap is one body's luck.
func TestStacksAndNetsHaveBox3DsQuality(t *testing.T) {
	plan, err := Plan("many_pyramids3d,joint_grid3d", Options{Workers: 2, Runs: 1, Quality: true, Progress: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	results, err := plan.Run()
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		for _, m := range r.qualityMeasures() {
			// An error far below Box3D's would mean that the meter has missed something.
			if m.ours > 1.1*m.box3D || m.ours < m.box3D/2 {
				t.Errorf("%s: the %s is %v mm, and Box3D's is %v mm", r.Scene, m.name, m.ours, m.box3D)
			}
		}
	}
}

func TestEach3DSceneHasBox3DsFigures(t *testing.T) {
	for _, r := range sceneBenchmarks3D {
		if box3DQuality[r.scene] == (quality.Figures{}) || r.steps%samplePeriod != 0 {
			t.Errorf("%s has no figures, or its last step is not sampled", r.scene)
		}
	}
}

func TestTheQualityTableNamesWhatIsMoreThanATenthWorse(t *testing.T) {
	var out strings.Builder
	PrintQuality(&out, []Result{{Scene: "flat"}, {
		Scene:        "heap",
		Quality:      &quality.Figures{MeanOverlap: 1.05, DeepestOverlap: 12},
		Box3DQuality: &quality.Figures{MeanOverlap: 1, DeepestOverlap: 10},
	}})
	_, rows, _ := strings.Cut(out.String(), "worst joint gap\n")
	const want = "heap 1.05 (1.00) 12.00 (10.00) - - more than a tenth worse: deepest overlap"
	if got := strings.Join(strings.Fields(rows), " "); got != want {
		t.Errorf("the table is %q", out.String())
	}
}
