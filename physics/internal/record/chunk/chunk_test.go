package chunk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// unsized compresses data as a stream, whose frame does not say how much it holds.
func unsized(t *testing.T, data []byte, window int) []byte {
	var stored bytes.Buffer
	stream, err := zstd.NewWriter(&stored, zstd.WithWindowSize(window), zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		t.Fatal(err)
	}
	_, err = stream.Write(data)
	if err := errors.Join(err, stream.Close()); err != nil {
		t.Fatal(err)
	}
	return stored.Bytes()
}

func TestInflatingTakesNoMoreThanAChunkDeclares(t *testing.T) {
	const declared, workingMemory = 64 << 20, 4 << 20
	zeros := make([]byte, declared+1<<20)
	honest := encoder().EncodeAll(zeros[:declared], nil)
	// A frame of this size has a header with a window, and then four bytes that give its size.
	understated := encoder().EncodeAll(zeros, nil)
	binary.LittleEndian.PutUint32(understated[6:], declared)
	for name, stored := range map[string][]byte{
		"honest":                        honest,
		"a frame that gives no size":    unsized(t, zeros, window),
		"a frame that gives too little": understated,
		"a frame with a huge window":    unsized(t, zeros, 64<<20),
		"a second frame":                slices.Concat(honest, unsized(t, zeros[:1<<20], window)),
	} {
		file := File{In: bytes.NewReader(stored), Size: int64(len(stored))}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		data, err := file.Inflate(Chunk{Stored: file.Size, Size: declared, sum: xxh3.Hash(stored)})
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > declared+workingMemory {
			t.Errorf("%s: %d bytes took %d MiB", name, len(stored), taken>>20)
		}
		if name == "honest" && len(data) != declared || name != "honest" && !errors.Is(err, fault.ErrFormat) {
			t.Errorf("%s: got %d bytes, and %v", name, len(data), err)
		}
	}
}

func TestChunksAroundTheSizeOfTheWindowComeBackWhole(t *testing.T) {
	for _, size := range []int{0, 1, 1025, window - 1, window, window + 1, 3 * window} {
		data := bytes.Repeat([]byte("retrace"), size)[:size]
		stored, err := Append(nil, Kind{}, 0, data)
		file := File{In: bytes.NewReader(stored), Size: int64(len(stored))}
		c, nextErr := file.Next(0)
		got, inflateErr := file.Inflate(c)
		if err := errors.Join(err, nextErr, inflateErr); err != nil || !bytes.Equal(got, data) {
			t.Errorf("%d bytes come back as %d: %v", size, len(got), err)
		}
	}
}
