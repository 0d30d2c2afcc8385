package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestTheReplayShowsThePillarOnItsSide(t *testing.T) {
	path := filepath.Join(t.TempDir(), "topple.rtr")
	if err := record(path); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	const want = "steps 0 to 300 repeat bit for bit\nstep 60: the push\nthe pillar ends with its middle 0.3 m up\n"
	if err := replay(&out, path); err != nil || out.String() != want {
		t.Errorf("the replay says %q, %v; want %q", &out, err, want)
	}
}
