// Make writes the files of this folder afresh. Run it from the top of the repository, and only until 0.2.0 is tagged.
package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/testbed/settings"
)

const folder = "cmd/internal/checks/testdata/release-0.2/"

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
	if physics.Version != "0.2.0" {
		log.Fatal("these are the files of 0.2.0, which no other release may write")
	}
	keepOutput("game", folder)
	// A session also saves its recording when it meets a desync.
	for _, copied := range must(filepath.Glob(folder + "desync-*.rtr")) {
		check(os.Remove(copied))
	}
	keepOutput("contents", must(filepath.Glob(folder+"*.rtr"))...)
	saveSettings()
}

// keepOutput runs one of the folder's programs, and writes what it prints beside it.
func keepOutput(program string, args ...string) {
	cmd := exec.Command("go", append([]string{"run", "./" + folder + program}, args...)...)
	cmd.Stderr = os.Stderr
	check(os.WriteFile(folder+program+".txt", must(cmd.Output()), 0o644))
}

func saveSettings() {
	check(os.RemoveAll(folder + "testbed.json"))
	s := must(settings.Load(folder))
	s.Width = 1500
	s.Height = 950
	s.Overlays = []string{"contacts", "joints", "labels"}
	s.Recent = []string{"/games/match3d-host.rtr", "/games/calls2d.rtr"}
	s.SideBySide = true
	s.InAppBrowser = true
	s.HideWelcome = true
	s.HideRateChart = true
	s.Dividers = settings.Dividers{SidebarWidth: 240, InspectorWidth: 380, PlotHeight: 60, SourceHeight: 140, FieldsShare: 0.625}
	check(s.Save())
}
