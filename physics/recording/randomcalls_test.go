package recording_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
)

// makeRandomCall tries to make a call of a kind from its declaration alone: on objects that
// exist, with their present settings but for one random number.
func makeRandomCall(r *rand.Rand, w *physics.World, k *engine.Kind) {
	const attempts = 20
	view := recording.Inspect(w)
	for range attempts {
		body := randomArguments(r, view, k)
		if k.Tail != nil {
			body = append(body, randomTail(r, view, pickObject(r, view, "shape"), k.Tail)...)
		}
		err := sim.Of(w).Play(tape.Record{Op: k.Op, Body: body})
		if err == nil {
			return
		}
	}
}

// pickObject returns one of the objects of a kind, or the zero object if there is none.
func pickObject(r *rand.Rand, view recording.View, kind string) recording.Object {
	all := slices.Collect(view.Objects(kind))
	if len(all) == 0 {
		return recording.Object{}
	}
	return all[r.IntN(len(all))]
}

func randomArguments(r *rand.Rand, view recording.View, k *engine.Kind) []byte {
	body := make([]byte, k.Layout.Size)
	var model recording.Object // whose settings are copied
	var named recording.Object // by the latest id
	var numbers []schema.Field
	for _, f := range k.Layout.Fields {
		value, _ := view.Field(model, f.Name)
		argument, part, _ := strings.Cut(f.Name, ".")
		switch {
		case part == "index" && argument == "id": // of an object that the call creates
			model = pickObject(r, view, f.Ref.Kind)
			named = recording.Object{Kind: f.Ref.Kind, Index: view.Slots(f.Ref.Kind)}
			value.Bits = uint64(named.Index)
		case part == "index":
			named = pickObject(r, view, f.Ref.Kind)
			if model.Kind == "" {
				model = named
			}
			value.Bits = uint64(named.Index)
		case part == "generation":
			value, _ = view.Field(named, "generation")
			value.Bits = max(value.Bits, 1)
		case f.Name != schema.Padding:
			numbers = append(numbers, f)
			if value.Name == "" && f.Range.Min > 0 {
				value.Bits = schema.BitsOf(f.Kind, 1)
			}
		}
		f.Store(body, value.Bits)
	}
	if len(numbers) > 0 {
		f := numbers[r.IntN(len(numbers))]
		f.Store(body, schema.BitsOf(f.Kind, min(3*r.Float64(), f.Range.Max)))
	}
	return body
}

func randomTail(r *rand.Rand, view recording.View, shape recording.Object, row *schema.Layout) (tail []byte) {
	for range 3 {
		record := make([]byte, row.Size)
		for _, f := range row.Fields {
			like, found := view.Field(shape, f.Name)
			if !found {
				like.Bits = schema.BitsOf(f.Kind, 9*r.Float64())
			}
			f.Store(record, like.Bits)
		}
		tail = append(tail, record...)
	}
	return tail
}

// callLog lists the calls that a world makes.
type callLog []tape.Record

func (*callLog) Before()               {}
func (*callLog) Refused(string, error) {}
func (l *callLog) After(call tape.Record) {
	*l = append(*l, tape.Record{Op: call.Op, Body: bytes.Clone(call.Body)})
}

// playWithRandomCalls plays a scene with calls of any kind thrown in, and returns the calls of each step.
func playWithRandomCalls(r *rand.Rand, play *kit2d.Play, steps int) (calls [][]tape.Record) {
	var heard callLog
	defer sim.Of(play.World).Listen(&heard)()
	seed := r.Uint64()
	for range steps {
		for made := 0; made < 3; {
			if k := sim.Calls.Numbered(tape.Op(r.IntN(128))); k != nil && k != engine.Step.Kind && k != engine.Restore.Kind {
				makeRandomCall(r, play.World, k)
				made++
			}
		}
		_ = play.Step(play.Script(seed), kit.Dt) // a scene may miss what has been destroyed
		calls = append(calls, heard)
		heard = nil
	}
	return calls
}
