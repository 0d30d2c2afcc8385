package physics_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/enginetest"
)

// eachFloatArg runs a test on every number of every call that changes a world.
func eachFloatArg(t *testing.T, test func(t *testing.T, w *apiWorld, c apiCall, n floatArg, r validRange)) {
	w := newAPIWorld(t)
	count := 0
	for _, c := range w.acceptedWrites() {
		t.Run(c.name, func(t *testing.T) {
			w.t = t
			for _, n := range c.floatArgs() {
				r, known := rangeOf(n.path)
				if !known {
					t.Fatalf("%s has no row in validRanges, in everycall_test.go", n.path)
				}
				w.check(w.Restore(w.start))
				test(t, w, c, n, r)
				count++
			}
		})
	}
	t.Logf("%d numbers", count)
}

// isOfShapeToFill reports whether a number is of a shape to fill. At the end of its range,
// that shape holds more particles than any world.
func isOfShapeToFill(n floatArg) bool {
	return strings.HasPrefix(n.path, "World.Fill") && strings.Contains(n.path, "#0")
}

func TestEveryNumberIsAcceptedToTheEndsOfItsRange(t *testing.T) {
	eachFloatArg(t, func(t *testing.T, w *apiWorld, c apiCall, n floatArg, r validRange) {
		for _, e := range r.boundaries(n) {
			err := w.invoke(c, c.with(map[string]float64{n.path: e.inside}))
			if isOfShapeToFill(n) && errors.Is(err, physics.ErrCapacity) {
				err = nil
			}
			err = errors.Join(err, w.Validate(), w.Restore(w.start))
			if err != nil {
				t.Errorf("%s = %v: %v", n.path, e.inside, err)
			}
		}
	})
}

var (
	methodName = regexp.MustCompile(`\.(\w+)`)
	fieldName  = regexp.MustCompile(`#\d.*?\.(\w+)(\.[XY])?$`)
	// Errors call these fields by another name: a joint's anchor or reference angle, or a point.
	aliases = regexp.MustCompile(`\.(Offset|Phase)|\[(Circle|Capsule|Segment|Polygon)\].*\.[XY]$|Points\[`)
)

func TestEveryNumberOutsideItsRangeIsRefusedByNameAndChangesNothing(t *testing.T) {
	eachFloatArg(t, func(t *testing.T, w *apiWorld, c apiCall, n floatArg, r validRange) {
		for _, x := range r.outside(n) {
			what := fmt.Sprintf("%s = %v", n.path, x)
			err := w.refuses(what, r.refusal(x), 1, func() error { return w.invoke(c, c.with(map[string]float64{n.path: x})) })
			mentions(t, err, methodName.FindStringSubmatch(c.name)[1])
			if w.LastMisuse().Error() != err.Error() {
				t.Errorf("%s: the last misuse is %v", what, w.LastMisuse())
			}
			field := fieldName.FindStringSubmatch(n.path)
			mustName := field != nil && !aliases.MatchString(n.path)
			if mustName && !strings.Contains(strings.ToLower(err.Error()), strings.ToLower(field[1])) {
				t.Errorf("%s: %q does not name the field", what, err)
			}
			if errors.Is(err, physics.ErrLimit) {
				mentions(t, err, strconv.FormatFloat(x, 'g', -1, 32), "limit of")
			}
		}
	})
}

func TestAnInvalidArgumentWinsOverOnePastALimit(t *testing.T) {
	eachFloatArg(t, func(_ *testing.T, w *apiWorld, c apiCall, n floatArg, r validRange) {
		for _, e := range r.boundaries(n) {
			if !errors.Is(r.refusal(e.outside), physics.ErrLimit) {
				continue
			}
			checkInvalid := func(what string, args []reflect.Value) {
				_ = w.refuses(n.path+" and "+what, physics.ErrInvalid, 1, func() error { return w.invoke(c, args) })
			}
			if all := c.floatArgs(); len(all) > 1 {
				all = slices.DeleteFunc(all, func(other floatArg) bool { return other == n })
				for _, other := range []floatArg{all[0], all[len(all)-1]} {
					checkInvalid(other.path, c.with(map[string]float64{n.path: e.outside, other.path: math.NaN()}))
				}
			}
			args := c.with(map[string]float64{n.path: e.outside})
			takesBody := false
			visitArgs(c, args, func(_ string, v reflect.Value) {
				if v.Type() == reflect.TypeFor[physics.BodyID]() {
					v.SetZero()
					takesBody = true
				}
			})
			if takesBody {
				checkInvalid("no body", args)
			}
		}
	})
}

func (n floatArg) stored(x float64) []byte {
	if n.isFloat64 {
		return binary.LittleEndian.AppendUint64(nil, math.Float64bits(x))
	}
	return binary.LittleEndian.AppendUint32(nil, math.Float32bits(float32(x)))
}

// replaced returns a copy of data in which one stored value is replaced by another. The baseline is
// the same bytes from a call with a slightly different argument. Where it has the value too, that
// did not come from the argument, and stays. The result is nil if nothing was replaced.
func replaced(baseline, data, from, to []byte) (changed []byte) {
	if len(baseline) != len(data) {
		return nil
	}
	for at := 0; at+len(from) <= len(data); at += 4 {
		if bytes.HasPrefix(data[at:], from) && !bytes.HasPrefix(baseline[at:], from) {
			if changed == nil {
				changed = slices.Clone(data)
			}
			copy(changed[at:], to)
		}
	}
	return changed
}

// outcome returns the records of a call's tape, and the snapshot after it.
func (w *apiWorld) outcome(c apiCall, args []reflect.Value) (records []tape.Record, after []byte) {
	buf := make([]byte, w.JournalBaseSize()+4096)
	w.check(w.StartJournal(buf))
	refusal := w.invoke(c, args)
	n, err := w.StopJournal()
	after = w.snapshot()
	w.check(errors.Join(refusal, err, w.Restore(w.start)))
	return w.recordsOf(buf[:n]), after
}

func TestWhatACallRefusesIsDamageInATapeAndInASnapshot(t *testing.T) {
	inSnapshots := 0
	eachFloatArg(t, func(t *testing.T, w *apiWorld, c apiCall, n floatArg, r validRange) {
		if isOfShapeToFill(n) {
			return
		}
		inTapes := 0
		for _, e := range r.boundaries(n) {
			baselineRecords, baselineEnd := w.outcome(c, c.with(map[string]float64{n.path: n.inward(e)}))
			records, end := w.outcome(c, c.with(map[string]float64{n.path: e.inside}))
			for _, x := range []float64{e.outside, math.NaN(), math.Inf(1)} {
				what := fmt.Sprintf("%s = %v", n.path, x)
				from := n.stored(e.inside)
				to := n.stored(x)
				if e.inside == 0 {
					continue // a stored 0 cannot be told from the bytes around it
				}
				if body := replaced(baselineRecords[1].Body, records[1].Body, from, to); body != nil {
					forged := tape.Join(&spec.TapeStamp, []tape.Record{records[0], {Op: records[1].Op, Body: body}})
					_ = w.refuses(what+" in a tape", physics.ErrFormat, 0, func() error { return w.ReplayJournal(forged) })
					inTapes++
				}
				if forged := replaced(baselineEnd, end, from, to); forged != nil && c.name != "World.Step" { // a step's dt is not stored
					_ = w.refuses(what+" in a snapshot", physics.ErrFormat, 0, func() error { return w.Restore(enginetest.Resealed(forged)) })
					inSnapshots++
				}
			}
		}
		if inTapes == 0 && !strings.Contains(n.path, ".Axis.") { // an axis is stored at unit length
			t.Errorf("%s was not found on its tape", n.path)
		}
	})
	t.Logf("%d snapshots", inSnapshots)
	if inSnapshots < 1000 {
		t.Errorf("only %d values were found in snapshots", inSnapshots)
	}
}

func TestEveryNumberOfAWorldDefIsHeldToItsRange(t *testing.T) {
	c := newWorldCall()
	try := func(n floatArg, x float64, change func(*physics.WorldDef)) error {
		def := c.with(map[string]float64{n.path: x})[0].Interface().(physics.WorldDef)
		change(&def)
		w, err := physics.NewWorld(def)
		if err != nil {
			return err
		}
		return w.Validate()
	}
	for _, n := range c.floatArgs() {
		r, known := rangeOf(n.path)
		if !known {
			t.Fatalf("%s has no row in validRanges, in everycall_test.go", n.path)
		}
		for _, e := range r.boundaries(n) {
			if err := try(n, e.inside, func(*physics.WorldDef) {}); err != nil {
				t.Errorf("%s = %v: %v", n.path, e.inside, err)
			}
		}
		for _, x := range r.outside(n) {
			alone := try(n, x, func(*physics.WorldDef) {})
			withInvalid := try(n, x, func(def *physics.WorldDef) { def.Capacity.Joints = -1 })
			if !errors.Is(alone, r.refusal(x)) || !errors.Is(withInvalid, physics.ErrInvalid) {
				t.Errorf("%s = %v gives %v, and beside an invalid capacity %v", n.path, x, alone, withInvalid)
			}
		}
	}
}
