package testbed

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/render"
)

// patience is how long anything may take on a slow and loaded machine.
const patience = 60 * time.Second

// desktop is an X server of the test's own, with the testbed's window filling it.
type desktop struct {
	t       *testing.T
	dir     string // the working folder of the programs
	display string
	size    image.Point
	window  string
}

// newDesktop skips the test unless the server, xdotool and some other tools are installed.
func newDesktop(t *testing.T, size image.Point, tools ...string) *desktop {
	t.Helper()
	for _, tool := range append(tools, "Xvfb", "xdotool") {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("the window is not tested, because %s is not installed", tool)
		}
	}
	d := &desktop{t: t, dir: t.TempDir(), size: size}
	// The server picks a free display, and writes its number when it is ready.
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor",
		"-fbdir", d.dir, "-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y))
	ready, err := server.StdoutPipe()
	check(t, err)
	d.start(server)
	number, err := bufio.NewReader(ready).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	d.display = ":" + strings.TrimSpace(number)
	return d
}

// buildTestbed compiles the program with the floating panel and any other build tags, and returns its path.
func buildTestbed(t *testing.T, tags ...string) string {
	t.Helper()
	return buildProgram(t, "../cmd/testbed", tags...)
}

// programsDir holds the programs that the tests have built, so that each is linked once.
var programsDir string

func TestMain(m *testing.M) {
	m.Run()
	_ = os.RemoveAll(programsDir) // it is only a temporary folder, or none
}

func buildProgram(t *testing.T, pkg string, tags ...string) string {
	t.Helper()
	if programsDir == "" {
		var err error
		programsDir, err = os.MkdirTemp("", "retrace-programs")
		check(t, err)
	}
	program := filepath.Join(programsDir, strings.Join(tags, "-"), filepath.Base(pkg))
	if _, err := os.Stat(program); err == nil {
		return program
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-tags=debugui,"+strings.Join(tags, ","), "-o", program, pkg)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return program
}

// start runs a program until the test ends.
func (d *desktop) start(cmd *exec.Cmd) {
	d.t.Helper()
	var log strings.Builder
	cmd.Stderr = &log
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 5 * time.Second
	check(d.t, cmd.Start())
	d.t.Cleanup(func() {
		if err := cmd.Wait(); d.t.Failed() {
			d.t.Logf("%s: %v\n%s", cmd.Args[0], err, &log)
		}
	})
}

func (d *desktop) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), name, args...)
	cmd.Dir = d.dir
	cmd.Env = append(os.Environ(), "DISPLAY="+d.display, "LC_ALL=C.UTF-8", "XMODIFIERS=", "WAYLAND_DISPLAY=",
		// Neither the testbed nor GTK may touch the user's own files or desktop.
		"HOME="+d.dir, "XDG_CONFIG_HOME="+filepath.Join(d.dir, ".config"),
		"XDG_DATA_HOME="+filepath.Join(d.dir, ".data"), "XDG_CACHE_HOME="+filepath.Join(d.dir, ".cache"),
		"GSETTINGS_BACKEND=memory", "DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1", "GDK_BACKEND=x11")
	return cmd
}

func (d *desktop) open(program string, args ...string) {
	d.t.Helper()
	d.start(d.command(program, args...))
	d.awaitWindow()
}

func (d *desktop) awaitWindow() {
	d.t.Helper()
	d.awaitWindowNamed("step")
}

func (d *desktop) awaitWindowNamed(name string) {
	d.t.Helper()
	d.window = ""
	d.await("the window", func() bool {
		found, _ := d.command("xdotool", "search", "--onlyvisible", "--name", name).Output()
		d.window = strings.TrimSpace(string(found))
		return d.window != ""
	})
	// There is no window manager to do these.
	d.do("windowmove", d.window, "0", "0", "windowfocus", "--sync", d.window)
}

func (d *desktop) do(args ...string) string {
	d.t.Helper()
	return d.run("xdotool", args...)
}

// run returns the output of a tool.
func (d *desktop) run(tool string, args ...string) string {
	d.t.Helper()
	out, err := d.command(tool, args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %v: %v\n%s", tool, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (d *desktop) point(p image.Point) {
	d.t.Helper()
	d.do("mousemove", strconv.Itoa(p.X), strconv.Itoa(p.Y))
}

func (d *desktop) title() string {
	if d.window == "" {
		return ""
	}
	return d.do("getwindowname", d.window)
}

func (d *desktop) await(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			check(d.t, render.SavePNG(filepath.Join(d.t.ArtifactDir(), "screen.png"), d.screen())) // go test -artifacts keeps it
			d.t.Fatalf("gave up waiting for %s; the title is %q", what, d.title())
		}
	}
}

// awaitTitle waits for the title to match a pattern, and returns the step it gives.
func (d *desktop) awaitTitle(pattern string) uint64 {
	d.t.Helper()
	return d.awaitStep(pattern, 0, 1<<63)
}

// awaitStep also waits for the step to be from lo to hi.
func (d *desktop) awaitStep(pattern string, lo, hi uint64) (step uint64) {
	d.t.Helper()
	want := regexp.MustCompile(pattern)
	d.await(fmt.Sprintf("%q at a step from %d to %d", pattern, lo, hi), func() bool {
		title := d.title()
		_, after, _ := strings.Cut(title, " step ")
		_, err := fmt.Sscan(after, &step)
		return err == nil && want.MatchString(title) && step >= lo && step <= hi
	})
	return step
}

// screen returns the server's frame buffer, which it keeps in an XWD file.
func (d *desktop) screen() *image.RGBA {
	d.t.Helper()
	data, err := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	check(d.t, err)
	field := func(n int) int { return int(binary.BigEndian.Uint32(data[4*n:])) }
	const headerSize, byteOrder, bytesPerLine, colors, bytesPerColor = 0, 7, 12, 19, 12
	var order binary.ByteOrder = binary.LittleEndian
	if field(byteOrder) != 0 {
		order = binary.BigEndian
	}
	pixels := data[field(headerSize)+field(colors)*bytesPerColor:]
	img := image.NewRGBA(image.Rectangle{Max: d.size})
	for y := range d.size.Y {
		for x := range d.size.X {
			v := order.Uint32(pixels[y*field(bytesPerLine)+4*x:])
			img.SetRGBA(x, y, color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255})
		}
	}
	return img
}

// near reports whether two opaque colors are within what two rasterizers may differ by.
func near(a, b color.Color) bool {
	const tolerance = 24 << 8
	r1, g1, b1, _ := a.RGBA()
	r2, g2, b2, _ := b.RGBA()
	apart := func(x, y uint32) uint32 { return max(x, y) - min(x, y) }
	return max(apart(r1, r2), apart(g1, g2), apart(b1, b2)) < tolerance
}

func countWhere(r image.Rectangle, is func(x, y int) bool) (n int) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if is(x, y) {
				n++
			}
		}
	}
	return n
}

// count returns how many pixels in r have about a color.
func count(img image.Image, r image.Rectangle, c color.Color) int {
	return countWhere(r, func(x, y int) bool { return near(img.At(x, y), c) })
}

// unlike returns how many pixels in r differ between two pictures.
func unlike(a, b image.Image, r image.Rectangle) int {
	return countWhere(r, func(x, y int) bool { return !near(a.At(x, y), b.At(x, y)) })
}
