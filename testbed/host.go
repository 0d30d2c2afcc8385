//go:build !js

package testbed

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"syscall"

	"github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/native"
	"github.com/retrace/retrace/testbed/session"
)

// host is the desktop that the window is on. host_js.go has the same for a web page.
type host struct{}

// hangups are the signals that say that the terminal has gone.
var hangups = []os.Signal{syscall.SIGHUP}

func newHost() *host { return &host{} }

// offer tells the app what the host can do for it.
func (*host) offer(c *app.Config) {
	c.Picker = native.Picker()
	c.Clipboard = systemClipboard{}
}

// watch and shown have nothing to do: the window has a title, and saves its runs as it closes.
func (*host) watch(*app.App) {}
func (*host) shown(*app.App) {}

func (*host) setTitle(title string) { ebiten.SetWindowTitle(title) }

// typedBy returns the character that a key types without Shift, or "".
func (*host) typedBy(key ebiten.Key) string { return ebiten.KeyName(key) }

// takeTyped returns the text that was typed since the frame before.
func (*host) takeTyped() string { return string(ebiten.AppendInputChars(nil)) }

// takeFiles returns the files that were dropped since the frame before.
func (*host) takeFiles() ([]session.Source, error) {
	files := ebiten.DroppedFiles()
	if files == nil {
		return nil, nil
	}
	return droppedUnder(files, ".")
}

// droppedUnder finds what was dropped. The root of Ebiten's file system is the deepest folder
// that holds it all, so the root may list folders that only lead there. Those have no path
// of their own when they are opened.
func droppedUnder(files fs.FS, name string) ([]session.Source, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	if dropped, ok := file.(ebiten.AbsPather); ok {
		return []session.Source{{Path: dropped.AbsPath()}}, nil
	}

	entries, err := fs.ReadDir(files, name)
	if err != nil {
		return nil, err
	}
	var sources []session.Source
	for _, entry := range entries {
		found, err := droppedUnder(files, path.Join(name, entry.Name()))
		if err != nil {
			return nil, err
		}
		sources = append(sources, found...)
	}
	return sources, nil
}

// systemClipboard is the desktop's clipboard. On Linux, another program reaches it.
type systemClipboard struct{}

func (systemClipboard) Read() (string, error) {
	text, err := clipboard.ReadAll()
	if _, exited := errors.AsType[*exec.ExitError](err); exited { // That is how the programs report an empty clipboard.
		return "", errors.New("the clipboard has no text")
	}
	return text, withAdvice(err)
}

func (systemClipboard) Write(text string) error {
	return withAdvice(clipboard.WriteAll(text))
}

// withAdvice replaces the error of a system that has no program for the clipboard.
func withAdvice(err error) error {
	if err != nil && clipboard.Unsupported {
		return errors.New("install xclip, xsel or wl-clipboard, and start the testbed again")
	}
	return err
}
