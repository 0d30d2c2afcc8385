package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/ui"
)

// visitor works the testbed in a browser.
type visitor struct {
	*chromium
	site      string
	downloads string // the folder
}

// The modifiers of a key, as the browser's protocol counts them.
const (
	plain   = 0
	alt     = 1
	control = 2
)

// newVisitor builds the testbed, serves it, and starts a browser.
func newVisitor(t *testing.T) *visitor {
	v := &visitor{chromium: startChromium(t), downloads: t.TempDir()}
	dir := t.TempDir()
	check(t, build("../../..", dir))
	listener, err := listen(0)
	check(t, err)
	site := server(dir)
	go func() { _ = site.Serve(listener) }() // It ends with an error when it is closed.
	t.Cleanup(func() { check(t, site.Close()) })
	v.site = "http://" + listener.Addr().String()

	v.do("Page.enable", `{}`)
	v.do("Page.setInterceptFileChooserDialog", `{"enabled": true}`)
	v.do("Emulation.setFocusEmulationEnabled", `{"enabled": true}`)
	v.do("Emulation.setDeviceMetricsOverride",
		`{"width": %d, "height": %d, "deviceScaleFactor": 1, "mobile": false}`, app.MinSize.X, app.MinSize.Y)
	v.do("Browser.setDownloadBehavior", `{"behavior": "allow", "downloadPath": %s}`, quote(v.downloads))
	v.do("Browser.grantPermissions",
		`{"origin": %s, "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}`, quote(v.site))
	return v
}

func (v *visitor) open(query string) {
	v.do("Page.navigate", `{"url": %s}`, quote(v.site+"/?"+query))
	v.awaitLoad()
}

// awaitLoad waits until a new page has replaced the old one, which answers no more questions.
func (v *visitor) awaitLoad() {
	v.t.Helper()
	for url := ""; !strings.HasPrefix(url, v.site); {
		url = awaitEvent[struct{ Frame struct{ URL string } }](v.chromium, "Page.frameNavigated").Frame.URL
	}
}

// hashAt waits for the page to show a step, and returns its hash, or what it says instead.
func (v *visitor) hashAt(step int) string {
	v.t.Helper()
	return v.await(fmt.Sprintf(`document.documentElement.dataset.step == "%d" && document.documentElement.dataset.hash ||
		!message.hidden && !message.textContent.startsWith("Loading") && message.textContent`, step))
}

func (v *visitor) awaitTitle(part string) string {
	v.t.Helper()
	return v.await(`document.title.includes(` + quote(part) + `) && document.title`)
}

func (v *visitor) awaitMessage(part string) {
	v.t.Helper()
	v.await(`document.documentElement.dataset.message?.includes(` + quote(part) + `)`)
}

// evaluate returns the text that a promise of the page's gives.
func (v *visitor) evaluate(promise string) string {
	v.t.Helper()
	params := `{"awaitPromise": true, "expression": ` + quote(promise) + `}`
	return call[struct{ Result struct{ Value string } }](v.chromium, "Runtime.evaluate", params).Result.Value
}

// awaitFrames lets the testbed see what was done, so that the next action has a frame of its own.
func (v *visitor) awaitFrames() {
	v.evaluate(`(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) })()`)
}

// press strikes the key in a place, such as "KeyA", which the layout gives a name, such as "a".
func (v *visitor) press(modifiers int, place, name string) {
	send := func(kind, place, name string) {
		v.do("Input.dispatchKeyEvent", `{"type": %q, "modifiers": %d, "code": %q, "key": %q}`, kind, modifiers, place, name)
	}
	modifier, held := map[int]string{alt: "Alt", control: "Control"}[modifiers]
	if held {
		send("keyDown", modifier+"Left", modifier)
	}
	send("keyDown", place, name)
	send("keyUp", place, name)
	if held {
		send("keyUp", modifier+"Left", modifier)
	}
	v.awaitFrames()
}

func (v *visitor) pressLetter(modifiers int, letter string) {
	v.press(modifiers, "Key"+strings.ToUpper(letter), letter)
}

func (v *visitor) pressNamed(name string) { v.press(plain, name, name) }

func (v *visitor) typeDigits(digits string) {
	for _, digit := range digits {
		v.press(plain, "Digit"+string(digit), string(digit))
	}
}

// choose clicks an item of a menu. A testbed on this machine, with the same scene, says where they are.
func (v *visitor) choose(sceneName, menu, item string) {
	v.t.Helper()
	scene, err := scenes.Find(sceneName)
	check(v.t, err)
	local, err := app.New(app.Config{Scene: scene})
	check(v.t, err)
	defer local.Close()
	idle := app.Input{Input: ui.Input{Size: app.MinSize, Scale: 1}.Idle()}
	for _, text := range []string{menu, item} {
		local.Update(idle)
		click := idle
		click.Pointer = findText(v.t, local, text)
		click.Left.Pressed = true
		for _, kind := range []string{"mouseMoved", "mousePressed", "mouseReleased"} {
			v.do("Input.dispatchMouseEvent", `{"type": %q, "x": %v, "y": %v, "button": "left"}`, kind,
				click.Pointer.X, click.Pointer.Y)
		}
		v.awaitFrames()
		if text == menu {
			local.Update(click)
		}
	}
}

func findText(t *testing.T, a *app.App, start string) render.Point {
	t.Helper()
	for _, list := range slices.Backward(a.Lists()) {
		for _, label := range list.Labels {
			if strings.HasPrefix(label.Text, start) {
				return render.Point{X: label.At.X + 2, Y: label.At.Y - 3}
			}
		}
	}
	t.Fatalf("nothing says %q", start)
	return render.Point{}
}

func (v *visitor) drop(paths ...string) {
	files, err := json.Marshal(paths)
	check(v.t, err)
	for _, kind := range []string{"dragEnter", "dragOver", "drop"} {
		v.do("Input.dispatchDragEvent",
			`{"type": %q, "x": 600, "y": 300, "data": {"items": [], "dragOperationsMask": 1, "files": %s}}`, kind, files)
	}
}

// awaitChooser waits for the browser's file chooser to open, and returns its element.
func (v *visitor) awaitChooser() int {
	v.t.Helper()
	return awaitEvent[struct{ BackendNodeID int }](v.chromium, "Page.fileChooserOpened").BackendNodeID
}

// screenshot returns the page's picture, which go test -artifacts keeps.
func (v *visitor) screenshot() image.Image {
	shot := call[struct{ Data []byte }](v.chromium, "Page.captureScreenshot", `{}`).Data
	check(v.t, os.WriteFile(filepath.Join(v.t.ArtifactDir(), "page.png"), shot, 0o644))
	picture, err := png.Decode(bytes.NewReader(shot))
	check(v.t, err)
	return picture
}
