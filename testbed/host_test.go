//go:build !js

package testbed

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/ui"
)

// droppedFS stands for what Ebiten makes of a drop: what was dropped has a path when it is
// opened, and the folders that lead there have none.
type droppedFS struct {
	files   fstest.MapFS
	dropped []string
}

type droppedFile struct {
	fs.File
	path string
}

func (f droppedFile) AbsPath() string { return f.path }

func (d droppedFS) Open(name string) (fs.File, error) {
	file, err := d.files.Open(name)
	if slices.Contains(d.dropped, name) {
		return droppedFile{file, name}, err
	}
	return file, err
}

func TestADropGivesWhatWasDroppedAndNotTheFoldersOnTheWay(t *testing.T) {
	for _, c := range []struct{ files, dropped []string }{
		{[]string{"a.rtr", "b.rtr"}, []string{"a.rtr", "b.rtr"}},
		{[]string{"guest/logs/run.rtr", "host/run.rtr"}, []string{"guest/logs/run.rtr", "host/run.rtr"}},
		{[]string{"a.rtr", "old/a.rtr"}, []string{"a.rtr", "old/a.rtr"}},
		{[]string{"folder/a.rtr", "folder/b.rtr"}, []string{"folder"}},
	} {
		files := fstest.MapFS{}
		for _, name := range c.files {
			files[name] = &fstest.MapFile{}
		}
		sources, err := droppedUnder(droppedFS{files, c.dropped}, ".")
		check(t, err)
		var got []string
		for _, source := range sources {
			got = append(got, source.Path)
		}
		if !slices.Equal(got, c.dropped) {
			t.Errorf("a drop of %v gives %v", c.dropped, got)
		}
	}
}

func TestControlIsCommandOnAMacAndNeverAltGr(t *testing.T) {
	for _, c := range []struct {
		goos string
		held []ui.Key
		want bool
	}{
		{"linux", []ui.Key{"ControlRight"}, true},
		{"linux", []ui.Key{"MetaLeft"}, false},
		{"darwin", []ui.Key{"MetaLeft"}, true},
		{"windows", []ui.Key{"ControlLeft", "AltRight"}, false},
		{"windows", []ui.Key{"AltLeft", "W"}, false},
		{"js", []ui.Key{"AltLeft", "W"}, true},
	} {
		in := ui.Input{Held: c.held, Keyboard: ui.Keyboard{Browser: c.goos == "js"}}
		if got := holdsControl(in, c.goos); got != c.want {
			t.Errorf("on %s, %v gives %v", c.goos, c.held, got)
		}
	}
}

func TestEachSystemsScrollingIsCountedInNotches(t *testing.T) {
	for goos, oneNotch := range map[string]float64{"linux": 1, "windows": 1, "darwin": 3, "js": 100} {
		if got := notches(-oneNotch/2, goos); got != -0.5 {
			t.Errorf("on %s, half a notch is %v", goos, got)
		}
	}
}

func TestTheWindowFitsAScaledScreen(t *testing.T) {
	d := newDesktop(t, image.Pt(1920, 1080), "xprop")
	program := buildTestbed(t)
	for _, dpi := range []int{144, 168} {
		d.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprintf("Xft.dpi: %d\n", dpi))
		testbed := d.command(program, "-step", "0")
		check(t, testbed.Start())
		d.awaitWindow()
		_, geometry, _ := strings.Cut(d.do("getwindowgeometry", d.window), "Geometry: ")
		var size image.Point
		_, err := fmt.Sscanf(geometry, "%dx%d", &size.X, &size.Y)
		check(t, err)
		const bars = 120 // pixels of title bar and task bar
		if size.X < 1500 || size.X > d.size.X || size.Y > d.size.Y-bars {
			t.Errorf("at %d dots an inch the window has %v pixels", dpi, size)
		}
		check(t, testbed.Process.Signal(os.Interrupt))
		check(t, testbed.Wait())
	}
}

func TestShortcutsFollowTheKeyboardsLayout(t *testing.T) {
	d := newDesktop(t, app.MinSize, "setxkbmap")
	recordThrow(t, filepath.Join(d.dir, "a.rtr"), 1)
	recordThrow(t, filepath.Join(d.dir, "b.rtr"), 2)
	d.open(buildTestbed(t), "a.rtr", "b.rtr", "-size", "1024x640")
	d.awaitStep("a.rtr vs b.rtr .*paused$", 25, 25)
	d.do("key", "F2") // The server gives xdotool's keyboard a layout of its own when that is first used.

	// These are the server's key codes, named for what a US keyboard has in their places.
	const placeW, placeB, placeM, placeComma, placeSlash = "25", "56", "58", "59", "61"
	d.run("setxkbmap", "fr")
	d.do("key", placeM) // ","
	d.awaitStep("a.rtr vs b.rtr .*paused$", 24, 24)
	d.do("key", "ctrl+"+placeW) // Ctrl+Z must not close run B.
	// The layout stays until a later key shows that the window has seen that one.
	d.await("the last step", func() bool {
		d.do("key", "End")
		return strings.Contains(d.title(), "step 60 ")
	})
	d.run("setxkbmap", "de")
	d.do("key", placeSlash) // "-"
	d.awaitTitle("a.rtr vs b.rtr .*1/2×")
	d.run("setxkbmap", "us", "-variant", "dvorak")
	d.do("key", placeB) // "x"
	d.awaitTitle("b.rtr vs a.rtr .*paused$")
	d.do("key", "ctrl+"+placeComma) // Ctrl+W
	d.awaitTitle("Retrace · b.rtr · ")
}

func TestAHangupKeepsThePlayedRun(t *testing.T) {
	d := newDesktop(t, app.MinSize)
	testbed := d.command(buildTestbed(t), "-scene", "pyramid", "-size", "1024x640")
	check(t, testbed.Start())
	d.awaitWindow()
	d.do("key", "b")
	d.awaitStep("60 Hz$", d.awaitTitle("60 Hz$")+10, 1<<63)
	check(t, testbed.Process.Signal(syscall.SIGHUP))
	_ = testbed.Process.Signal(syscall.SIGHUP) // A shell passes the hangup on, which may come too late.
	check(t, testbed.Wait())
	kept, _ := filepath.Glob(filepath.Join(d.dir, ".config", "retrace", "unsaved", "*.rtr")) // The pattern is well formed.
	if len(kept) != 1 {
		t.Errorf("it kept %v", kept)
	}
}

func TestCopyAndPasteReachTheDesktopsClipboard(t *testing.T) {
	d := newDesktop(t, app.MinSize, "xclip")
	program := buildTestbed(t)
	d.open(program, "-scene", "pyramid", "-step", "50", "-size", "1024x640")
	d.awaitStep("paused$", 50, 50)
	clipboard := func() string {
		text, _ := d.command("xclip", "-out", "-selection", "clipboard").Output() // It fails while the clipboard is empty.
		return string(text)
	}
	// A frame may take long, and keys that share one with G would not reach the field.
	field := app.NewLayout(d.size, 1, app.Arrangement{}).Transport
	field.Min.X, field.Max.X = 230, 370
	fieldShows := func() bool { return count(d.screen(), field, ui.Accent) > 200 }
	openField := func() {
		d.await("the field to be closed", func() bool { return !fieldShows() })
		d.do("key", "g")
		d.await("the field", fieldShows)
	}
	openField()
	d.do("key", "ctrl+v")
	d.awaitText("Error: cannot paste: the clipboard has no text", ui.Body)

	owner := d.command("xclip", "-quiet", "-in", "-selection", "clipboard")
	owner.Stdin = strings.NewReader("17")
	d.start(owner)
	d.await("the text on the clipboard", func() bool { return clipboard() == "17" })

	d.do("key", "ctrl+v", "key", "Return")
	d.awaitStep("paused$", 17, 17)
	openField()
	d.do("type", "33")
	d.await("the copy", func() bool {
		d.do("key", "ctrl+a", "ctrl+c")
		return clipboard() == "33"
	})
}

func TestWithoutAClipboardProgramItSaysWhatToInstall(t *testing.T) {
	const inChild = "RETRACE_TEST_EMPTY_PATH"
	if os.Getenv(inChild) != "" {
		_, err := systemClipboard{}.Read()
		fmt.Println(err, systemClipboard{}.Write("text"))
		return
	}
	if runtime.GOOS != "linux" {
		t.Skip("the other systems come with a clipboard")
	}
	// The library looks for the programs as the process starts.
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = []string{inChild + "=1", "PATH=" + t.TempDir()}
	said, err := child.CombinedOutput()
	if err != nil || strings.Count(string(said), "install xclip") != 2 {
		t.Errorf("%v: %s", err, said)
	}
}
