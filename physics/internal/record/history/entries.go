package history

// Entry is the kind of something on the way to a point. The numbers are part of the
// file format.
type Entry uint8

// The kinds of entry.
const (
	Call Entry = iota + 1
	Refusal
	Input
	Value
	Figure
)

// AddEntry appends an entry, given in two pieces, to the way to the next point.
func (l *Log) AddEntry(kind Entry, head, tail []byte) {
	l.entries = appendItem(l.entries, uint8(kind), head, tail)
}

// addEntries appends what [Log.Entries] returned.
func (l *Log) addEntries(entries []byte) { l.entries = append(l.entries, entries...) }

func (l *Log) entriesEnd() int64 { return l.entriesStart + int64(len(l.entries)) }

// PendingBytes returns the size of the entries that no point owns yet.
func (l *Log) PendingBytes() int64 { return l.entriesEnd() - l.at(l.Tip()).entriesEnd }

// NeedsPoint reports whether the pending entries are so many that they should be given a
// point. Only then can they be written.
func (l *Log) NeedsPoint() bool { return l.PendingBytes() >= flushBytes/2 }

// Entries returns the entries that lead to a point from its parent. They last until the log changes.
func (l *Log) Entries(id ID) ([]byte, error) {
	if !l.Has(id) || !l.Has(id-1) {
		return nil, errForgotten
	}
	from, to := l.at(id-1).entriesEnd, l.at(id).entriesEnd
	switch {
	case from == to:
		return nil, nil
	case l.file != nil:
		return l.file.entries(from, to)
	case from < l.entriesStart:
		return nil, errForgotten
	}
	return l.entries[from-l.entriesStart : to-l.entriesStart], nil
}

// forgetEntries lets go of the entries up to a point, once they are half of all. That keeps
// the cost of moving the rest in proportion.
func (l *Log) forgetEntries(upTo ID) {
	unwanted := l.at(upTo).entriesEnd - l.entriesStart
	if 2*unwanted < int64(len(l.entries)) {
		return
	}
	kept := copy(l.entries, l.entries[unwanted:])
	l.entries = l.entries[:kept]
	l.entriesStart += unwanted
}
