//go:build amd64 || arm64

package physics_test

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/core/fpmode"
)

// subnormalRun builds a pyramid, whose resting boxes reach subnormal speeds, and bodies that start
// with one. It returns a function that takes ten steps and gives the hash.
func subnormalRun(t *testing.T, base, workers int) func() (uint64, error) {
	w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Workers: workers, Capacity: physics.Capacity{Bodies: 4000}})
	w.floor()
	w.pyramid(base)
	for i := range base {
		def := dynamicAt(float64(2*i), 200)
		def.Velocity.X = 1e-40
		w.bareBody(def)
	}
	return func() (hash uint64, err error) {
		for range 10 {
			err = errors.Join(err, w.Step(dt, 4))
		}
		return w.Hash(), err
	}
}

func TestAThreadThatFlushesSubnormalsStepsToTheSameBitsOrIsRefused(t *testing.T) {
	want, _ := subnormalRun(t, 8, 1)()
	run := subnormalRun(t, 8, 1)
	fpflags.WhileFlushing(func() {
		got, err := run()
		switch {
		case !fpflags.IsFlushing():
			t.Error("the thread's own mode was not put back")
		case !fpmode.Settable:
			mentions(t, err, "Step", "flushes subnormal numbers", "-ffast-math")
		case got != want || err != nil:
			t.Errorf("the hash is %x, want %x; the error is %v", got, want, err)
		}
	})
}

var flushAllThreads = flag.Bool("flush-all-threads", false, "set by a test for its own child process")

// Nothing can reset every thread of a process, so this test runs in one of its own.
func TestWorkersOnThreadsThatFlushSubnormalsStepToTheSameBits(t *testing.T) {
	if !*flushAllThreads {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name(), "-flush-all-threads")
		output, err := child.CombinedOutput()
		if err != nil {
			t.Fatalf("%v:\n%s", err, output)
		}
		return
	}
	runtime.GOMAXPROCS(4)
	runtime.LockOSThread() // this one keeps the default mode
	want, _ := subnormalRun(t, 80, 1)()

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
	got, err := subnormalRun(t, 80, 4)()
	if got != want || err != nil {
		t.Errorf("the hash is %x, want %x; the error is %v", got, want, err)
	}
}
