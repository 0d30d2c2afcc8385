package physics_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
)

type arrow struct {
	Owner uint8 // padding follows it
	Speed float64
	Hit   physics.List[int16, [2]int16]
}

type quiver struct {
	Round  uint8
	Arrows physics.List[arrow, [5]arrow]
	Score  int32
}

func newQuiver(t *testing.T) (testWorld, physics.Game[quiver]) {
	w := newTestWorld(t, physics.WorldDef{Capacity: physics.Capacity{Bodies: 1, GameBytes: 128}})
	game, err := physics.GameOf[quiver](w.World)
	w.check(err)
	return w, game
}

func TestAListActsAsASliceAndEqualListsHaveEqualBytes(t *testing.T) {
	w, game := newQuiver(t)
	source := rand.New(rand.NewPCG(1, 2))
	var want []arrow
	for range 1000 {
		s := game.Get()
		item := arrow{Owner: uint8(source.IntN(3)), Speed: source.Float64()}
		for range source.IntN(4) {
			item.Hit.Append(int16(source.IntN(3) - 1))
		}
		switch i := source.IntN(8) - 1; source.IntN(20) {
		case 0:
			s.Arrows.Clear()
			want = nil
		case 1, 2:
			owned := func(a arrow) bool { return a.Owner == item.Owner }
			s.Arrows.DeleteFunc(owned)
			want = slices.DeleteFunc(want, owned)
		case 3, 4, 5, 6:
			s.Arrows.Delete(i)
			if i >= 0 && i < len(want) {
				want = slices.Delete(want, i, i+1)
			}
		case 7, 8:
			for j := range s.Arrows.Len() {
				s.Arrows.At(j).Speed++
				want[j].Speed++
			}
		default:
			fits := i >= 0 && i <= len(want) && len(want) < 5
			equal(t, "whether Insert took it", s.Arrows.Insert(i, item), fits)
			if fits {
				want = slices.Insert(want, i, item)
			}
		}
		game.Set(s)
		hash := w.Hash()

		var direct quiver
		for _, a := range want {
			direct.Arrows.Append(a)
		}
		got := game.Get()
		game.Set(direct)
		if got != s || got != direct || !slices.Equal(got.Arrows.Items(), want) || w.Hash() != hash || got.Arrows.At(len(want)) != nil {
			t.Fatalf("the list is %v, want %v; the hashes are %x and %x", got.Arrows, want, hash, w.Hash())
		}
	}
	w.check(errors.Join(w.LastMisuse(), w.Validate()))
}

func TestAWriteThroughAPointerToADeletedItemIsNotStored(t *testing.T) {
	w, game := newQuiver(t)
	var s quiver
	s.Arrows.Append(arrow{Owner: 1})
	game.Set(s)
	hash := w.Hash()
	s.Arrows.Append(arrow{Owner: 2})
	deleted := s.Arrows.At(1)
	game.Set(s)
	s.Arrows.Delete(1)
	deleted.Speed = math.NaN()
	game.Set(s)
	w.check(w.LastMisuse())
	equal(t, "the hash", w.Hash(), hash)

	s.Arrows.At(0).Speed = math.NaN()
	game.Set(s)
	mentions(t, w.LastMisuse(), "quiver.Arrows[0].Speed is NaN")
}

func TestAListInTheGameBlockAllocatesNothing(t *testing.T) {
	w, game := newQuiver(t)
	game.Set(quiver{Round: 1})
	saved := w.snapshot()
	equal(t, "the allocations", testing.AllocsPerRun(10, func() {
		s := game.Get()
		s.Arrows.Append(arrow{Owner: 1})
		s.Arrows.Insert(0, arrow{Owner: 2})
		for i := range s.Arrows.Items() {
			s.Arrows.At(i).Hit.Append(7)
		}
		s.Arrows.DeleteFunc(func(a arrow) bool { return a.Owner == s.Round })
		game.Set(s)
		w.check(w.Restore(saved))
	}), 0)
}

func TestAListWhoseArrayIsOfAnotherTypeHasNoRoomAndIsRefusedByName(t *testing.T) {
	type mixed struct{ Scores physics.List[int64, [4]int8] }
	var s mixed
	equal(t, "whether Append took it", s.Scores.Append(1), false)
	w, _ := newQuiver(t)
	mentions(t, errorOf(physics.GameOf[mixed](w.World)), "mixed.Scores is a list of int64", "such as [16]int64, not [4]int8")
	mentions(t, errorOf(physics.GameOf[physics.List[int, [4]int]](w.World)), "[] has the type int")
}

func TestAListSurvivesJSONAndGob(t *testing.T) {
	var s quiver
	s.Arrows.Append(arrow{Owner: 1, Speed: 0.5})
	s.Arrows.Append(arrow{})
	s.Arrows.At(0).Hit.Append(-3)
	text, err := json.Marshal(s)
	equal(t, "the JSON", string(text), `{"Round":0,"Arrows":[{"Owner":1,"Speed":0.5,"Hit":[-3]},{"Owner":0,"Speed":0,"Hit":[]}],"Score":0}`)
	equal(t, "the text", fmt.Sprint(s), "{0 [{1 0.5 [-3]} {0 0 []}] 0}")
	var fromJSON, fromGob quiver
	var stream bytes.Buffer
	err = errors.Join(err, json.Unmarshal(text, &fromJSON), gob.NewEncoder(&stream).Encode(s), gob.NewDecoder(&stream).Decode(&fromGob))
	if err != nil || fromJSON != s || fromGob != s {
		t.Errorf("JSON gives %v and gob %v, with the error %v", fromJSON, fromGob, err)
	}

	var short physics.List[uint8, [2]uint8]
	short.Append(9)
	if err := json.Unmarshal([]byte("[1,2,3]"), &short); physics.Needed(err) != 3 {
		t.Errorf("three items in a list of two give %v", err)
	}
	for _, bad := range [][]byte{{}, {1, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0, 5, 0}, {3, 0, 0, 0, 1, 2, 3}, {255, 255, 255, 255}} {
		if err := short.UnmarshalBinary(bad); !errors.Is(err, physics.ErrFormat) {
			t.Errorf("the bytes %v give %v", bad, err)
		}
	}
	text, _ = json.Marshal(short)
	equal(t, "the list after those errors", string(text), "[9]")
}
