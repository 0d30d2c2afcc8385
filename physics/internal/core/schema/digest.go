package schema

import (
	"reflect"
	"strings"
)

// A digest is a SHA-256 in a record. It is stored as four fields, such as "digest[0]" to "digest[3]", and
// means one thing. Their unit marks them, since that is all that a recording's description of a field can add.
const (
	DigestUnit  = "SHA-256"
	DigestWords = 4
)

// digest is a type whose words are given the [DigestUnit].
type digest interface{ IsDigest() }

func isDigest(t reflect.Type) bool {
	return t.Kind() == reflect.Array && t.Implements(reflect.TypeFor[digest]())
}

// DigestAt reports whether a digest starts at field i, and returns its name. The layout need not be trusted.
func (l *Layout) DigestAt(i int) (name string, found bool) {
	if l.Fields[i].Unit != DigestUnit || i+DigestWords > len(l.Fields) {
		return "", false
	}
	for _, word := range l.Fields[i : i+DigestWords] {
		if word.Unit != DigestUnit || word.Kind != reflect.Uint64 {
			return "", false
		}
	}
	return strings.CutSuffix(l.Fields[i].Name, "[0]")
}

// DigestOffsets returns the byte at which each of the layout's digests starts.
func (l *Layout) DigestOffsets() (offsets []int) {
	for i := range l.Fields {
		if _, found := l.DigestAt(i); found {
			offsets = append(offsets, l.Fields[i].Offset)
		}
	}
	return offsets
}
