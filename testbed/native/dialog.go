//go:build windows || (darwin && cgo) || (linux && cgo && gtk)

package native

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/sqweek/dialog"

	"github.com/retrace/retrace/testbed/browser"
)

// Picker returns the system's file dialog.
func Picker() browser.Picker {
	// GTK must always be called from the same thread.
	calls := make(chan func())
	go func() {
		runtime.LockOSThread()
		for call := range calls {
			call()
		}
	}()
	return func(r browser.Request) (path string, err error) {
		done := make(chan struct{})
		calls <- func() {
			defer close(done)
			path, err = pick(r)
			flush()
		}
		<-done
		return path, err
	}
}

func pick(r browser.Request) (path string, err error) {
	defer func() {
		problem := recover()
		if problem != nil { // The library panics when GTK cannot start.
			err = fmt.Errorf("the system's file dialog failed: %v", problem)
		}
	}()
	d := dialog.File().Title(r.Title).SetStartDir(r.Dir)
	switch {
	case r.Folder:
		path, err = dialog.Directory().Title(r.Title).SetStartDir(r.Dir).Browse()
	case r.Saves:
		path, err = d.SetStartFile(r.Name).Save()
	default:
		path, err = d.Load() // There is no filter, as files are known by their content.
	}
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}
