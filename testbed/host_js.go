package testbed

import (
	"fmt"
	"strconv"
	"syscall/js"

	"github.com/retrace/retrace/testbed/app"
)

// download hands a file to the browser.
func download(name string, data []byte) {
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	urls := js.Global().Get("URL")
	url := urls.Call("createObjectURL", js.Global().Get("Blob").New(js.Global().Get("Array").Call("of", bytes)))
	link := js.Global().Get("document").Call("createElement", "a")
	link.Set("href", url)
	link.Set("download", name)
	link.Call("click")
	js.Global().Call("setTimeout", urls.Get("revokeObjectURL").Call("bind", urls, url), 60_000)
}

// shown tells the page what has been drawn: its title, and the root element's
// data-step and data-hash.
func shown(a *app.App) {
	document := js.Global().Get("document")
	document.Set("title", a.Title())
	data := document.Get("documentElement").Get("dataset")
	data.Set("hash", fmt.Sprintf("%016x", a.Session().World().Hash()))
	data.Set("step", strconv.FormatUint(a.Session().Step(), 10))
}
