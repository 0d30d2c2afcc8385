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
)

// makeRandomCall tries to make a call of a kind from its declaration alone: on objects that
// exist, with their present settings but for one random number.
func makeRandomCall(r *rand.Rand, w *physics.World, k *engine.Kind) {
	view := recording.Inspect(w)
	pick := func(kind string) (o recording.Object) {
		if all := slices.Collect(view.Objects(kind)); len(all) > 0 {
			o = all[r.IntN(len(all))]
		}
		return o
	}
	for range 20 {
		body := make([]byte, k.Layout.Size)
		var subject, named recording.Object
		var numbers []schema.Field
		for _, f := range k.Layout.Fields {
			like, _ := view.Field(subject, f.Name)
			switch role, part, _ := strings.Cut(f.Name, "."); {
			case part == "index" && role == "id":
				kind := strings.NewReplacer("Create", "", "FillParticles", "particle").Replace(k.Name)
				kind = strings.ToLower(kind)
				subject, named = pick(kind), recording.Object{Kind: kind, Index: view.Slots(kind)}
				like.Bits = uint64(named.Index)
			case part == "index":
				named = pick(strings.TrimRight(role, "AB"))
				if subject.Kind == "" {
					subject = named
				}
				like.Bits = uint64(named.Index)
			case part == "generation":
				like, _ = view.Field(named, "generation")
				like.Bits = max(like.Bits, 1)
			case f.Name != "padding":
				numbers = append(numbers, f)
				if like.Name == "" && f.Range.Min > 0 {
					like.Bits = schema.BitsOf(f.Kind, 1)
				}
			}
			f.Store(body, like.Bits)
		}
		if len(numbers) > 0 {
			f := numbers[r.IntN(len(numbers))]
			f.Store(body, schema.BitsOf(f.Kind, min(3*r.Float64(), f.Range.Max)))
		}
		if k.Tail != nil {
			body = append(body, randomTail(r, view, pick("shape"), k.Tail)...)
		}
		if sim.Of(w).Play(tape.Record{Op: k.Op, Body: body}) == nil {
			return
		}
	}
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
func (e *callLog) After(call tape.Record) {
	*e = append(*e, tape.Record{Op: call.Op, Body: bytes.Clone(call.Body)})
}

// playWithRandomCalls plays a scene with calls of any kind thrown in, and returns the calls of each step.
func playWithRandomCalls(r *rand.Rand, play *kit.Play, steps int) (calls [][]tape.Record) {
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
		calls, heard = append(calls, heard), nil
	}
	return calls
}
