package scratchtest

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/fpflags"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// Subject is what the walks with special numbers need of an engine.
type Subject struct {
	// Start builds a small world for a walk.
	Start func(t testing.TB, seed uint64) physics.AnyWorld
	// Frame makes so many random calls, and then a step.
	Frame func(t testing.TB, w physics.AnyWorld, random *rand.Rand, calls int)
	// Difference compares the kept scratch of a world with that of its fresh copy.
	Difference func(used, rebuilt physics.AnyWorld) error
	// Spoil fills a world's transient scratch with nonsense.
	Spoil func(physics.AnyWorld)
	// Walks is how many seeds to try.
	Walks uint64
	// Unwalked names the calls that only the making of a world can make.
	Unwalked []string
	// AboveZero names the calls whose range refuses zeros and subnormal numbers. They still need its ends.
	AboveZero []string
}

// Run checks that a world's scratch equals a rebuilt world's after every call and restore of some walks.
// Those must make each kind of call with each kind of special number. A new call changes all the
// dice, so if some kind is still missing, up to twice as many walks follow. A short run takes a few
// walks, which must reach a third of the kinds.
func Run(t *testing.T, subject Subject) {
	accepted := map[specialCall]bool{}
	calls := engine.CoreOf(subject.Start(t, 0)).Spec.Calls
	missing := func() (all []string) {
		for kind := range calls.All() {
			// A time step has no zero in its range.
			if slices.Contains(subject.Unwalked, kind.Name) || kind.Op == engine.Step.Op || !slices.ContainsFunc(kind.Layout.Fields, isFloat) {
				continue
			}
			for _, number := range specials {
				inRange := number == rangeEnd || !slices.Contains(subject.AboveZero, kind.Name)
				if inRange && !accepted[specialCall{kind.Op, number}] {
					all = append(all, kind.Name+" with "+string(number))
				}
			}
		}
		return all
	}
	fewest, mayLack := subject.Walks, 0
	if testing.Short() {
		fewest = max(subject.Walks/8, 4)
		mayLack = len(missing()) * 2 / 3
	}
	for seed := uint64(0); seed < fewest || seed < 3*subject.Walks && len(missing()) > mayLack; seed++ {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			w := specialWalk{t: t, subject: &subject, seed: seed, specials: specials, accepted: accepted, journal: make([]byte, 1<<18)}
			w.world = subject.Start(t, seed)
			w.core = engine.CoreOf(w.world)
			if seed%8 < 3 { // the ends of the ranges soon scatter a pile
				w.specials = specials[:3]
			}
			w.run()
		})
	}
	if calls := missing(); len(calls) > mayLack {
		t.Errorf("no walk made these calls:\n%s", strings.Join(calls, "\n"))
	}
}

// A special is a kind of number that arithmetic and comparisons treat specially.
type special string

const (
	positiveZero special = "+0"
	negativeZero special = "−0"
	subnormal    special = "a subnormal number"
	rangeEnd     special = "an end of a range"
)

var specials = []special{positiveZero, negativeZero, subnormal, rangeEnd}

// of returns such a number for a field.
func (s special) of(f schema.Field, random *rand.Rand) float64 {
	sign := float64(1 - 2*random.IntN(2))
	switch {
	case s == positiveZero:
		return 0
	case s == negativeZero:
		return math.Copysign(0, -1)
	case s == subnormal && f.Size == 4:
		return sign * float64(math.Float32frombits(1<<random.IntN(23)))
	case s == subnormal:
		return sign * math.Float64frombits(1<<random.IntN(52))
	case sign < 0:
		return f.Range.Min
	}
	return f.Range.Max
}

// specialCall is a kind of call that a world has accepted with a special number in its arguments.
type specialCall struct {
	op      tape.Op
	special special
}

// specialWalk is a walk whose calls have some of their numbers replaced by special ones. After each call, it checks
// the world's scratch against that of a rebuilt copy.
type specialWalk struct {
	t           testing.TB
	subject     *Subject
	seed        uint64
	rand        *rand.Rand // seeded afresh for each frame
	world       physics.AnyWorld
	core        *engine.Core // of that world
	rebuilt     physics.AnyWorld
	specials    []special
	journal     []byte // for the stand-in
	played      []tape.Record
	saved       [][]byte                // the snapshot before each call that was played, and after the last
	checkpoints *physics.CheckpointRing // of the same states
	accepted    map[specialCall]bool
}

// play makes a call in the world and in its rebuilt copy, and reports whether they accepted it.
func (w *specialWalk) play(call tape.Record) bool {
	w.t.Helper()
	name := w.core.Spec.Calls.Numbered(call.Op).Name
	if call.Op == engine.Step.Op || w.oneIn(20) {
		w.subject.Spoil(w.world)
	}
	var refusal error
	raised := fpflags.During(func() { refusal = w.core.Play(call) })
	if refusal != nil {
		return false
	}
	if raised != "" {
		w.t.Fatalf("walk %d, step %d: %s raises %s", w.seed, w.core.StepCount(), name, raised)
	}
	w.check(engine.CoreOf(w.rebuilt).Play(call))
	if parts := w.world.HashParts().Diff(w.rebuilt.HashParts()); parts != 0 {
		w.t.Fatalf("walk %d, step %d: after %s, the world and its fresh copy differ in %v", w.seed, w.core.StepCount(), name, parts)
	}
	w.rebuilt = w.clone()
	if err := w.subject.Difference(w.world, w.rebuilt); err != nil {
		w.t.Fatalf("walk %d, step %d: after %s, %v", w.seed, w.core.StepCount(), name, err)
	}
	w.played = append(w.played, call)
	w.save()
	return true
}

// playWithSpecials plays a call, at times with special numbers in place of some of its own. A setter
// is played with each kind in turn.
func (w *specialWalk) playWithSpecials(call tape.Record) {
	kind := w.core.Spec.Calls.Numbered(call.Op)
	floats := slices.DeleteFunc(slices.Clone(kind.Layout.Fields), func(f schema.Field) bool { return !isFloat(f) })
	switch {
	case len(floats) == 0 || call.Op == engine.Step.Op && !w.oneIn(30):
		w.play(call)
	case strings.HasPrefix(kind.Name, "Create") || call.Op == engine.Step.Op:
		// Each of these is played once: with a special number, or else as it is.
		accepted := false
		if !w.oneIn(2) {
			accepted = w.playChanged(call, floats, w.specials[w.rand.IntN(len(w.specials))])
		}
		if !accepted {
			w.play(call)
		}
	default:
		for _, i := range w.rand.Perm(len(w.specials)) {
			w.playChanged(call, floats, w.specials[i])
		}
		if w.oneIn(2) {
			w.play(call)
		}
	}
}

// maxSpecialCalls is more calls than a walk plays.
const maxSpecialCalls = 1 << 13

func (w *specialWalk) save() {
	w.checkpoints.Save(len(w.saved))
	w.saved = append(w.saved, w.core.SnapshotInto(nil))
}

// playChanged tries a call with a special number in some fields, until it is accepted. Then it plays
// that again with the sign of each zero flipped, which a comparison of values would take for no change.
func (w *specialWalk) playChanged(call tape.Record, floats []schema.Field, number special) (accepted bool) {
	for range 10 {
		changed := slices.Clone(call.Body)
		for range 1 + w.rand.IntN(len(floats)/2+1)*w.rand.IntN(2) {
			f := floats[w.rand.IntN(len(floats))]
			put(changed, f, number.of(f, w.rand))
		}
		accepted = w.play(tape.Record{Op: call.Op, Body: changed, Asset: call.Asset})
		if !accepted {
			continue
		}
		w.accepted[specialCall{call.Op, number}] = true
		if number == positiveZero || number == negativeZero {
			w.play(tape.Record{Op: call.Op, Body: withZerosFlipped(changed, floats), Asset: call.Asset})
		}
		return true
	}
	return false
}

func withZerosFlipped(body []byte, floats []schema.Field) []byte {
	body = slices.Clone(body)
	for _, f := range floats {
		if x := schema.Number(f.Kind, f.Stored(body)); x == 0 {
			put(body, f, -x)
		}
	}
	return body
}

// frame has a stand-in make some calls and a step, to learn their records, and plays those.
func (w *specialWalk) frame(standIn physics.AnyWorld, calls int) {
	w.rand = rand.New(rand.NewPCG(w.seed, uint64(len(w.played))))
	w.check(errors.Join(standIn.Restore(w.saved[len(w.played)]), standIn.StartJournal(w.journal)))
	w.subject.Frame(w.t, standIn, w.rand, calls)
	size, err := standIn.StopJournal()
	w.check(err)
	for _, call := range w.recordsOf(w.journal[:size])[1:] {
		w.playWithSpecials(call)
	}
	back := w.rand.IntN(40)
	if w.oneIn(10) && back < len(w.played) {
		w.rollBack(len(w.played)-back, back)
	}
}

// rollBack goes back to before some call, and checks that the calls from there lead where they did.
func (w *specialWalk) rollBack(from, calls int) {
	if w.oneIn(2) {
		w.check(w.checkpoints.Restore(from))
	} else {
		w.check(w.core.Restore(w.saved[from]))
	}
	if err := w.subject.Difference(w.world, w.clone()); err != nil {
		w.t.Fatalf("walk %d: after a restore to step %d, %v", w.seed, w.core.StepCount(), err)
	}
	for i := from; i < min(from+calls, len(w.played)); i++ {
		w.check(w.core.Play(w.played[i]))
		if !bytes.Equal(w.core.SnapshotInto(nil), w.saved[i+1]) {
			w.t.Fatalf("walk %d: rolled back to call %d, it differs after call %d, in step %d", w.seed, from, i, w.core.StepCount())
		}
	}
}

// run builds a pile, leaves it alone for a while so that parts of it may sleep, and disturbs it.
func (w *specialWalk) run() {
	w.rebuilt = w.clone()
	var err error
	w.checkpoints, err = physics.NewCheckpointRing(w.world, maxSpecialCalls)
	w.check(err)
	w.save()
	standIn := w.clone()
	quietFrames := 10
	if w.seed%4 == 0 {
		quietFrames = 150
	}
	for _, phase := range []struct{ frames, calls int }{{25, 5}, {quietFrames, 0}, {15, 3}} {
		for range phase.frames {
			w.frame(standIn, phase.calls)
		}
	}
	for range 5 {
		w.rollBack(w.rand.IntN(len(w.played)), 30)
	}
}

func (w *specialWalk) oneIn(n uint32) bool { return w.rand.Uint32()%n == 0 }

func (w *specialWalk) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("walk %d, step %d: %v", w.seed, w.core.StepCount(), err)
	}
}

// clone returns a fresh world in the same state.
func (w *specialWalk) clone() physics.AnyWorld {
	w.t.Helper()
	fresh, err := w.core.Spec.OpenSnapshot(w.core.SnapshotInto(nil), 1, 0)
	w.check(err)
	return fresh.(physics.AnyWorld)
}

// recordsOf returns copies of a tape's records.
func (w *specialWalk) recordsOf(data []byte) (records []tape.Record) {
	opened, err := tape.Open(&w.core.Spec.TapeStamp, slices.Clone(data))
	w.check(err)
	for _, r := range opened.Records() {
		records = append(records, r)
	}
	return records
}

func put(record []byte, f schema.Field, x float64) { f.Store(record, schema.BitsOf(f.Kind, x)) }

func isFloat(f schema.Field) bool { return f.Kind == reflect.Float32 || f.Kind == reflect.Float64 }
