package softkernel

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// On a machine without vector kernels, this test compares the plain ones with themselves.

// fill draws each float of a value. Zeros of both signs and equal numbers are common, because that is where two
// definitions of min and max would part. Lists of indices name the first lanes' own particles, and are spare after those.
func fill(v reflect.Value, r *rand.Rand, lanes int, nextParticle *int32) {
	switch {
	case v.Type() == reflect.TypeFor[softlanes.Indices]():
		for lane := range softlanes.Width {
			v.Index(lane).SetInt(simd.ReadOnly)
			if lane < lanes {
				v.Index(lane).SetInt(int64(*nextParticle))
				*nextParticle++
			}
		}
	case v.CanFloat() && v.CanSet():
		v.SetFloat([]float64{0, math.Copysign(0, -1), 1, 1e-40, 900, r.Float64(), r.Float64(), r.Float64()}[r.IntN(8)])
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, r, lanes, nextParticle)
		}
	case v.Kind() == reflect.Array || v.Kind() == reflect.Slice:
		for i := range v.Len() {
			fill(v.Index(i), r, lanes, nextParticle)
		}
	}
}

func randomEnv(seed uint64, lanes int) *softlanes.Env {
	const particles = 13 * softlanes.Width
	e := &softlanes.Env{
		Points: make([]softlanes.Point, particles), Starts: make([]softlanes.Point, particles),
		Particles: make([]softlanes.ParticleBatch, 1), Tethers: make([]softlanes.TetherBatch, 1), Edges: make([]softlanes.EdgeBatch, 1),
		Hinges: make([]softlanes.HingeBatch, 1), Tetrahedra: make([]softlanes.TetrahedronBatch, 1),
	}
	fill(reflect.ValueOf(e).Elem(), rand.New(rand.NewPCG(seed, 0)), lanes, new(int32))
	for lane := range softlanes.Width {
		e.Tetrahedra[0].Floor[lane] += 1e-3
	}
	return e
}

// resultOf returns the bytes of all that a kernel may write, but for the spare lanes.
func resultOf(e *softlanes.Env, lanes int) []byte {
	batch := &e.Particles[0]
	result := slices.Concat(schema.SliceBytes(e.Points), schema.SliceBytes(e.Starts), []byte{batch.Strayed & (1<<lanes - 1)})
	for lane := range uint(lanes) {
		result = slices.Concat(result, schema.BytesOf(new(batch.Velocity.At(lane))), schema.BytesOf(new(batch.Predicted.At(lane))))
	}
	return result
}

func TestTheVectorAndPlainKernelsOfSoftBodiesGiveEqualBits(t *testing.T) {
	for field, plain := range reflect.ValueOf(Plain).Fields() {
		changed := 0
		for seed := range uint64(200) {
			lanes := softlanes.Width - int(seed%4)
			ours, theirs := randomEnv(seed, lanes), randomEnv(seed, lanes)
			before := resultOf(ours, lanes)
			plain.Interface().(Func)(ours, 0, 1)
			reflect.ValueOf(*Fastest()).FieldByName(field.Name).Interface().(Func)(theirs, 0, 1)
			if !bytes.Equal(resultOf(ours, lanes), resultOf(theirs, lanes)) {
				t.Fatalf("%s differs with seed %d", field.Name, seed)
			}
			if !bytes.Equal(resultOf(ours, lanes), before) {
				changed++
			}
		}
		if changed < 150 {
			t.Errorf("%s changed something in only %d trials", field.Name, changed)
		}
	}
}
