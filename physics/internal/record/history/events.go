package history

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/fault"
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
)

// MaxStep is the highest step count that a recording may start from.
const MaxStep = 1 << 62

// encoder writes what a log has gained since it last did.
type encoder struct {
	next                  ID
	sites, symbols        int
	facts                 map[string]string
	gameNames, inputNames string
	confirmed             ID

	fields []byte
	path   []ID
}

func (e *encoder) emit(dst []byte, kind uint8, fields []byte) []byte {
	e.fields = fields[:0]
	return appendItem(dst, kind, fields, nil)
}

func (e *encoder) encode(dst []byte, l *Log) []byte {
	for ; e.sites < len(l.Sites); e.sites++ {
		fields := binary.AppendUvarint(e.fields, uint64(len(l.Sites[e.sites])))
		for _, line := range l.Sites[e.sites] {
			fields = AppendText(fields, line)
		}
		dst = e.emit(dst, eventSite, fields)
	}
	if !maps.Equal(e.facts, l.Facts) {
		e.facts = maps.Clone(l.Facts)
		for _, key := range slices.Sorted(maps.Keys(l.Facts)) {
			dst = e.emit(dst, eventFact, AppendText(AppendText(e.fields, key), l.Facts[key]))
		}
	}
	if e.gameNames != l.GameNames {
		dst, e.gameNames = e.emit(dst, eventGameNames, AppendText(e.fields, l.GameNames)), l.GameNames
	}
	if e.inputNames != l.InputNames {
		dst, e.inputNames = e.emit(dst, eventInputNames, AppendText(e.fields, l.InputNames)), l.InputNames
	}
	for _, symbol := range l.Symbols[e.symbols:] {
		fields := binary.AppendUvarint(AppendText(e.fields, symbol.Field), symbol.Bits)
		dst = e.emit(dst, eventSymbol, AppendText(fields, symbol.Text))
	}
	e.symbols = len(l.Symbols)
	for ; e.next <= l.Tip(); e.next++ {
		dst = e.emit(dst, uint8(l.at(e.next).Kind), l.appendPoint(e.fields, e.next))
	}
	if e.confirmed != l.Confirmed {
		dst, e.confirmed = e.emit(dst, eventConfirm, binary.AppendUvarint(e.fields, uint64(l.Tip()-l.Confirmed))), l.Confirmed
	}
	return e.encodeHashes(dst, l)
}

func (l *Log) appendPoint(dst []byte, id ID) []byte {
	p, le := l.at(id), binary.LittleEndian
	dst = binary.AppendUvarint(dst, uint64(p.entriesEnd-l.Point(id-1).entriesEnd))
	dst = binary.AppendUvarint(dst, uint64(p.Flags&storedFlags))
	switch p.Kind {
	case State:
		return le.AppendUint64(binary.AppendUvarint(dst, p.Step), math.Float64bits(p.Time))
	case Step:
		return le.AppendUint32(dst, uint32(p.Value))
	case Frame:
		return binary.AppendUvarint(dst, p.Value)
	case Rewind:
		return binary.AppendUvarint(dst, uint64(p.parentOffset))
	case Note:
		return AppendText(dst, l.Text(*p).Text)
	case Label:
		t := l.Text(*p)
		dst = binary.AppendUvarint(AppendText(AppendText(dst, t.Text), t.Kind), uint64(t.Index))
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
		var changed uint64
		for i := range parts {
			if parts[i] != last[i] {
				changed |= 1 << i
			}
		}
		fields := binary.AppendUvarint(binary.AppendUvarint(e.fields, uint64(l.Tip()-id)), changed)
		for i, part := range parts {
			if changed>>i&1 != 0 {
				fields = binary.LittleEndian.AppendUint64(fields, part)
			}
		}
		dst, last = e.emit(dst, eventHash, fields), parts
	}
	return dst
}

var errEvent = fault.New(fault.ErrFormat, "an event is malformed")

// decode adds one event of a file to its log. Last is the chunk's hash before it.
func (l *Log) decode(kind uint8, w *Decoder, last *snapshot.Parts) error {
	earlier := func() ID {
		back := w.Number()
		w.Short = w.Short || back >= uint64(l.points.Len())
		return l.Tip() - ID(back)
	}
	switch kind {
	case eventHash:
		id, changed := earlier(), w.Number()
		for i := range last {
			if changed>>i&1 != 0 {
				last[i] = w.Fixed(8)
			}
		}
		if !w.Short {
			l.SetHash(id, *last)
		}
	case eventConfirm:
		if id := earlier(); !w.Short {
			l.Confirmed = id
		}
	case eventSite:
		const deepest = 64
		lines := make([]string, min(w.Number(), deepest))
		for i := range lines {
			lines[i] = w.Text()
		}
		l.Sites = append(l.Sites, lines)
		l.textBytes += int64(len(strings.Join(lines, ""))+16*len(lines)) + 128
	case eventFact:
		key, value := w.Text(), w.Text()
		if _, known := l.Facts[key]; !known {
			l.textBytes += int64(len(key)) + 128
		}
		l.textBytes += int64(len(value) - len(l.Facts[key]))
		l.Facts[key] = value
	case eventGameNames:
		l.GameNames = w.Text()
	case eventInputNames:
		l.InputNames = w.Text()
	case eventSymbol:
		l.AddSymbol(Symbol{Field: w.Text(), Bits: w.Number(), Text: w.Text()})
	case uint8(State), uint8(Step), uint8(Frame), uint8(Pause), uint8(Rewind), uint8(Note), uint8(Label):
		return l.decodePoint(Kind(kind), w)
	}
	if w.Short {
		return errEvent
	}
	return nil
}

func (l *Log) decodePoint(kind Kind, w *Decoder) error {
	size, flags := w.Number(), Flags(w.Number())&storedFlags
	start := l.Point(l.Tip()).entriesEnd
	p, parent := Point{Kind: kind, Flags: flags, entriesEnd: start + int64(size)}, l.Tip()
	sound := size <= uint64(l.file.entryBytes-start) && (kind == State || parent != None)
	var text Text
	switch kind {
	case State:
		p.Step, p.Time = w.Number(), math.Float64frombits(w.Fixed(8))
		_, stated := l.file.keyframes[l.Tip()+1]
		sound = sound && size == 0 && stated && p.Step <= MaxStep && math.Abs(p.Time) <= math.MaxFloat64
	case Step:
		p.Value = w.Fixed(4)
		sound = sound && p.Dt() > 0 && p.Dt() <= math.MaxFloat32
	case Frame:
		p.Value = w.Number()
	case Rewind:
		back := w.Number()
		parent, sound = l.Tip()+1-ID(back), sound && size == 0 && back >= 1 && back <= uint64(l.points.Len())
	case Note:
		text.Text = w.Text()
	case Label:
		text = Text{Text: w.Text(), Slot: Slot{w.Text(), int32(w.Number())}, Generation: uint32(w.Number())}
	default:
	}
	// A run goes back over each point about once to place its states. A file that asks
	// for far more would take for ever to open.
	if !sound || w.Short || l.parentSearchCost > 1<<24+16*l.points.Len() {
		return errEvent
	}
	switch kind {
	case State:
		l.pushState(p)
	case Note, Label:
		l.pushText(text, p)
	default:
		l.pushChild(p, parent)
	}
	return nil
}
