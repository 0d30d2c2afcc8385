package history

import (
	"cmp"
	"slices"
	"sort"
	"unsafe"
)

// Slot is the place of an object in its table.
type Slot struct {
	Kind  string
	Index int32
}

// Text is a note, or the label of the object that has a generation of a slot.
type Text struct {
	Slot       // zero for a note
	Generation uint32
	Text       string
	Point      ID
}

// textOverhead is about how many bytes a text takes besides its letters, in a list or a map
// that has room to spare.
const textOverhead = 128

// memory counts a text four times, since a label is held in two lists that have room to spare.
func (t Text) memory() int64 { return int64(len(t.Text)+len(t.Kind)) + 4*int64(unsafe.Sizeof(t)) }

func (t Text) isNote() bool { return t.Kind == "" }

// AddText appends the point of a note or a label.
func (l *Log) AddText(t Text, flags Flags) ID {
	return l.pushText(t, Point{Flags: flags, entriesEnd: l.entriesEnd()})
}

func (l *Log) pushText(t Text, p Point) ID {
	t.Point = l.Tip() + 1
	p.Kind = Note
	if !t.isNote() {
		p.Kind = Label
		l.labels[t.Slot] = append(l.labels[t.Slot], t)
	}
	p.Value = uint64(l.texts.Push(t))
	l.textBytes += t.memory()
	return l.pushChild(p, l.Tip())
}

// Text returns the text of a Note or a Label.
func (l *Log) Text(p Point) Text { return *l.texts.At(int64(p.Value)) }

// Notes visits the notes on the line, in order.
func (l *Line) Notes(yield func(Text) bool) {
	for i := l.texts.First(); i < l.texts.End(); i++ {
		t := *l.texts.At(i)
		if !t.isNote() || !l.Contains(t.Point) {
			continue
		}
		if !yield(t) {
			return
		}
	}
}

// applies reports whether a label is on the line. One from before the log's first point is,
// since forgetLabels keeps no others.
func (l *Line) applies(t Text) bool { return t.Point < l.First() || l.Contains(t.Point) }

// HasLabel reports whether any object in a slot has been given a label.
func (l *Log) HasLabel(slot Slot) bool { return len(l.labels[slot]) > 0 }

// TextsAdded returns how many notes and labels the log has ever been given.
func (l *Log) TextsAdded() int64 { return l.texts.End() }

// Labels visits every label that the log keeps, on a line or not, in no set order.
func (l *Log) Labels(yield func(Text) bool) {
	for _, given := range l.labels {
		for _, t := range given {
			if !yield(t) {
				return
			}
		}
	}
}

// Label returns what an object is called at a step. Before it was first labeled, that
// is what it will be called.
func (l *Line) Label(slot Slot, generation uint32, step uint64) (label string) {
	for _, t := range slices.Backward(l.labels[slot]) {
		if t.Generation == generation && l.applies(t) {
			label = t.Text
			if l.Point(t.Point).Step <= step {
				break
			}
		}
	}
	return label
}

// LabelsAt returns the last label that each slot was given at or before a point of the line. A part
// of a run that is saved alone starts with these, so that its objects keep their names.
func (l *Line) LabelsAt(point ID) (labels []Text) {
	for _, given := range l.labels {
		for _, t := range slices.Backward(given) {
			if t.Point <= point && l.applies(t) {
				labels = append(labels, t)
				break
			}
		}
	}
	slices.SortFunc(labels, func(a, b Text) int { return cmp.Compare(a.Point, b.Point) })
	return labels
}

// forgetTexts drops the texts before a point, but for the last label of each slot.
func (l *Line) forgetTexts(base ID) {
	for i := l.texts.First(); i < l.texts.End() && l.texts.At(i).Point < base; i++ {
		t := *l.texts.At(i)
		if !t.isNote() {
			l.forgetLabels(t.Slot, base)
		}
		*l.texts.At(i) = Text{}
		l.textBytes -= t.memory()
		l.texts.DropBefore(i + 1)
	}
}

// forgetLabels drops all of a slot's labels before a point at once, but for the last that applies.
func (l *Line) forgetLabels(slot Slot, base ID) {
	given := l.labels[slot]
	old := sort.Search(len(given), func(i int) bool { return given[i].Point >= base })
	for i := old - 1; i >= 0; i-- {
		if l.applies(given[i]) {
			old--
			given[old] = given[i]
			break
		}
	}
	l.labels[slot] = slices.Delete(given, 0, old)
}
