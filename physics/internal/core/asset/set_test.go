package asset

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// word is an asset that is its own bytes.
type word string

func (w word) Digest() Digest { return DigestOf([]byte(w)) }
func (w word) Bytes() []byte  { return []byte(w) }
func (w word) Memory() int64  { return int64(len(w)) }

func newTestSet(capacity int) *Set {
	table := new(schema.Table[InUse])
	table.Reserve(capacity)
	return new(NewSet(table))
}

func TestADigestIsStoredNamedAndOrderedAsItsHashIs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sum := sha256.Sum256([]byte("mesh"))
	d := DigestOf([]byte("mesh"))
	if !bytes.Equal(d.Append(nil), sum[:]) || d.String() != hex.EncodeToString(sum[:6]) {
		t.Errorf("the digest of %x is %v, stored as %x", sum, d, d.Append(nil))
	}
	for range 200 {
		other := sum
		other[random.IntN(len(other))] = byte(random.Uint32())
		other[random.IntN(len(other))] = byte(random.Uint32())
		if got := d.Compare(StoredDigest(other[:])); got != bytes.Compare(sum[:], other[:]) {
			t.Fatalf("%x against %x gives %d", sum, other, got)
		}
	}
}

func TestASetAgreesWithAMapThroughAnyUsesAndReleases(t *testing.T) {
	const capacity = 12
	random := rand.New(rand.NewPCG(3, 4))
	set := newTestSet(capacity)
	var users []Digest
	inUse := map[Digest]Asset{}
	for turn := range 3000 {
		w := word(strings.Repeat("a", 1+random.IntN(30)))
		fits := inUse[w.Digest()] != nil || len(inUse) < capacity
		if err := set.CheckRoom(w.Digest(), Digest{}); (err == nil) != fits {
			t.Fatalf("turn %d: with %d in use, the room for one more is %v", turn, len(inUse), err)
		}
		if fits && random.IntN(2) == 0 {
			set.Use(w)
			users = append(users, w.Digest())
			inUse[w.Digest()] = w
		} else if len(users) > 0 {
			i := random.IntN(len(users))
			d := users[i]
			users = slices.Delete(users, i, i+1)
			wasLast := !slices.Contains(users, d)
			if unused := set.Release(d); (unused != nil) != wasLast {
				t.Fatalf("turn %d: the release gives %v", turn, unused)
			}
			if wasLast {
				delete(inUse, d)
			}
		}
		var memory int64
		for a := range maps.Values(inUse) {
			memory += a.Memory()
		}
		err := errors.Join(set.Check(), set.CheckUsers(slices.Values(users)))
		if err != nil || set.Len() != len(inUse) || set.Memory() != memory || set.Find(w.Digest()) != inUse[w.Digest()] {
			t.Fatalf("turn %d: the set has %d assets of %d, or finds another; %v", turn, set.Len(), len(inUse), err)
		}
	}
}

func TestCheckUsersRefusesEveryWrongCount(t *testing.T) {
	a, b := word("a").Digest(), word("b").Digest()
	set := newTestSet(2)
	set.Use(word("a"))
	set.Use(word("a"))
	for reason, users := range map[string][]Digest{
		"counts 2 users, and has 0": nil,
		"counts 2 users, and has 1": {a, {}},
		"counts 2 users, and has 3": {a, a, a},
		"has no row":                {a, b, a},
	} {
		if err := set.CheckUsers(slices.Values(users)); !errors.Is(err, fault.ErrFormat) || !strings.Contains(err.Error(), reason) {
			t.Errorf("the error is %v, want %q", err, reason)
		}
	}
}

func TestCheckpointsShareWhatIsHeldUntilTheMembersChange(t *testing.T) {
	set := newTestSet(2)
	set.Use(word("a"))
	first := set.Hold()
	set.Use(word("a"))
	same := set.Hold()
	set.Use(word("b"))
	if same != first || set.IsStill(first) || set.Hold() == first || len(first.entries) != 1 {
		t.Error("a new user has copied the members, or a new member has not")
	}
}
