package recording_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/internal/record/chunk"
	"github.com/retrace/retrace/physics/recording"
)

// rawChunk is a chunk of a file, inflated.
type rawChunk struct {
	kind  string
	about uint64
	data  []byte
}

func splitChunks(data []byte) (chunks []rawChunk) {
	file := chunk.File{In: bytes.NewReader(data), Size: int64(len(data))}
	for at := int64(len(chunk.Magic)); at < file.Size; {
		c := must(file.Next(at))
		chunks = append(chunks, rawChunk{string(c.Kind[:]), c.About, must(file.Inflate(c))})
		at = c.End()
	}
	return chunks
}

// joinChunks makes a file with sound checksums.
func joinChunks(chunks []rawChunk) []byte {
	data := []byte(chunk.Magic)
	for _, p := range chunks {
		data = must(chunk.Append(data, chunk.Kind([]byte(p.kind)), p.about, p.data))
	}
	return data
}

func TestASmallFileThatAsksForMuchMemoryIsRefusedCheaply(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	raw := g.snapshot()
	g.run()
	start := splitChunks(g.file.Bytes())[:3]
	description, keyframe, events := start[0], start[1], start[2]
	widen := func(state []byte) []byte {
		state = bytes.Clone(state)
		binary.LittleEndian.PutUint32(state[snapshot.StampSize:], physics.MaxCapacity)
		return state
	}
	zeros := make([]byte, 160<<20)
	points, skipped, calls := slices.Clone(start), slices.Clone(start), slices.Clone(start)
	for i := range uint64(40) {
		points = append(points, rawChunk{"LINE", 1 + i<<18, bytes.Repeat([]byte{4, 2, 0, 0}, 1<<18)})
		skipped = append(skipped, rawChunk{"LINE", 1, zeros[:2<<20]})
	}
	largeChunk := joinChunks([]rawChunk{{"CALL", 0, zeros[:32<<20]}})[len(chunk.Magic):]
	many := joinChunks(calls)
	for i := range uint64(1000) {
		binary.LittleEndian.PutUint64(largeChunk[12:], i*32<<20)
		binary.LittleEndian.PutUint32(largeChunk[28:], uint32(xxh3.Hash(largeChunk[:28])))
		many = append(many, largeChunk...)
	}
	for name, data := range map[string][]byte{
		"a huge world":        joinChunks([]rawChunk{description, {"KEYF", 0, widen(keyframe.data)}, events}),
		"a huge snapshot":     snapshot.Seal(widen(snapshot.Body(raw))),
		"a huge keyframe":     joinChunks([]rawChunk{description, {"KEYF", 0, zeros}, events}),
		"a huge description":  joinChunks([]rawChunk{{"DESC", 0, zeros[:8<<20]}}),
		"huge calls":          joinChunks(append(calls, rawChunk{"CALL", 0, zeros[:40<<20]})),
		"many large calls":    many,
		"huge events":         joinChunks(append(calls, rawChunk{"LINE", 1, zeros[:8<<20]})),
		"millions of points":  joinChunks(points),
		"millions of nothing": joinChunks(skipped),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := open(data)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, physics.ErrCapacity) || taken > 100e6 {
			t.Errorf("%s, in %d bytes: %v, after taking %d bytes", name, len(data), err, taken)
			continue
		}
		wantText(t, err.Error(), "-max-memory")
	}

	// A chunk may also declare less than it inflates to.
	liar := joinChunks([]rawChunk{{"LINE", 1, zeros}})[len(chunk.Magic):]
	binary.LittleEndian.PutUint32(liar[8:], 100)
	binary.LittleEndian.PutUint32(liar[28:], uint32(xxh3.Hash(liar[:28])))
	wantText(t, must(open(append(joinChunks(start), liar...))).Info().Damage.Error(), "does not inflate to the 100 bytes")

	large := must(physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 2000}}))
	data := (&game{World: large}).snapshot()
	for limit, fits := range map[int64]bool{8 << 20: false, 128 << 20: true} {
		if _, err := recording.Open(t.Context(), bytes.NewReader(data), int64(len(data)), recording.ReadOptions{MaxMemory: limit}); (err == nil) != fits {
			t.Errorf("with a limit of %d: %v", limit, err)
		}
	}
}

// exercise uses all of a file that need not be sound. Nothing may panic or hang.
func exercise(t *testing.T, data []byte, other *recording.Run) {
	ctx := context.Background()
	run, err := recording.Open(ctx, bytes.NewReader(data), int64(len(data)), recording.ReadOptions{MaxMemory: 8 << 20})
	if err != nil {
		return
	}
	_, _ = run.Confirmed()
	for range run.Notes() {
		_ = run.Info()
	}
	for step := run.First(); step <= min(run.Last()+1, run.First()+20); step++ {
		calls, _ := run.Calls(step)
		for _, call := range calls {
			fmt.Fprint(io.Discard, call, call.Args(), call.Objects())
		}
		inputs, _ := run.Inputs(step)
		fmt.Fprint(io.Discard, inputs, run.Marks(step), run.Dt(step))
		_, _ = run.Figures(step)
		_, _ = run.Values(step)
		_, _ = run.Frame(step)
	}
	for b := range run.Rollbacks() {
		if guess, err := run.Guess(b); err == nil {
			_, _ = recording.Compare(ctx, guess, run)
		}
		break
	}
	if c, err := run.Cursor(); err == nil {
		c.NextCall()
		seekErr := c.Seek(run.Last())
		if seekErr == nil {
			check(t, c.World().Validate())
			recording.Inspect(c.World()).Fields(recording.Object{Kind: "game"})
		}
	}
	if c, err := recording.Compare(ctx, run, other); err == nil {
		_ = c.String()
	}
	var again bytes.Buffer
	if run.Verify(ctx) == nil && run.Write(ctx, &again, recording.Recording) == nil {
		if copied, err := open(again.Bytes()); err != nil || copied.Last() != run.Last() || copied.Info().Truncated {
			t.Fatalf("a sound run, once saved, does not open as it was: %v", err)
		}
	}
}

// fuzzSeed returns a short file that describes only the calls that it makes, and so is quick to read.
func fuzzSeed(f *testing.F) []byte {
	data := showcase(f, 6)
	run := must(open(data))
	made := callTexts(run, 1) + callTexts(run, 4)
	return rewritten(data, func(c *catalog.Catalog) {
		c.Calls = slices.DeleteFunc(c.Calls, func(call *catalog.Call) bool { return !strings.Contains(made, call.Name+"(") })
	}, nil)
}

func FuzzOpen(f *testing.F) {
	data := fuzzSeed(f)
	run := must(open(data))
	f.Add(data)
	f.Add(written(run, recording.Tape))
	f.Add(written(run, recording.Snapshot))
	f.Fuzz(func(t *testing.T, data []byte) { exercise(t, data, run) })
}

// FuzzChunks changes what is behind the checksums.
func FuzzChunks(f *testing.F) {
	data := fuzzSeed(f)
	run := must(open(data))
	sound := splitChunks(data)
	last := func(kind string) (i int) {
		for j, p := range sound {
			if p.kind == kind {
				i = j
			}
		}
		return i
	}
	calls, events := last("CALL"), last("LINE")
	for i := range sound {
		f.Add(sound[calls].data, sound[events].data, uint8(i), uint32(30+50*i), []byte{byte(i)})
	}
	f.Add(sound[calls].data, sound[events].data, uint8(0), uint32(0), []byte{})
	f.Fuzz(func(t *testing.T, callData, eventData []byte, which uint8, at uint32, patch []byte) {
		chunks := slices.Clone(sound)
		chunks[calls].data = callData
		chunks[events].data = eventData
		if p := &chunks[int(which)%len(chunks)]; len(p.data) > 0 {
			p.data = bytes.Clone(p.data)
			copy(p.data[at%uint32(len(p.data)):], patch)
		}
		exercise(t, joinChunks(chunks), run)
	})
}
