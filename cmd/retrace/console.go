package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// console is a command's files, and where its results and progress go.
type console struct {
	files         []string
	out, progress io.Writer
	json          bool
}

func printJSON[T any](c console, result T) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

// progressInterval is how long work goes on between two reports of progress.
var progressInterval = 2 * time.Second

// meter reports on work that takes long.
type meter struct {
	to    io.Writer
	doing string
	told  time.Time // when it last reported
}

func (c console) meter(doing string) *meter { return &meter{c.progress, doing, time.Now()} }

// due reports whether it is time for another report, and if so counts one as given.
func (m *meter) due() bool {
	if time.Since(m.told) < progressInterval {
		return false
	}
	m.told = time.Now()
	return true
}

// tell reports the share of the work that is done, if a report is due.
func (m *meter) tell(done, total int64) {
	if m.due() {
		fmt.Fprintf(m.to, "%s: %.0f%%\n", m.doing, 100*float64(done)/float64(max(total, 1)))
	}
}

// tick reports on work of unknown length, until stop returns.
func (m *meter) tick() (stop func()) {
	start := time.Now()
	ticker := time.NewTicker(max(progressInterval, time.Millisecond))
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				fmt.Fprintf(m.to, "%s: %.0f s\n", m.doing, time.Since(start).Seconds())
			case <-done:
				return
			}
		}
	}()
	return func() {
		done <- struct{}{}
		ticker.Stop()
	}
}

// interruptible returns a context that Ctrl+C ends, so that a file being written is left
// in order. A second Ctrl+C ends the program at once.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

func hexHash(hash uint64) string { return fmt.Sprintf("%016x", hash) }

// checkedWriter remembers the first error of a writer, so that no print has to be checked.
type checkedWriter struct {
	to  io.Writer
	err error
}

func (w *checkedWriter) Write(data []byte) (int, error) {
	n, err := w.to.Write(data)
	w.err = cmp.Or(w.err, err)
	return n, err
}
