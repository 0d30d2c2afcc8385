package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// window is a testbed that is worked by xdotool. It waits for the effect of each act, so a slow machine gives the same
// pictures as a fast one. After an error, its methods do nothing.
type window struct {
	sandbox *sandbox
	testbed *exec.Cmd
	id      string
	picture *image.RGBA // after the last act
	lastAct []string    // xdotool's arguments
	err     error
}

// openWindow starts the testbed, and waits until it has paused. The caller must close the window.
func (s *sandbox) openWindow(size image.Point, args ...string) *window {
	w := &window{sandbox: s, picture: image.NewRGBA(image.Rectangle{Max: size})}
	if _, err := exec.LookPath("xdotool"); err != nil || s.frameBuffer == "" {
		w.err = errors.New("install Xvfb and xdotool")
		return w
	}
	w.testbed = s.command(context.Background(), filepath.Join(s.dir, "testbed"), append([]string{"-size", sizeFlag(size)}, args...)...)
	w.err = w.testbed.Start()
	w.await("the window", func() bool {
		found, _ := s.command(context.Background(), "xdotool", "search", "--onlyvisible", "--name", "paused$").Output() // It fails until there is one.
		w.id = strings.TrimSpace(string(found))
		return w.id != ""
	})
	// There is no window manager to do these.
	w.xdotool("windowmove", w.id, "0", "0", "windowfocus", "--sync", w.id)
	w.pointAway()
	w.awaitPicture()
	return w
}

// close ends the testbed, and returns the first error.
func (w *window) close() error {
	if w.testbed != nil && w.testbed.Process != nil {
		_ = w.testbed.Process.Kill() // It has nothing to save.
		_ = w.testbed.Wait()
	}
	return w.err
}

func (w *window) xdotool(args ...string) string {
	if w.err != nil {
		return ""
	}
	w.lastAct = args
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	text, err := w.sandbox.command(ctx, "xdotool", args...).CombinedOutput()
	if err != nil {
		w.err = fmt.Errorf("xdotool %s: %w\n%s", strings.Join(args, " "), err, text)
	}
	return string(text)
}

func (w *window) await(what string, done func() bool) {
	deadline := time.Now().Add(patience / 3)
	for w.err == nil && !done() {
		if time.Now().After(deadline) {
			w.err = fmt.Errorf("gave up waiting for %s, after xdotool %v", what, w.lastAct)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// pointAway moves the pointer off the window, so that nothing lights up under it.
func (w *window) pointAway() { w.xdotool("mousemove", strconv.Itoa(w.picture.Rect.Dx()+50), "0") }

// press strikes a key that changes the picture.
func (w *window) press(key string) {
	w.xdotool("key", key)
	w.awaitPicture()
}

// zoom turns the wheel by some notches at a point.
func (w *window) zoom(at image.Point, notches int) {
	const wheelUp = "4"
	w.xdotool("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y))
	for range notches {
		w.xdotool("click", wheelUp)
		w.awaitPicture()
	}
}

// pressToStep strikes a key that pauses at a step. The picture may lag.
func (w *window) pressToStep(key string, step int) {
	w.xdotool("key", key)
	w.await(fmt.Sprintf("step %d", step), func() bool {
		title := w.xdotool("getwindowname", w.id)
		return strings.Contains(title, fmt.Sprintf(" step %d ", step)) && strings.Contains(title, "paused")
	})
}

// awaitPicture waits until the picture has changed, and has then come to rest.
func (w *window) awaitPicture() {
	w.await("the picture to change", func() bool { return !bytes.Equal(w.grab().Pix, w.picture.Pix) })
	w.awaitRest()
}

// awaitRest waits until the picture has stayed the same for a moment, and keeps it.
func (w *window) awaitRest() {
	const rest = 400 * time.Millisecond
	since := time.Now()
	w.await("the picture to rest", func() bool {
		now := w.grab()
		if !bytes.Equal(now.Pix, w.picture.Pix) {
			w.picture = now
			since = time.Now()
		}
		time.Sleep(rest / 8)
		return time.Since(since) > rest
	})
}

// grab returns the window's part of the X server's screen, which that keeps in an XWD file.
func (w *window) grab() *image.RGBA {
	img := image.NewRGBA(w.picture.Rect)
	data, err := os.ReadFile(w.sandbox.frameBuffer)
	if err != nil {
		w.err = err
		return img
	}
	const headerSize, byteOrder, bytesPerLine, colors, bytesPerColor = 0, 7, 12, 19, 12
	field := func(n int) int { return int(binary.BigEndian.Uint32(data[4*n:])) }
	var order binary.ByteOrder = binary.LittleEndian
	if field(byteOrder) != 0 {
		order = binary.BigEndian
	}
	pixels := data[field(headerSize)+field(colors)*bytesPerColor:]
	for y := range img.Rect.Dy() {
		row := pixels[y*field(bytesPerLine):]
		for x := range img.Rect.Dx() {
			v := order.Uint32(row[4*x:])
			img.SetRGBA(x, y, color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255})
		}
	}
	return img
}
