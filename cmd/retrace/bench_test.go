package main

import (
	"os"
	"strings"
	"testing"

	"github.com/retrace/retrace/cmd/internal/bench"
)

func TestBenchGivesTheRatioToItsPeer(t *testing.T) {
	args := []string{"bench", "-json", "-scene", "large_pyramid", "-runs", "1", "-workers", "2", "-box2d", os.Args[0]}
	t.Setenv(peerVariable, "run 0 : 2000 (ms)")
	results := decoded[[]bench.Result](t, args...)
	if r := results[0]; len(results) != 1 || r.Steps != 500 || r.Ms <= 0 || *r.Ratio != r.Ms/2000 || len(r.Hash) != 16 {
		t.Errorf("the results are %+v", results)
	}
	t.Setenv(peerVariable, "hello")
	code, _, stderr := retrace(args...)
	if code != exitUsage || !strings.Contains(stderr, "is it Box2D's benchmark program?") {
		t.Errorf("with another program: exit %d, %s", code, stderr)
	}
}

func TestBenchTimesA3DSceneBesideBox3DAlone(t *testing.T) {
	t.Setenv(peerVariable, "run 0 : 3000 (ms)")
	results := decoded[[]bench.Result](t, "bench", "-json", "-scene", "large_pyramid3d", "-runs", "1", "-workers", "2", "-box3d", os.Args[0])
	r := results[0]
	timed := r.Steps == 200 && r.Ms > 0 && r.Stages.Solve > 0 && r.Stages.Collide > 0
	compared := r.Dimensions == 3 && r.Box3DMs == 3000 && r.Box2DMs == 0 && *r.Ratio == r.Ms/3000
	if !timed || !compared {
		t.Errorf("the results are %+v", results)
	}
	expect(t, exitUsage, []string{"bench", "-box3d", "no-such-program"}, "the Box3D program cannot be run")
}

func TestEachDimensionHasItsOwnGeometricMean(t *testing.T) {
	result := func(dimensions int, ratio float64) bench.Result {
		return bench.Result{Dimensions: dimensions, Ratio: &ratio, Stages: new(bench.Stages)}
	}
	results := []bench.Result{result(2, 1), result(2, 0.25), result(3, 2), result(3, 8)}
	for dimensions, mean := range map[int]string{2: " 0.50\n", 3: " 4.00\n"} {
		var out strings.Builder
		printScenes(&out, results, dimensions, false)
		if !strings.HasSuffix(out.String(), mean) || !strings.Contains(out.String(), bench.PeerName(dimensions)) {
			t.Errorf("want the mean%sin%s", mean, &out)
		}
	}
}
