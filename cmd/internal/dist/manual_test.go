package main

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheManualLinksToTheRepositoryForWhatTheArchiveLacks(t *testing.T) {
	const kept = "[a](../../README.md#use) [b](#here) [c](https://go.dev) ![d](../../screenshots/d.png) `GameOf[State](w)` "
	c := contents{}
	c.addManual(fstest.MapFS{
		"README.md":          {Data: []byte("[page](docs/start/page.md)")},
		"docs/start/page.md": {Data: []byte(kept + "[e](../../examples/README.md#sumo)")},
		"screenshots/d.png":  {},
		"examples/README.md": {},
	}, "linux/arm64")
	if c.err != nil || len(c.files) != 3 {
		t.Fatal(c.files, c.err)
	}
	readme := string(c.files[0].data)
	if !strings.Contains(readme, "for linux/arm64") || !strings.HasSuffix(readme, "\n[page](docs/start/page.md)") {
		t.Errorf("the README is:\n%s", readme)
	}
	if got, want := string(c.files[1].data), kept+"[e]("+source+"examples/README.md#sumo)"; got != want {
		t.Errorf("the page is\n%s\nwant\n%s", got, want)
	}
}
