package callsite

import (
	"runtime/debug"
	"testing"
)

func TestAFileIsNamedInItsModuleAndNotOnItsMachine(t *testing.T) {
	info := &debug.BuildInfo{
		Path: "example.com/game/cmd/play", Main: debug.Module{Path: "example.com/game"},
		Deps: []*debug.Module{{Path: "example.com/screen/v2"}, {Path: "example.com/game/maps"}},
	}
	for frame, want := range map[[2]string]string{
		{"example.com/game/rules.(*Player).Jump", "/home/a/src/rules/player.go"}:     "rules/player.go",
		{"example.com/game/rules.Each[...].func1", "example.com/game/rules/each.go"}: "rules/each.go",
		{"example.com/game.Start", "C:/work/start.go"}:                               "start.go",
		{"main.main", "/home/a/src/cmd/play/main.go"}:                                "cmd/play/main.go",
		{"example.com/screen/v2.Run", "/cache/example.com/screen/v2@v2.1.0/run.go"}:  "screen/run.go",
		{"example.com/game/maps.Load", "/home/a/src/maps/load.go"}:                   "maps/load.go",
		{"slices.SortFunc[...]", "/go/src/slices/sort.go"}:                           "slices/sort.go",
	} {
		if got := relative(info, packageOf(frame[0]), frame[1]); got != want {
			t.Errorf("%s is in %s, want %s", frame[0], got, want)
		}
	}
}
