package history

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
)

var errEvent = fault.New(fault.ErrFormat, "an event is malformed")

// decode adds one event of a file to its log. Last is the chunk's hash before it, which a
// hash event updates. An event of an unknown kind is skipped.
func (l *Log) decode(kind uint8, d *Decoder, last *snapshot.Parts) error {
	switch kind {
	case eventHash:
		l.decodeHash(d, last)
	case eventConfirm:
		id := l.decodeEarlierPoint(d)
		if !d.Short {
			l.Confirmed = id
		}
	case eventSite:
		l.decodeSite(d)
	case eventFact:
		l.decodeFact(d)
	case eventGameNames:
		l.GameNames = d.Text()
	case eventInputNames:
		l.InputNames = d.Text()
	case eventSymbol:
		var s Symbol
		s.Field = d.Text()
		s.Bits = d.Number()
		s.Text = d.Text()
		l.AddSymbol(s)
	case eventAsset:
		l.decodeAsset(d)
	case uint8(State), uint8(Step), uint8(Frame), uint8(Pause), uint8(Rewind), uint8(Note), uint8(Label):
		return l.decodePoint(Kind(kind), d)
	}
	if d.Short {
		return errEvent
	}
	return nil
}

// decodeEarlierPoint takes a distance back from the tip. One that leaves the log counts as missing.
func (l *Log) decodeEarlierPoint(d *Decoder) ID {
	back := d.Number()
	if back >= uint64(l.points.Len()) {
		d.Short = true
	}
	return l.Tip() - ID(back)
}

func (l *Log) decodeHash(d *Decoder, last *snapshot.Parts) {
	id := l.decodeEarlierPoint(d)
	changed := d.Number()
	for i := range last {
		if changed>>i&1 != 0 {
			last[i] = d.Fixed(8)
		}
	}
	if !d.Short {
		l.SetHash(id, *last)
	}
}

// decodeAsset gives a digest to the oldest chunk that holds an asset and has none.
func (l *Log) decodeAsset(d *Decoder) {
	f := l.file
	stored := d.Bytes(asset.DigestSize)
	if d.Short || len(f.unnamedAssets) == 0 {
		d.Short = true
		return
	}
	l.keepAsset(asset.StoredDigest(stored), assetSource{file: f, chunk: f.unnamedAssets[0]}, l.Tip())
	f.unnamedAssets = f.unnamedAssets[1:]
}

func (l *Log) decodeSite(d *Decoder) {
	const (
		maxLines     = 64
		stringHeader = 16 // bytes
	)
	lines := make([]string, min(d.Number(), maxLines))
	for i := range lines {
		lines[i] = d.Text()
		l.textBytes += int64(len(lines[i])) + stringHeader
	}
	l.Sites = append(l.Sites, lines)
	l.textBytes += textOverhead
}

func (l *Log) decodeFact(d *Decoder) {
	key := d.Text()
	value := d.Text()
	old, known := l.Facts[key]
	if !known {
		l.textBytes += int64(len(key)) + textOverhead
	}
	l.textBytes += int64(len(value) - len(old))
	l.Facts[key] = value
}

// decodePoint checks a point against the log so far, and appends it.
func (l *Log) decodePoint(kind Kind, d *Decoder) error {
	entryBytes := d.Number()
	flags := Flags(d.Number()) & storedFlags
	entriesStart := l.Point(l.Tip()).entriesEnd
	p := Point{Kind: kind, Flags: flags, entriesEnd: entriesStart + int64(entryBytes)}
	parent := l.Tip()
	if entryBytes > uint64(l.file.entryBytes-entriesStart) || kind != State && parent == None {
		return errEvent
	}
	valid := true
	var text Text
	switch kind {
	case State:
		p.Step = d.Number()
		p.Time = math.Float64frombits(d.Fixed(8))
		_, hasKeyframe := l.file.keyframes[l.Tip()+1]
		valid = entryBytes == 0 && hasKeyframe && p.Step <= MaxStep && math.Abs(p.Time) <= math.MaxFloat64
	case Step:
		p.Value = d.Fixed(4)
		valid = p.Dt() > 0 && p.Dt() <= math.MaxFloat32
	case Frame:
		p.Value = d.Number()
	case Rewind:
		back := d.Number()
		parent = l.Tip() + 1 - ID(back)
		valid = entryBytes == 0 && back >= 1 && back <= uint64(l.points.Len())
	case Note:
		text.Text = d.Text()
	case Label:
		text.Text = d.Text()
		text.Kind = d.Text()
		text.Index = int32(d.Number())
		text.Generation = uint32(d.Number())
	default:
	}
	// A real run goes back over each point about once to find the parents of its states. A
	// file that asks for far more would take forever to open.
	tooCostly := l.parentSearchCost > 1<<24+16*l.points.Len()
	if !valid || d.Short || tooCostly {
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
