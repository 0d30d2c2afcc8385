package gameblock

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

func TestAPatchTurnsAnyBlockIntoAnyOtherAndHoldsWholeFields(t *testing.T) {
	type game struct {
		Small [5]uint8
		Large [6]uint64
	}
	codec, err := For(reflect.TypeFor[game](), 64)
	if err != nil {
		t.Fatal(err)
	}
	source := rand.New(rand.NewPCG(1, 2))
	block := &Block{Game: schema.Table[byte]{Rows: make([]byte, 0, codec.Size)}}
	packed := make([]byte, codec.Size)
	for range 2000 {
		for range source.IntN(12) {
			packed[source.IntN(len(packed))] = byte(source.IntN(2))
		}
		patch := codec.AppendPatch(nil, block.Game.Rows, packed)
		whole := EachRun(patch, codec.Size, func(at int, run []byte) {
			start, _ := codec.fieldSpan(at)
			_, end := codec.fieldSpan(at + len(run) - 1)
			if start != at || end != at+len(run) {
				t.Fatalf("the run from %d to %d cuts a field", at, at+len(run))
			}
		})
		ApplyPatch(block, patch)
		if !whole || len(patch) > RunHeadSize+codec.Size || !bytes.Equal(block.Game.Rows, bytes.TrimRight(packed, "\x00")) {
			t.Fatalf("a patch of %d bytes gives %x, want %x", len(patch), []byte(block.Game.Rows), packed)
		}
	}
}
