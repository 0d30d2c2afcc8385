//go:build !js

package testbed

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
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

func TestAHangupKeepsThePlayedRun(t *testing.T) {
	// Under nohup the testbed would inherit an ignored signal. It does not inherit a handled one.
	_, restore := signal.NotifyContext(t.Context(), syscall.SIGHUP)
	defer restore()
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
	field.Min.X = 230
	field.Max.X = 370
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
	// The order of a frame's keys and text is lost, so Ctrl+A waits until all the text has arrived.
	awaitCopy := func(text string) {
		d.await("a copy of "+text, func() bool {
			d.do("key", "ctrl+c")
			return clipboard() == text
		})
	}
	d.do("type", "33")
	awaitCopy("33")
	d.do("key", "ctrl+a", "type", "4")
	awaitCopy("4")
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
