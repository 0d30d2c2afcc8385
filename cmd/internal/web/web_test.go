package main

import (
	"bytes"
	"fmt"
	"image/png"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retrace/retrace/scenes"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func native(t *testing.T, name string, steps int) *scenes.Play {
	scene, err := scenes.Find(name)
	check(t, err)
	play, err := scene.New(1)
	check(t, err)
	check(t, play.Run(0, steps)) // the seed that the testbed plays its scripts with
	return play
}

// hashAt waits for the page to show a step, and returns its hash, or what it says instead.
func (c *chromium) hashAt(step int) string {
	return c.await(fmt.Sprintf(`document.documentElement.dataset.step == "%d" && document.documentElement.dataset.hash ||
		!message.hidden && !message.textContent.startsWith("Loading") && message.textContent`, step))
}

// blueShare returns how much of the page has the colour of bodies that are awake.
func (c *chromium) blueShare() float64 {
	shot := call[struct{ Data []byte }](c, "Page.captureScreenshot", `{}`).Data
	check(c.t, os.WriteFile(filepath.Join(c.t.ArtifactDir(), "page.png"), shot, 0o644))
	picture, err := png.Decode(bytes.NewReader(shot))
	check(c.t, err)
	size, blue := picture.Bounds().Size(), 0
	for i := range size.X * size.Y {
		if r, _, b, _ := picture.At(i%size.X, i/size.X).RGBA(); b > r+0x3000 {
			blue++
		}
	}
	return float64(blue) / float64(size.X*size.Y)
}

func TestABrowserShowsASceneWithTheNativeHashAndOpensADroppedFile(t *testing.T) {
	browser, dir := startChromium(t), t.TempDir()
	check(t, build("../../..", dir))
	listener, err := listen(0)
	check(t, err)
	site := server(dir)
	go func() { _ = site.Serve(listener) }() // it ends with an error when it is closed
	defer func() { check(t, site.Close()) }()
	open := func(query string) {
		call[struct{}](browser, "Page.navigate", `{"url": `+quote(fmt.Sprintf("http://%s/?%s", listener.Addr(), query))+`}`)
	}

	open("scene=nowhere")
	if said := browser.hashAt(0); !strings.Contains(said, `there is no scene "nowhere"`) {
		t.Errorf("for a scene that does not exist, the page says %q", said)
	}

	open("scene=pyramid&step=130")
	if got, want := browser.hashAt(130), fmt.Sprintf("%016x", native(t, "pyramid", 130).World.Hash()); got != want {
		t.Fatalf("the browser has %s, and this machine %s", got, want)
	}
	if share := browser.blueShare(); share < 0.03 || share > 0.5 {
		t.Errorf("the boxes cover %.1f%% of the page", 100*share)
	}

	car := native(t, "car", 77).World
	snapshot, file := make([]byte, car.SnapshotSize()), filepath.Join(dir, "car.snapshot")
	_, err = car.Snapshot(snapshot)
	check(t, err)
	check(t, os.WriteFile(file, snapshot, 0o644))
	for _, event := range []string{"dragEnter", "dragOver", "drop"} {
		call[struct{}](browser, "Input.dispatchDragEvent",
			`{"type": "`+event+`", "x": 600, "y": 300, "data": {"items": [], "dragOperationsMask": 1, "files": [`+quote(file)+`]}}`)
	}
	if got, want := browser.hashAt(77), fmt.Sprintf("%016x", car.Hash()); got != want {
		t.Errorf("the dropped file has %s in the browser, and %s here", got, want)
	}
}

func TestTheServerIsOnLoopbackAndServesOnlyTheBuild(t *testing.T) {
	listener, err := listen(0)
	check(t, err)
	defer func() { check(t, listener.Close()) }()
	address := listener.Addr().(*net.TCPAddr)
	if _, err := listen(address.Port); !address.IP.IsLoopback() || !strings.Contains(fmt.Sprint(err), "choose another port") {
		t.Errorf("it listens on %v, and a second server gets %v", address, err)
	}
	dir := t.TempDir()
	for _, name := range []string{"index.html", "notes.txt"} {
		check(t, os.WriteFile(filepath.Join(dir, name), nil, 0o644))
	}
	for path, want := range map[string]int{"/?scene=car": http.StatusOK, "/notes.txt": http.StatusNotFound} {
		reply := httptest.NewRecorder()
		if server(dir).Handler.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, path, nil)); reply.Code != want {
			t.Errorf("%s gives %d, want %d", path, reply.Code, want)
		}
	}
}
