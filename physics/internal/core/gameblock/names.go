package gameblock

import (
	"math"
	"sort"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Type is a packed type, known only by the text of [Codec.Names].
type Type struct {
	Size    int
	number  schema.Field
	element *Type // of an array
	members []member
}

type member struct {
	name   string
	offset int
	*Type
}

// Parse reads a type from names that need not be trusted. It returns nil if they
// describe none.
func Parse(names string) *Type {
	if t, rest := parse(names, 0); rest == "" {
		return t
	}
	return nil
}

func parse(text string, depth int) (t *Type, rest string) {
	const deepest = 64
	if depth > deepest {
		return nil, ""
	}
	if inner, ok := strings.CutPrefix(text, "["); ok {
		digits, inner, _ := strings.Cut(inner, "]")
		count, err := strconv.ParseUint(digits, 10, 31)
		element, rest := parse(inner, depth+1)
		if err != nil || element == nil || count*uint64(element.Size) > math.MaxInt32 {
			return nil, ""
		}
		return &Type{Size: int(count) * element.Size, element: element}, rest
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

func parseMembers(text string, depth int) (*Type, string) {
	t := &Type{}
	for !strings.HasPrefix(text, "}") {
		name, rest, _ := strings.Cut(strings.TrimPrefix(text, "; "), " ")
		inner, rest := parse(rest, depth+1)
		if inner == nil || inner.Size > math.MaxInt32-t.Size {
			return nil, ""
		}
		t.members = append(t.members, member{name, t.Size, inner})
		t.Size, text = t.Size+inner.Size, rest
	}
	return t, text[1:]
}

// At returns the number that holds a packed byte, with a name such as "Enemies[17].HP".
// Past the type's end, or without a type, it is that byte alone.
func (t *Type) At(at int) schema.Field {
	name, start := "", 0
	if t == nil || at >= t.Size {
		t, name, start = anyByte, "["+strconv.Itoa(at)+"]", at
	}
	for t.number.Size == 0 {
		if t.element != nil {
			i := (at - start) / t.element.Size
			t, name, start = t.element, name+"["+strconv.Itoa(i)+"]", start+i*t.element.Size
			continue
		}
		m := t.members[sort.Search(len(t.members), func(i int) bool { return start+t.members[i].offset > at })-1]
		// The engine's ids wrap their numbers in a struct that no game can see.
		if wrapper := m.name == "id" && len(t.members) == 1 && m.members != nil; !wrapper {
			name += "." + m.name
		}
		t, start = m.Type, start+m.offset
	}
	f := t.number
	f.Name, f.Offset = strings.TrimPrefix(name, "."), start
	if f.Name == "" {
		f.Name = "value"
	}
	return f
}

var anyByte = Parse("uint8")
