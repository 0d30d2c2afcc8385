package gameblock

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// list is laid out as a physics.List is.
type list[T, Array any] struct {
	_      [0]T
	Length ListLength
	Items  Array
}

// An input from a peer is unpacked into the memory of the one before, without a check.
func TestAnyBytesUnpackToSoundListsAndOnlyTheirOwnPassTheCheck(t *testing.T) {
	type inner = list[uint16, [2]uint16]
	type input struct {
		Lists [2]list[inner, [2]inner]
		Last  uint8
	}
	codec, err := For(reflect.TypeFor[input](), 64)
	if err != nil {
		t.Fatal(err)
	}
	parsed := Parse(codec.Names)
	source := rand.New(rand.NewPCG(1, 2))
	var reused input
	packed := make([]byte, codec.Size)
	passed := 0
	for range 5000 {
		forged := bytes.Clone(packed)
		forged[source.IntN(len(forged))] = []byte{0, 1, 2, 3, 255}[source.IntN(5)]
		var fresh input
		codec.Unpack(schema.BytesOf(&fresh), bytes.TrimRight(forged, "\x00"))
		codec.Unpack(schema.BytesOf(&reused), forged)
		if err := codec.Pack(packed, schema.BytesOf(&reused)); err != nil || fresh != reused || parsed.checkLists(packed) != nil {
			t.Fatalf("%x unpacks to %v and %v, and packs to %x, with the error %v", forged, fresh, reused, packed, err)
		}
		err := parsed.checkLists(forged)
		if (err == nil) != bytes.Equal(forged, packed) {
			t.Fatalf("%x stands for %x, and its check gives %v", forged, packed, err)
		}
		if err == nil {
			passed++
		}
	}
	if passed < 500 || passed > 4500 {
		t.Errorf("%d of 5000 passed", passed)
	}
}
