package testbed

import (
	"errors"
	"image"
	"image/png"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/app"
)

func TestWithNoDisplayItShowsADivergence(t *testing.T) {
	t.Chdir(t.TempDir())
	config := Config{Scene: scenes.All()[0], Size: app.MinSize}
	var out, log strings.Builder
	if runtime.GOOS == "linux" {
		t.Setenv("DISPLAY", "")
		check(t, Run(config, &out, &log))
		if !strings.Contains(log.String(), "no display") {
			t.Errorf("it does not say why there is no window: %q", &log)
		}
	} else {
		a, err := config.newApp(nil, newHost())
		check(t, err)
		defer a.Close()
		check(t, demonstrate(a, config.Size, &out))
	}
	if want := "first difference at step 90 (1.50 s), in bodies"; !strings.Contains(out.String(), want) {
		t.Errorf("the output lacks %q:\n%s", want, &out)
	}
	lane := app.NewLayout(app.MinSize, 1, comparingPyramids).Lanes[physics.PartBodies]
	if n := count(readPNG(t, "divergence.png"), lane, render.Ghost); n < 500 {
		t.Errorf("the lane of the bodies has %d marked pixels", n)
	}
}

// comparingPyramids is the window's arrangement for two runs of the pyramid with a drag in them.
var comparingPyramids = app.Arrangement{
	Comparing: true, Plots: 1,
	Lanes: 1<<physics.PartWorld | 1<<physics.PartBodies | 1<<physics.PartContacts | 1<<physics.PartJoints | 1<<physics.PartGame,
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWithNoDisplayAndNoConsoleItFailsInsteadOfPrinting(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can be left without a display")
	}
	t.Chdir(t.TempDir())
	t.Setenv("DISPLAY", "")
	var printed strings.Builder
	if err := Run(Config{NoConsole: true}, &printed, &printed); !errors.Is(err, errNoDisplay) || printed.Len() > 0 {
		t.Errorf("it returns %v, and prints %q", err, &printed)
	}
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	f, err := os.Open(path)
	check(t, err)
	img, err := png.Decode(f)
	check(t, err)
	check(t, f.Close())
	return img
}
