package enginetest

import (
	"fmt"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/recording"
)

// The clauses that are tried on every kind of call.

// example is a call that a world has accepted.
type example struct {
	kind   *engine.Kind
	record tape.Record
	world  world  // of the walk that made it
	before []byte // the snapshot of that world before it
}

// forged returns the tape of the example, with another body for its call.
func (e *example) forged(body []byte) []byte {
	call := e.record
	call.Body = body
	return e.world.join(tape.Record{Op: engine.Restore.Op, Body: e.before}, call)
}

// exampleCollector keeps the first call of each kind that a world makes, or the first that brings an asset.
type exampleCollector struct {
	world    world
	before   []byte
	examples map[tape.Op]example
}

func (c *exampleCollector) Before()               { c.before = c.world.core.SnapshotInto(c.before) }
func (c *exampleCollector) Refused(string, error) {}

func (c *exampleCollector) After(call tape.Record) {
	// A call that brings an asset has more that can be wrong with it.
	if old, known := c.examples[call.Op]; !known || old.record.Asset == nil && call.Asset != nil {
		call.Body = slices.Clone(call.Body)
		c.examples[call.Op] = example{kind: c.world.core.Spec.Calls.Numbered(call.Op), record: call, world: c.world, before: slices.Clone(c.before)}
	}
}

// examples returns one call of each kind but Restore, which has clauses of its own. It fails if
// the walks lack a kind. Many short walks keep the worlds small.
func (s suite) examples() (all []example) {
	const walks, frames = 60, 40
	collector := &exampleCollector{examples: map[tape.Op]example{}}
	for seed := range uint64(walks) {
		collector.world = s.walk(seed)
		stop := collector.world.core.Listen(collector)
		collector.world.frames(frames)
		stop()
	}
	for kind := range collector.world.core.Spec.Calls.All() {
		e, made := collector.examples[kind.Op]
		switch {
		case made:
			all = append(all, e)
		case kind != engine.Restore.Kind && !slices.Contains(s.Unwalked, kind.Name):
			s.Errorf("no walk made the call %s", kind.Name)
		}
	}
	return all
}

func (s suite) recordedRangesHold() {
	for _, e := range s.examples() {
		for _, f := range e.kind.Layout.Fields {
			for _, value := range forbidden(&f) {
				body := slices.Clone(e.record.Body)
				f.Store(body, schema.BitsOf(f.Kind, value))
				err := e.world.refusesTape(fmt.Sprint(e.kind.Name, " with ", f.Name, " = ", value), physics.ErrFormat, e.forged(body))
				s.mentions(err, "record 1: "+e.kind.Name)
				if math.IsNaN(value) {
					s.mentions(err, f.Name)
				}
			}
		}
	}
}

func (s suite) changedCallIsSafe() {
	accepted, refused := 0, 0
	for _, e := range s.examples() {
		w := e.world
		w.restore(e.before)
		whole := e.forged(e.record.Body)
		unsealed := whole[:len(whole)-tapeSealSize]
		for at := len(unsealed) - e.record.Size(); at < len(unsealed); at += byteStride() {
			what := fmt.Sprintf("%s, byte %d", e.kind.Name, at)
			changed := slices.Clone(unsealed)
			changed[at] ^= 0x41 << (at / 4 % 2)
			if err := w.ReplayJournal(SealedTape(changed)); err != nil {
				w.checkRefusalOfBytes(what, err, e.before)
				refused++
				continue
			}
			accepted++
			s.check(w.Validate())
			w.checkStepsLike(what, w.clone().core)
			w.restore(e.before)
		}
	}
	if accepted == 0 || refused == 0 {
		s.Errorf("%d changes were accepted, and %d refused", accepted, refused)
	}
}

// refusalsAreCounted makes bad steps, and gives a NaN to every number that has a setter.
func (s suite) refusalsAreCounted() {
	w := s.sample()
	tried := 0
	recorded := w.taped(func() {
		_ = w.refuses("a step back", physics.ErrInvalid, 1, func() error { return w.Step(-1, substeps) })
		_ = w.refuses("a long step", physics.ErrLimit, 1, func() error { return w.Step(11, substeps) })
		_ = w.refuses("both faults", physics.ErrInvalid, 1, func() error { return w.Step(11, -1) })
		view := recording.InspectAny(w.AnyWorld)
		for _, kind := range view.Kinds() {
			for object := range view.Objects(kind) {
				tried += w.trySettingNaNs(view, object)
			}
		}
	})
	if len(recorded) != w.JournalBaseSize() || tried == 0 {
		s.Errorf("after %d refused setters, the tape has %d bytes of calls", tried, len(recorded)-w.JournalBaseSize())
	}
}

func (w world) trySettingNaNs(view recording.View, object recording.Object) (tried int) {
	for _, f := range view.Fields(object) {
		_, argument := w.core.Spec.Calls.SetterOf(object.Kind, f.Name)
		if argument == nil || !isFloat(argument) {
			continue
		}
		f.Bits = schema.BitsOf(f.Type, math.NaN())
		err := w.refuses(fmt.Sprint(object, " ", f.Name), physics.ErrInvalid, 1, func() error { return view.Set(object, f) })
		w.suite.mentions(err, argument.Name, "NaN")
		if last := w.LastMisuse(); last == nil || last.Error() != err.Error() {
			w.suite.Errorf("the last misuse is %v, want %v", last, err)
		}
		tried++
	}
	return tried
}
