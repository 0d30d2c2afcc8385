package main

import (
	"fmt"
	"image"
	"strconv"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/testbed/app"
)

// faultStep is the step in which run B of each pair of recordings is nudged.
const faultStep = 100

// filmDesync films two runs that play side by side and part, and the debugger as it shows why. It plays them a step at
// a time, so that the film does not depend on the machine's speed.
func filmDesync(s *sandbox, top string) ([]byte, error) {
	const (
		firstStep, lastStep = 88, 220
		stride              = 4 // steps from one frame to the next
		mostBytes           = 1_200_000
	)
	size := image.Pt(1024, 700)
	w := s.openWindow(size, "-step", strconv.Itoa(firstStep), "-source", top, "a.rtr", "b.rtr")
	w.press("Escape")
	w.press("v")
	w.press("Tab")
	w.awaitPicture() // without the message about Tab
	w.zoom(image.Pt(size.X/4, size.Y/5), 2)
	w.pointAway()

	runs := clip{colors: 15}
	const playing = "Two runs of one game, with the same inputs…"
	runs.add(w.picture, time.Second, playing)
	for step := firstStep + 1; step <= lastStep; step++ {
		w.pressToStep("period", step)
		if (step-firstStep)%stride == 0 {
			w.awaitRest()
			runs.add(w.picture, 100*time.Millisecond, playing)
		}
	}
	runs.add(w.picture, 1500*time.Millisecond, "…end differently. Where did they part?")

	w.press("v")
	w.press("Tab")
	w.press("f")
	w.pressToStep("n", faultStep)
	w.awaitPicture()
	layout := app.NewLayout(size, 1, app.Arrangement{
		Comparing: true, Plots: 1, ShowsSource: true,
		Lanes: 1<<physics.PartWorld | 1<<physics.PartBodies | 1<<physics.PartContacts | 1<<physics.PartJoints | 1<<physics.PartGame,
	})
	debugger := clip{colors: 127}
	debugger.add(w.picture, 2500*time.Millisecond, "The debugger finds the step,", layout.Banner)
	debugger.add(w.picture, 2500*time.Millisecond, "The debugger finds the step, the object and the field,", layout.Inspector)
	debugger.add(w.picture, 4*time.Second, "The debugger finds the step, the object and the field, and the line of code.", layout.Source)
	if err := w.close(); err != nil {
		return nil, err
	}
	data, err := encodeGIF(runs, debugger)
	if len(data) > mostBytes {
		return nil, fmt.Errorf("it has %d kB, and may have %d", len(data)/1000, mostBytes/1000)
	}
	return data, err
}
