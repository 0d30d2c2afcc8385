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

// eachNumber runs a test on every number of every call that changes a world.
func eachNumber(t *testing.T, test func(t *testing.T, s *stage, c call, n number, r span)) {
	s, count := newStage(t), 0
	for _, c := range s.changes() {
		t.Run(c.name, func(t *testing.T) {
			s.t = t
			for _, n := range c.numbers() {
				r, known := spanOf(n.path)
				if !known {
					t.Fatalf("%s has no row in spans", n.path)
				}
				s.check(s.Restore(s.start))
				test(t, s, c, n, r)
				count++
			}
		})
	}
	t.Logf("%d numbers", count)
}

// isMould reports whether a number is of a shape to fill. At the end of its range, that
// holds more particles than any world.
func isMould(n number) bool {
	return strings.HasPrefix(n.path, "World.Fill") && strings.Contains(n.path, "#0")
}

func TestEveryNumberIsAcceptedToTheEndsOfItsRange(t *testing.T) {
	eachNumber(t, func(t *testing.T, s *stage, c call, n number, r span) {
		for _, e := range r.edges(n) {
			err := s.do(c, c.with(map[string]float64{n.path: e.inside}))
			if isMould(n) && errors.Is(err, physics.ErrCapacity) {
				err = nil
			}
			err = errors.Join(err, s.Validate(), s.Restore(s.start))
			if err != nil {
				t.Errorf("%s = %v: %v", n.path, e.inside, err)
			}
		}
	})
}

var (
	methodName = regexp.MustCompile(`\.(\w+)`)
	fieldName  = regexp.MustCompile(`#\d.*?\.(\w+)(\.[XY])?$`)
	// These fields are documented as a joint's anchor or reference angle, and errors say so.
	aliases = regexp.MustCompile(`\.(Offset|Phase)|\[(Circle|Capsule|Segment|Polygon)\].*\.[XY]$`)
)

func TestEveryNumberOutsideItsRangeIsRefusedByNameAndChangesNothing(t *testing.T) {
	eachNumber(t, func(t *testing.T, s *stage, c call, n number, r span) {
		for _, x := range r.outside(n) {
			what := fmt.Sprintf("%s = %v", n.path, x)
			err := s.refuses(what, r.refusal(x), 1, func() error { return s.do(c, c.with(map[string]float64{n.path: x})) })
			mentions(t, err, methodName.FindStringSubmatch(c.name)[1])
			if s.LastMisuse().Error() != err.Error() {
				t.Errorf("%s: the last misuse is %v", what, s.LastMisuse())
			}
			if field := fieldName.FindStringSubmatch(n.path); field != nil && !aliases.MatchString(n.path) && !strings.Contains(n.path, "Points[") &&
				!strings.Contains(strings.ToLower(err.Error()), strings.ToLower(field[1])) {
				t.Errorf("%s: %q does not name the field", what, err)
			}
			if errors.Is(err, physics.ErrLimit) {
				mentions(t, err, strconv.FormatFloat(x, 'g', -1, 32), "limit of")
			}
		}
	})
}

func TestAnInvalidArgumentWinsOverOnePastALimit(t *testing.T) {
	eachNumber(t, func(_ *testing.T, s *stage, c call, n number, r span) {
		for _, e := range r.edges(n) {
			if !errors.Is(r.refusal(e.outside), physics.ErrLimit) {
				continue
			}
			both := func(what string, args []reflect.Value) {
				_ = s.refuses(n.path+" and "+what, physics.ErrInvalid, 1, func() error { return s.do(c, args) })
			}
			if all := c.numbers(); len(all) > 1 {
				all = slices.DeleteFunc(all, func(other number) bool { return other == n })
				for _, other := range []number{all[0], all[len(all)-1]} {
					both(other.path, c.with(map[string]float64{n.path: e.outside, other.path: math.NaN()}))
				}
			}
			args, named := c.with(map[string]float64{n.path: e.outside}), false
			visitArgs(c, args, func(_ string, v reflect.Value) {
				if v.Type() == reflect.TypeFor[physics.BodyID]() {
					v.SetZero()
					named = true
				}
			})
			if named {
				both("no body", args)
			}
		}
	})
}

func (n number) stored(x float64) []byte {
	if n.wide {
		return binary.LittleEndian.AppendUint64(nil, math.Float64bits(x))
	}
	return binary.LittleEndian.AppendUint32(nil, math.Float32bits(float32(x)))
}

// replaced returns some bytes with one value put for another, wherever the usual bytes lack
// that. It returns nil if there is no such place.
func replaced(usual, data, from, to []byte) (changed []byte) {
	for at := 0; at+len(from) <= len(data) && len(usual) == len(data); at += 4 {
		if bytes.HasPrefix(data[at:], from) && !bytes.HasPrefix(usual[at:], from) {
			if changed == nil {
				changed = slices.Clone(data)
			}
			copy(changed[at:], to)
		}
	}
	return changed
}

// outcome returns the records of a call's tape, and the snapshot after it.
func (s *stage) outcome(c call, args []reflect.Value) (records []tape.Record, after []byte) {
	buf := make([]byte, s.JournalBaseSize()+4096)
	s.check(s.StartJournal(buf))
	refusal := s.do(c, args)
	n, err := s.StopJournal()
	after = s.snapshot()
	s.check(errors.Join(refusal, err, s.Restore(s.start)))
	return s.records(buf[:n]), after
}

func TestWhatACallRefusesIsDamageInATapeAndInASnapshot(t *testing.T) {
	inSnapshots := 0
	eachNumber(t, func(t *testing.T, s *stage, c call, n number, r span) {
		if isMould(n) {
			return
		}
		inTapes := 0
		for _, e := range r.edges(n) {
			usualTape, usualEnd := s.outcome(c, c.with(map[string]float64{n.path: n.inward(e)}))
			records, end := s.outcome(c, c.with(map[string]float64{n.path: e.inside}))
			for _, x := range []float64{e.outside, math.NaN(), math.Inf(1)} {
				what, from, to := fmt.Sprintf("%s = %v", n.path, x), n.stored(e.inside), n.stored(x)
				if e.inside == 0 {
					continue // which cannot be told from the bytes around it
				}
				if body := replaced(usualTape[1].Body, records[1].Body, from, to); body != nil {
					forged := tape.Join(&spec.TapeStamp, []tape.Record{records[0], {Op: records[1].Op, Body: body}})
					_ = s.refuses(what+" in a tape", physics.ErrFormat, 0, func() error { return s.ReplayJournal(forged) })
					inTapes++
				}
				if forged := replaced(usualEnd, end, from, to); forged != nil && c.name != "World.Step" { // whose dt is not stored
					_ = s.refuses(what+" in a snapshot", physics.ErrFormat, 0, func() error { return s.Restore(enginetest.Resealed(forged)) })
					inSnapshots++
				}
			}
		}
		if inTapes == 0 && !strings.Contains(n.path, ".Axis.") { // which is stored at unit length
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
	try := func(n number, x float64, change func(*physics.WorldDef)) error {
		def := c.with(map[string]float64{n.path: x})[0].Interface().(physics.WorldDef)
		change(&def)
		w, err := physics.NewWorld(def)
		if err != nil {
			return err
		}
		return w.Validate()
	}
	for _, n := range c.numbers() {
		r, known := spanOf(n.path)
		if !known {
			t.Fatalf("%s has no row in spans", n.path)
		}
		for _, e := range r.edges(n) {
			if err := try(n, e.inside, func(*physics.WorldDef) {}); err != nil {
				t.Errorf("%s = %v: %v", n.path, e.inside, err)
			}
		}
		for _, x := range r.outside(n) {
			alone, withInvalid := try(n, x, func(*physics.WorldDef) {}), try(n, x, func(def *physics.WorldDef) { def.Capacity.Joints = -1 })
			if !errors.Is(alone, r.refusal(x)) || !errors.Is(withInvalid, physics.ErrInvalid) {
				t.Errorf("%s = %v gives %v, and beside an invalid capacity %v", n.path, x, alone, withInvalid)
			}
		}
	}
}
