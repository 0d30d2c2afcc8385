package gameblock

import (
	"math"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Type is a packed type, known only by the text of [Codec.Names].
type Type struct {
	Size int
	// A type is a number, an array or a struct. A list is a struct of its length and an unnamed array.
	number  schema.Field
	element *Type
	members []member

	isList   bool
	bound    int      // of a list
	hasLists bool     // it is a list, or has one inside
	listed   []member // the members that have lists
}

// member is a field of a struct.
type member struct {
	name   string
	offset int
	*Type
}

// Parse reads a type from names that need not be trusted. It returns nil if they
// describe none.
func Parse(names string) *Type {
	t, rest := parse(names, 0)
	if rest != "" {
		return nil
	}
	return t
}

// declared has the type of each codec, by its names. So a check of the program's own block
// parses nothing, and allocates nothing.
var declared = struct {
	sync.RWMutex
	types map[string]*Type
}{types: map[string]*Type{}}

func declare(names string) {
	declared.Lock()
	defer declared.Unlock()
	declared.types[names] = Parse(names)
}

// declaredType returns the type of the codec that has some names, or nil if none has.
func declaredType(names []byte) *Type {
	declared.RLock()
	defer declared.RUnlock()
	return declared.types[string(names)]
}

// maxDepth is how deeply types may nest. It keeps untrusted names from exhausting the stack.
const maxDepth = 64

// parse reads the type that text starts with, and returns the text after it. It returns nil if there is none.
func parse(text string, depth int) (t *Type, rest string) {
	if depth > maxDepth {
		return nil, ""
	}
	if inner, ok := strings.CutPrefix(text, "["); ok {
		digits, inner, _ := strings.Cut(inner, "]")
		digits, isList := strings.CutPrefix(digits, boundMark)
		count, err := strconv.ParseUint(digits, 10, 31)
		element, rest := parse(inner, depth+1)
		if err != nil || element == nil || count*uint64(element.Size) > math.MaxInt32-lengthSize {
			return nil, ""
		}
		array := &Type{Size: int(count) * element.Size, element: element, hasLists: element.hasLists && count > 0}
		if isList {
			return listOf(array, int(count)), rest
		}
		return array, rest
	}
	if inner, ok := strings.CutPrefix(text, "{"); ok {
		return parseMembers(inner, depth)
	}
	end := strings.IndexAny(text, ";}")
	if end < 0 {
		end = len(text)
	}
	kind, size := schema.KindNamed(text[:end])
	if size == 0 {
		return nil, ""
	}
	return &Type{Size: size, number: schema.Field{Kind: kind, Size: size}}, text[end:]
}

// parseMembers reads a struct, from just after its opening brace.
func parseMembers(text string, depth int) (*Type, string) {
	t := &Type{}
	for !strings.HasPrefix(text, "}") {
		name, rest, _ := strings.Cut(strings.TrimPrefix(text, "; "), " ")
		inner, rest := parse(rest, depth+1)
		if inner == nil || inner.Size > math.MaxInt32-t.Size {
			return nil, ""
		}
		m := member{name, t.Size, inner}
		t.members = append(t.members, m)
		if inner.hasLists {
			t.hasLists = true
			t.listed = append(t.listed, m)
		}
		t.Size += inner.Size
		text = rest
	}
	return t, text[1:]
}

// At returns the number that holds a packed byte, with a name such as "Enemies[17].HP" or "Arrows.length".
// Past the type's end, or without a type, it is that byte alone.
func (t *Type) At(at int) schema.Field {
	// The loop descends to the number. The type t starts at the byte start.
	name := ""
	start := 0
	if t == nil || at >= t.Size {
		t = anyByte
		name = "[" + strconv.Itoa(at) + "]"
		start = at
	}
	for t.number.Size == 0 {
		if t.element != nil {
			i := (at - start) / t.element.Size
			name += "[" + strconv.Itoa(i) + "]"
			start += i * t.element.Size
			t = t.element
			continue
		}
		m := t.memberAt(at - start)
		// The engine's ids wrap their numbers in a struct that no game can see.
		isIDWrapper := m.name == "id" && len(t.members) == 1 && m.members != nil
		if m.name != "" && !isIDWrapper {
			name += "." + m.name
		}
		start += m.offset
		t = m.Type
	}
	f := t.number
	f.Name = strings.TrimPrefix(name, ".")
	f.Offset = start
	if f.Name == "" {
		f.Name = "value"
	}
	return f
}

// memberAt returns the member of a struct that holds one of its bytes.
func (t *Type) memberAt(at int) member {
	next := sort.Search(len(t.members), func(i int) bool { return t.members[i].offset > at })
	return t.members[next-1]
}

// anyByte is the type of a byte that no names describe.
var anyByte = Parse("uint8")
