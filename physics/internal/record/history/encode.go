package history

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
)

// The events of a file are its points, whose kinds are those of [Kind], and these.
const (
	eventHash = iota + 16
	eventConfirm
	eventSite
	eventFact
	eventGameNames
	eventInputNames
	eventSymbol
	eventAsset
)

// MaxStep is the highest step count that a recording may start from.
const MaxStep = 1 << 62

// encoder writes what a log has gained since it last did.
type encoder struct {
	// What has been written.
	next                  ID // the first point that has not
	sites, symbols        int
	facts                 map[string]string
	gameNames, inputNames string
	confirmed             ID

	// unnamed is the assets whose chunks have been written, and whose events have not.
	unnamed []asset.Digest

	// Scratch.
	fields []byte // empty between two events
	path   []ID
}

// emit appends an event whose fields were appended to e.fields, and keeps their room for the next.
func (e *encoder) emit(dst []byte, kind uint8, fields []byte) []byte {
	e.fields = fields[:0]
	return appendItem(dst, kind, fields, nil)
}

// encode appends the events of all that is new in the log.
func (e *encoder) encode(dst []byte, l *Log) []byte {
	for _, d := range e.unnamed {
		dst = e.emit(dst, eventAsset, d.Append(e.fields))
	}
	e.unnamed = e.unnamed[:0]
	dst = e.encodeTexts(dst, l)
	for ; e.next <= l.Tip(); e.next++ {
		dst = e.emit(dst, uint8(l.at(e.next).Kind), l.appendPoint(e.fields, e.next))
	}
	if e.confirmed != l.Confirmed {
		e.confirmed = l.Confirmed
		dst = e.emit(dst, eventConfirm, binary.AppendUvarint(e.fields, uint64(l.Tip()-l.Confirmed)))
	}
	return e.encodeHashes(dst, l)
}

// encodeTexts appends the sites, facts, names and symbols, which belong to no point.
func (e *encoder) encodeTexts(dst []byte, l *Log) []byte {
	for _, site := range l.Sites[e.sites:] {
		fields := binary.AppendUvarint(e.fields, uint64(len(site)))
		for _, line := range site {
			fields = AppendText(fields, line)
		}
		dst = e.emit(dst, eventSite, fields)
	}
	e.sites = len(l.Sites)
	if !maps.Equal(e.facts, l.Facts) {
		e.facts = maps.Clone(l.Facts)
		for _, key := range slices.Sorted(maps.Keys(l.Facts)) {
			fields := AppendText(e.fields, key)
			fields = AppendText(fields, l.Facts[key])
			dst = e.emit(dst, eventFact, fields)
		}
	}
	if e.gameNames != l.GameNames {
		e.gameNames = l.GameNames
		dst = e.emit(dst, eventGameNames, AppendText(e.fields, l.GameNames))
	}
	if e.inputNames != l.InputNames {
		e.inputNames = l.InputNames
		dst = e.emit(dst, eventInputNames, AppendText(e.fields, l.InputNames))
	}
	for _, symbol := range l.Symbols[e.symbols:] {
		fields := AppendText(e.fields, symbol.Field)
		fields = binary.AppendUvarint(fields, symbol.Bits)
		fields = AppendText(fields, symbol.Text)
		dst = e.emit(dst, eventSymbol, fields)
	}
	e.symbols = len(l.Symbols)
	return dst
}

func (l *Log) appendPoint(dst []byte, id ID) []byte {
	p := l.at(id)
	dst = binary.AppendUvarint(dst, uint64(p.entriesEnd-l.Point(id-1).entriesEnd))
	dst = binary.AppendUvarint(dst, uint64(p.Flags&storedFlags))
	switch p.Kind {
	case State:
		dst = binary.AppendUvarint(dst, p.Step)
		return binary.LittleEndian.AppendUint64(dst, math.Float64bits(p.Time))
	case Step:
		return binary.LittleEndian.AppendUint32(dst, uint32(p.Value))
	case Frame:
		return binary.AppendUvarint(dst, p.Value)
	case Rewind:
		return binary.AppendUvarint(dst, uint64(p.parentOffset))
	case Note:
		return AppendText(dst, l.Text(*p).Text)
	case Label:
		t := l.Text(*p)
		dst = AppendText(dst, t.Text)
		dst = AppendText(dst, t.Kind)
		dst = binary.AppendUvarint(dst, uint64(t.Index))
		return binary.AppendUvarint(dst, uint64(t.Generation))
	default:
		return dst
	}
}

// encodeHashes writes the hashes of the tip's line alone. They do not compress, and
// those of guesses that are already taken back would be most of the file.
func (e *encoder) encodeHashes(dst []byte, l *Log) []byte {
	e.path = e.path[:0]
	for id := l.Tip(); id != None && l.at(id).Flags&hashWritten == 0; id = l.Parent(id) {
		l.Flag(id, hashWritten)
		e.path = append(e.path, id)
	}
	var last snapshot.Parts
	for _, id := range slices.Backward(e.path) {
		parts, ok := l.Hash(id)
		if !ok || l.at(id).Kind == Pause {
			continue
		}
		var changed uint64 // a bit for each part that differs from the hash before
		for i := range parts {
			if parts[i] != last[i] {
				changed |= 1 << i
			}
		}
		fields := binary.AppendUvarint(e.fields, uint64(l.Tip()-id))
		fields = binary.AppendUvarint(fields, changed)
		for i, part := range parts {
			if changed>>i&1 != 0 {
				fields = binary.LittleEndian.AppendUint64(fields, part)
			}
		}
		dst = e.emit(dst, eventHash, fields)
		last = parts
	}
	return dst
}
