//go:build amd64 || arm64

package enginetest

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/core/fpmode"
)

// tenSteps returns the hash of a world after those.
func tenSteps(w physics.AnyWorld) (hash uint64, err error) {
	for range 10 {
		err = errors.Join(err, w.Step(dt, substeps))
	}
	return w.Hash(), err
}

// CheckFlushingThread checks that a thread which flushes subnormal numbers steps a world to the same bits
// as any other, or is refused. The world must reach such numbers within ten steps.
func CheckFlushingThread(t *testing.T, build func(workers int) physics.AnyWorld) {
	want, _ := tenSteps(build(1))
	w := build(1)
	fpflags.WhileFlushing(func() {
		got, err := tenSteps(w)
		switch {
		case !fpflags.IsFlushing():
			t.Error("the thread's own mode was not put back")
		case !fpmode.Settable:
			suite{T: t}.mentions(err, "Step", "flushes subnormal numbers", "-ffast-math")
		case got != want || err != nil:
			t.Errorf("the hash is %x, want %x; the error is %v", got, want, err)
		}
	})
}

// inChild is set by a test for its own child process.
const inChild = "RETRACE_TEST_FLUSH_ALL_THREADS"

// CheckFlushingWorkers checks the same of the threads of workers, in a world that is large enough to use them.
// Nothing can reset every thread of a process, so the calling test runs again in one of its own.
func CheckFlushingWorkers(t *testing.T, build func(workers int) physics.AnyWorld) {
	if os.Getenv(inChild) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
		child.Env = append(os.Environ(), inChild+"=1")
		output, err := child.CombinedOutput()
		if err != nil {
			t.Fatalf("%v:\n%s", err, output)
		}
		return
	}
	runtime.GOMAXPROCS(4)
	runtime.LockOSThread() // this one keeps the default mode
	want, _ := tenSteps(build(1))

	// Holding this many threads at once reaches every thread that a worker can later run on.
	const threads = 64
	var flushing, done sync.WaitGroup
	flushing.Add(threads)
	for range threads {
		done.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			fpflags.SetFlushing(true)
			flushing.Done()
			flushing.Wait()
		})
	}
	done.Wait()
	got, err := tenSteps(build(4))
	if got != want || err != nil {
		t.Errorf("the hash is %x, want %x; the error is %v", got, want, err)
	}
}
