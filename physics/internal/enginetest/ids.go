package enginetest

import (
	"bytes"
	"encoding"
	"encoding/gob"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
)

// ID is what every kind of id has. A pointer to one has the methods that undo these.
type ID interface {
	comparable
	Index() int
	Number() uint64
	encoding.TextMarshaler
	encoding.BinaryMarshaler
}

// ForgedNumbers returns numbers of ids that name nothing in a small, new world.
func ForgedNumbers() []uint64 {
	const first = 1 << 32 // the generation of a slot's first object
	return []uint64{1, 2 * first, 99 * first, first + 1e6, first + math.MaxInt32, first + 1<<31, first + math.MaxUint32, math.MaxUint64}
}

// CheckID holds a kind of id to its forms outside a world, given the function that makes one from its number.
func CheckID[I ID](t *testing.T, idOf func(uint64) I) {
	t.Run(reflect.TypeFor[I]().Name(), func(t *testing.T) {
		s := suite{T: t}
		for _, number := range append(ForgedNumbers(), 0, 3<<32|17) {
			if id := idOf(number); id.Number() != number || id.Index() < -1 {
				t.Errorf("the id of %#x has the number %#x and the index %d", number, id.Number(), id.Index())
			}
			checkRoundTrips(s, idOf(number))
		}
		checkStoredForms(s, idOf(3<<32|17))
		checkBadForms(s, idOf(3<<32|17))
	})
}

func checkRoundTrips[I ID](s suite, id I) {
	type saved struct {
		ID   I
		List []I
		Keys map[I]I
	}
	want := saved{id, []I{id}, map[I]I{id: id}}
	var fromJSON, fromGob saved
	var stream bytes.Buffer
	text, err := json.Marshal(want)
	s.check(errors.Join(err, json.Unmarshal(text, &fromJSON), gob.NewEncoder(&stream).Encode(want), gob.NewDecoder(&stream).Decode(&fromGob)))
	if !reflect.DeepEqual(fromJSON, want) || !reflect.DeepEqual(fromGob, want) {
		s.Errorf("%v comes back from JSON as %v, and from gob as %v", want, fromJSON, fromGob)
	}
}

// checkStoredForms pins what games keep in their files. The id has slot 17 and generation 3.
func checkStoredForms[I ID](s suite, id I) {
	var none I
	text, textErr := json.Marshal([]I{id, none})
	data, dataErr := id.MarshalBinary()
	s.check(errors.Join(textErr, dataErr))
	if string(text) != `["17:3","none"]` || string(data) != "\x11\x00\x00\x00\x03\x00\x00\x00" || id.Index() != 17 || none.Number() != 0 {
		s.Errorf("the JSON is %s, and the bytes are %x", text, data)
	}
	// Release 0.1 wrote every id as {}.
	old := [3]I{1: id, 2: id}
	s.check(json.Unmarshal([]byte("[{}, {\n}, null]"), &old))
	if old != [3]I{none, id, id} {
		s.Errorf("{} and null give %v", old)
	}
}

func checkBadForms[I ID](s suite, id I) {
	read := id
	errs := []error{any(&read).(encoding.BinaryUnmarshaler).UnmarshalBinary(make([]byte, 7))}
	for _, bad := range []string{`"17"`, `"17:"`, `"a:1"`, `"-1:1"`, `"1:2:3"`, `"1:4294967296"`, `17`, `[]`, `{"HP":3}`} {
		errs = append(errs, json.Unmarshal([]byte(bad), &read))
	}
	for i, err := range errs {
		if !errors.Is(err, physics.ErrFormat) || !strings.Contains(err.Error(), reflect.TypeFor[I]().Name()) || read != id {
			s.Errorf("bad form %d gives %v, with the error %v", i, read, err)
		}
	}
}
