package history

import (
	"io"
	"maps"
	"slices"

	"github.com/retrace/retrace/physics/internal/record/catalog"
)

// Export writes the line from a step on as a file of its own, with the guesses that left
// it. State returns the keyframe for a step's point, or nil to go without. Progress may
// end the work with an error.
func (l *Line) Export(out io.Writer, c *catalog.Catalog, from uint64, state func(ID) ([]byte, error), progress func(done, total int64) error) error {
	base := l.Step(from)
	e := exporter{from: l, to: New(), base: base, state: state}
	e.to.Facts, e.to.Sites = maps.Clone(l.Facts), slices.Clone(l.Sites)
	e.to.GameNames, e.to.InputNames = l.GameNames, l.InputNames
	for _, symbol := range l.Symbols {
		e.to.AddSymbol(symbol)
	}
	if err := e.start(); err != nil {
		return err
	}
	line := e.to.Line(e.to.Tip())
	w := NewWriter(line)
	if err := w.Begin(out, c); err != nil {
		return err
	}
	w.Continue(out)
	settled := l.LastConfirmed()
	if settled != None {
		e.to.Confirmed = 0
	}
	var err error
	for id := base + 1; id <= l.End && err == nil; id++ {
		err = e.copy(id)
		if id == settled {
			e.to.Confirmed = e.to.Tip()
		}
		line.MoveTo(e.to.Tip())
		if err == nil && w.Due() {
			w.Send()
			w.DiscardSent()
			err = w.Err()
			if err == nil {
				err = progress(int64(id-base), int64(l.End-base))
			}
		}
	}
	if err != nil {
		w.Abandon()
		return err
	}
	return w.Close()
}

type exporter struct {
	from   *Line
	to     *Log
	base   ID
	copies []ID // of each point from the base on, or None
	state  func(ID) ([]byte, error)
}

func (e *exporter) start() error {
	if !e.from.Has(e.base) {
		return errForgotten
	}
	p := e.from.Point(e.base)
	e.copies = append(e.copies, e.to.AddState(p.Step, p.Time))
	err := e.finish(e.base, true)
	for _, t := range e.from.LabelsAt(e.base) {
		e.to.AddText(t, 0)
	}
	e.copies[0] = e.to.Tip() // so that a rollback to the start keeps the labels
	return err
}

// copy copies a point, if it descends from the base.
func (e *exporter) copy(id ID) error {
	l, p := e.from, e.from.Point(id)
	parent := l.Parent(id)
	if parent < e.base || e.copies[parent-e.base] == None {
		e.copies = append(e.copies, None)
		return nil
	}
	entries, err := l.Entries(id)
	if err != nil {
		return err
	}
	e.to.AddEntries(entries)
	switch flags := p.Flags & storedFlags; p.Kind {
	case State:
		e.to.AddState(p.Step, p.Time)
	case Rewind:
		e.to.AddRewind(e.copies[parent-e.base])
	case Note, Label:
		e.to.AddText(l.Text(p), flags)
	default:
		e.to.Add(p.Kind, flags, p.Value)
	}
	e.to.Flag(e.to.Tip(), p.Flags&Deliberate)
	e.copies = append(e.copies, e.to.Tip())
	return e.finish(id, p.Kind == State || l.Step(p.Step) == id && (p.Step%FileKeyframeInterval == 0 || p.Step == l.LastStep()))
}

// finish gives the newest copy its original's hash and, if asked, its state.
func (e *exporter) finish(id ID, keyframe bool) error {
	if parts, ok := e.from.Hash(id); ok {
		e.to.SetHash(e.to.Tip(), parts)
	}
	if !keyframe {
		return nil
	}
	data, err := e.state(id)
	if data != nil {
		copy(e.to.AddKeyframe(e.to.Tip(), len(data), 0), data)
	}
	return err
}
