package testbed

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall/js"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/session"
)

// host is the web page that the window is on. host.go has the same for a desktop.
// Its listeners run on the page's one thread, between frames.
type host struct {
	typed   string
	layout  map[ebiten.Key]string // what each key was last seen to type without Shift
	files   []session.Source
	fileErr error
	chooser js.Value
}

// hangups is empty, as a page gets no signals.
var hangups []os.Signal

var document = js.Global().Get("document")

func newHost() *host {
	h := &host{layout: map[ebiten.Key]string{}, chooser: document.Call("createElement", "input")}
	listen(js.Global(), "keydown", h.keyDown)
	listen(js.Global(), "drop", func(event js.Value) {
		// Ebiten knows dropped files by name, so it would lose one of two that share a name.
		event.Call("stopPropagation")
		event.Call("preventDefault")
		h.read(event.Get("dataTransfer").Get("files"))
	})
	h.chooser.Set("type", "file")
	h.chooser.Set("multiple", true)
	listen(h.chooser, "change", func(js.Value) {
		h.read(h.chooser.Get("files"))
		h.chooser.Set("value", "") // Choosing the same file again is then a change too.
	})
	return h
}

// listen handles a target's events for the life of the page, before Ebiten sees them.
func listen(target js.Value, name string, handle func(event js.Value)) {
	const capture = true
	target.Call("addEventListener", name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}), capture)
}

// await returns the value of a promise. It blocks, so a listener must not call it.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(args[0].Get("message").String())
		close(settled)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}

// offer tells the app what the host can do for it.
func (h *host) offer(c *app.Config) {
	c.Download = download
	c.Upload = func() { h.chooser.Call("click") }
	c.Clipboard = pageClipboard{}
}

// watch makes the browser ask before it leaves a page that has unsaved runs.
func (*host) watch(a *app.App) {
	listen(js.Global(), "beforeunload", func(event js.Value) {
		if a.HasUnsaved() {
			event.Call("preventDefault")
		}
	})
}

func (*host) setTitle(title string) { document.Set("title", title) }

// shown tells the page what has been drawn, in the root element's data-step, data-hash
// and data-message.
func (*host) shown(a *app.App) {
	data := document.Get("documentElement").Get("dataset")
	data.Set("hash", fmt.Sprintf("%016x", a.Session().State(0).Hash()))
	data.Set("message", a.Message().Text)
	data.Set("step", strconv.FormatUint(a.Session().Step(), 10))
}

// keyDown gathers text, and learns the layout. Ebiten's own text includes the letters of shortcuts.
func (h *host) keyDown(event js.Value) {
	character := event.Get("key").String()
	if utf8.RuneCountInString(character) != 1 {
		return
	}
	holds := func(modifier string) bool { return event.Call("getModifierState", modifier).Bool() }
	if holds("AltGraph") || !holds("Control") && !holds("Meta") {
		h.typed += character
	}
	var key ebiten.Key
	err := key.UnmarshalText([]byte(strings.TrimPrefix(event.Get("code").String(), "Key")))
	if err == nil && !holds("Shift") && !holds("Alt") && !holds("AltGraph") {
		h.layout[key] = character
	}
}

// typedBy returns the character that a key types without Shift, or "". Only Chromium
// tells the layout beforehand.
func (h *host) typedBy(key ebiten.Key) string { return cmp.Or(h.layout[key], ebiten.KeyName(key)) }

// takeTyped returns the text that was typed since the frame before.
func (h *host) takeTyped() string {
	typed := h.typed
	h.typed = ""
	return typed
}

// takeFiles returns the files that were dropped or chosen, once all of them have been read.
func (h *host) takeFiles() ([]session.Source, error) {
	files := h.files
	err := h.fileErr
	h.files = nil
	h.fileErr = nil
	return files, err
}

// read starts to read a FileList.
func (h *host) read(list js.Value) {
	var files []js.Value
	for i := range list.Length() {
		files = append(files, list.Index(i))
	}
	go func() { h.files, h.fileErr = readFiles(files) }()
}

func readFiles(files []js.Value) (sources []session.Source, err error) {
	for _, file := range files {
		name := file.Get("name").String()
		buffer, err := await(file.Call("arrayBuffer"))
		if err != nil {
			return nil, fmt.Errorf("cannot read %s, which may be a folder: %w", name, err)
		}
		bytes := js.Global().Get("Uint8Array").New(buffer)
		data := make([]byte, bytes.Length())
		js.CopyBytesToGo(data, bytes)
		sources = append(sources, session.Source{Path: name, Data: data})
	}
	return sources, nil
}

// download hands a file to the browser.
func download(name string, data []byte) {
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	urls := js.Global().Get("URL")
	url := urls.Call("createObjectURL", js.Global().Get("Blob").New(js.Global().Get("Array").Call("of", bytes)))
	link := document.Call("createElement", "a")
	link.Set("href", url)
	link.Set("download", name)
	link.Call("click")
	js.Global().Call("setTimeout", urls.Get("revokeObjectURL").Call("bind", urls, url), 60_000)
}

// pageClipboard is the clipboard as the browser lets the page have it.
type pageClipboard struct{}

func (pageClipboard) Read() (string, error) {
	text, err := callClipboard("readText", "")
	if err != nil {
		return "", err
	}
	return text.String(), nil
}

func (pageClipboard) Write(text string) error {
	_, err := callClipboard("writeText", text)
	return err
}

func callClipboard(method, text string) (js.Value, error) {
	clipboard := js.Global().Get("navigator").Get("clipboard")
	if !clipboard.Truthy() {
		return js.Value{}, errors.New("the browser allows it only to pages from localhost or over HTTPS")
	}
	return await(clipboard.Call(method, text))
}
