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
