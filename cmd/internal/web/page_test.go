package main

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/testbed/ui"
)

// TestInABrowser is one visit, because building and loading the page take long. Each part
// goes on from where the one before has left off.
func TestInABrowser(t *testing.T) {
	v := newVisitor(t)
	for _, part := range []struct {
		name string
		run  func()
	}{
		{"ABadFlagIsExplained", v.openABadScene},
		{"ASceneHasTheNativeHash", v.openThePyramid},
		{"ControlASelectsAndTypesNothing", v.replaceAFieldsText},
		{"CopyAndPasteUseThePagesClipboard", v.copyAndPaste},
		{"ShortcutsFollowTheLayout", v.stepBackOnAZERTY},
		{"AScreenshotIsDownloaded", v.takeAScreenshot},
		{"AReloadAsksFirst", v.refuseAReload},
		{"ADropAfterControlDBecomesRunB", v.compareWithADrop},
		{"OpenShowsAChooser", v.openByTheChooser},
		{"TwoDroppedFilesOfOneNameAreCompared", v.dropTwoOfOneName},
		{"LongWorkShowsProgressAndEscapeCancelsIt", v.cancelLongWork},
	} {
		passed := t.Run(part.name, func(t *testing.T) {
			v.t = t
			part.run()
		})
		if !passed {
			return
		}
	}
}

func native(t *testing.T, name string, steps int) *physics.World {
	scene, err := scenes.Find(name)
	check(t, err)
	play, err := kit2d.New(scene, 1)
	check(t, err)
	check(t, play.Run(0, steps)) // the seed that the testbed plays its scripts with
	return play.World
}

// saveSnapshot writes a world to a file of a name, in a new folder.
func saveSnapshot(t *testing.T, w *physics.World, name string) string {
	snapshot := make([]byte, w.SnapshotSize())
	_, err := w.Snapshot(snapshot)
	check(t, err)
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, snapshot, 0o644))
	return path
}

func (v *visitor) expectWorld(w *physics.World) {
	v.t.Helper()
	if got, want := v.hashAt(int(w.StepCount())), fmt.Sprintf("%016x", w.Hash()); got != want {
		v.t.Fatalf("the browser has %s, and this machine %s", got, want)
	}
}

func (v *visitor) openABadScene() {
	v.open("scene=nowhere")
	if said := v.hashAt(0); !strings.Contains(said, `there is no scene "nowhere"`) {
		v.t.Errorf("for a scene that does not exist, the page says %q", said)
	}
}

func (v *visitor) openThePyramid() {
	v.open("scene=pyramid&step=130")
	v.expectWorld(native(v.t, "pyramid", 130))
	picture := v.screenshot()
	size := picture.Bounds().Size()
	blue := 0
	for i := range size.X * size.Y {
		if r, _, b, _ := picture.At(i%size.X, i/size.X).RGBA(); b > r+0x3000 {
			blue++
		}
	}
	if share := float64(blue) / float64(size.X*size.Y); share < 0.03 || share > 0.5 {
		v.t.Errorf("the boxes cover %.1f%% of the page", 100*share)
	}
}

func (v *visitor) replaceAFieldsText() {
	v.pressLetter(plain, "g")
	v.typeDigits("99")
	v.pressLetter(control, "a")
	v.typeDigits("120")
	v.pressNamed("Enter")
	v.awaitTitle("step 120 ·")
}

func (v *visitor) copyAndPaste() {
	v.evaluate(`navigator.clipboard.writeText("125")`)
	v.pressLetter(plain, "g")
	v.pressLetter(control, "v")
	v.pressNamed("Enter")
	v.awaitTitle("step 125 ·")

	v.pressLetter(plain, "g")
	v.typeDigits("33")
	v.pressLetter(control, "a")
	v.pressLetter(control, "c")
	v.pressNamed("Escape")
	if got := v.evaluate(`navigator.clipboard.readText()`); got != "33" {
		v.t.Errorf("the clipboard has %q", got)
	}
}

func (v *visitor) stepBackOnAZERTY() {
	v.press(plain, "Comma", ";")
	v.press(plain, "KeyM", ",")
	v.pressNamed("F5")
	v.awaitMessage("Marked step")
	if title := v.awaitTitle("paused"); !strings.Contains(title, "step 124 ·") {
		v.t.Errorf("after one step back from 125, the title is %q", title)
	}
}

func (v *visitor) takeAScreenshot() {
	const name = "pyramid-step-124.png"
	v.pressNamed("F12")
	v.awaitMessage("Downloaded " + name)
	v.until("the download", func() bool {
		_, err := os.Stat(filepath.Join(v.downloads, name))
		return err == nil
	})
}

func (v *visitor) until(what string, done func() bool) {
	v.t.Helper()
	for start := time.Now(); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > hangTimeout {
			v.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// leave goes to another address, and answers the browser's question whether to leave the page.
func (v *visitor) leave(script string, agree bool) {
	v.t.Helper()
	v.do("Runtime.evaluate", `{"expression": %s}`, quote("setTimeout(() => { "+script+" })"))
	dialog := awaitEvent[struct{ Type string }](v.chromium, "Page.javascriptDialogOpening")
	if dialog.Type != "beforeunload" {
		v.t.Fatalf("the browser shows a dialog of the type %q", dialog.Type)
	}
	v.do("Page.handleJavaScriptDialog", `{"accept": %t}`, agree)
	if agree {
		v.awaitLoad()
	}
}

func (v *visitor) refuseAReload() {
	v.leave("location.reload()", false)
	v.awaitFrames()
	v.awaitTitle("step 124 ·")
}

func (v *visitor) compareWithADrop() {
	v.pressLetter(control, "d")
	v.awaitChooser()
	v.drop(saveSnapshot(v.t, native(v.t, "pyramid", 100), "theirs.snap"))
	v.awaitTitle("pyramid vs theirs.snap")
	v.pressLetter(alt, "w")
	v.awaitTitle("Retrace · pyramid · ")
}

func (v *visitor) openByTheChooser() {
	car := native(v.t, "car", 77)
	v.pressLetter(control, "o")
	v.do("DOM.setFileInputFiles", `{"backendNodeId": %d, "files": [%s]}`, v.awaitChooser(),
		quote(saveSnapshot(v.t, car, "car.snap")))
	v.expectWorld(car)
}

func (v *visitor) dropTwoOfOneName() {
	v.drop(v.t.TempDir())
	v.awaitMessage("folder")
	first := native(v.t, "car", 20)
	v.drop(saveSnapshot(v.t, first, "run.snap"), saveSnapshot(v.t, native(v.t, "car", 21), "run.snap"))
	v.awaitTitle("run.snap vs run (")
	v.expectWorld(first)
}

// cancelLongWork would find the work done, and not cancelled, if that held up the page.
func (v *visitor) cancelLongWork() {
	const scene = "large_pyramid"
	v.leave(`location.search = "?scene=`+scene+`&step=40"`, true)
	v.hashAt(40)
	for _, work := range []struct{ menu, item, title string }{
		{"Compare", "A body's velocity", "Planting a fault"},
		{"File", "Export a GIF", "Writing " + scene},
	} {
		v.choose(scene, work.menu, work.item)
		v.awaitTitle(work.title)
		v.until("the progress bar", func() bool { return showsProgress(v.screenshot()) })
		v.pressNamed("Escape")
		v.await(`!document.title.includes(` + quote(work.title) + `)`)
		v.awaitFrames()
		if said := v.await(`document.documentElement.dataset.message || "nothing"`); said != "Canceled." {
			v.t.Fatalf("after Escape in %q, the page says %s", work.title, said)
		}
	}
}

// showsProgress looks for the start of the bar, in the dialog in the middle of the page.
func showsProgress(page image.Image) bool {
	size := page.Bounds().Size()
	for y := size.Y/2 - 20; y < size.Y/2+20; y++ {
		if color.NRGBAModel.Convert(page.At(size.X/2-209, y)) == ui.Accent {
			return true
		}
	}
	return false
}
