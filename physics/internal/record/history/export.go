package history

import (
	"io"
	"maps"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/record/catalog"
)

// Export writes the line from a step on as a file of its own, with the guesses that left
// it, and the assets that those name. State returns the keyframe for a step's point, or nil to go without. Progress may
// end the work with an error.
func (l *Line) Export(out io.Writer, c *catalog.Catalog, from uint64, state func(ID) ([]byte, error), progress func(done, total int64) error) error {
	e := exporter{from: l, to: New(), base: l.Step(from), state: state, catalog: c}
	if err := e.start(); err != nil {
		return err
	}
	w := NewWriter(e.to.Line(e.to.Tip()))
	if err := w.Begin(out, c); err != nil {
		return err
	}
	w.Continue(out)
	if err := e.copyPoints(w, progress); err != nil {
		w.abandon()
		return err
	}
	return w.Close()
}

// exporter copies the points that descend from a base into a new log, which is written as it grows.
type exporter struct {
	from   *Line
	to     *Log
	base   ID
	copies []ID // of each point from the base on, or None
	state  func(ID) ([]byte, error)

	catalog *catalog.Catalog
	digests []asset.Digest // scratch
}

// start copies what belongs to the whole run, and makes the base a State with the labels that it had.
func (e *exporter) start() error {
	if !e.from.Has(e.base) {
		return errForgotten
	}
	e.to.Facts = maps.Clone(e.from.Facts)
	e.to.Sites = slices.Clone(e.from.Sites)
	e.to.GameNames = e.from.GameNames
	e.to.InputNames = e.from.InputNames
	for _, symbol := range e.from.Symbols {
		e.to.AddSymbol(symbol)
	}
	p := e.from.Point(e.base)
	e.to.AddState(p.Step, p.Time)
	err := e.finish(e.base, true)
	for _, t := range e.from.LabelsAt(e.base) {
		e.to.AddText(t, 0)
	}
	// The last label stands for the base, so that a rollback to the start keeps the labels.
	e.copies = []ID{e.to.Tip()}
	return err
}

func (e *exporter) copyPoints(w *Writer, progress func(done, total int64) error) error {
	confirmed := e.from.LastConfirmed()
	if confirmed != None {
		e.to.Confirmed = 0 // it stays there if the confirmed point is not after the base
	}
	for id := e.base + 1; id <= e.from.End; id++ {
		if err := e.copy(id); err != nil {
			return err
		}
		if id == confirmed {
			e.to.Confirmed = e.to.Tip()
		}
		w.line.MoveTo(e.to.Tip())
		if !w.Due() {
			continue
		}
		w.Send()
		w.DiscardSent()
		if err := w.Err(); err != nil {
			return err
		}
		if err := progress(int64(id-e.base), int64(e.from.End-e.base)); err != nil {
			return err
		}
	}
	return nil
}

// copy copies a point, if it descends from the base.
func (e *exporter) copy(id ID) error {
	l := e.from
	p := l.Point(id)
	parent := l.Parent(id)
	if parent < e.base || e.copies[parent-e.base] == None {
		e.copies = append(e.copies, None)
		return nil
	}
	entries, err := l.Entries(id)
	if err != nil {
		return err
	}
	e.to.addEntries(entries)
	e.copyAssetsOfCalls(entries)
	flags := p.Flags & storedFlags
	switch p.Kind {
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
	startsStepOfLine := l.Step(p.Step) == id
	wantedStep := p.Step%FileKeyframeInterval == 0 || p.Step == l.LastStep()
	return e.finish(id, p.Kind == State || startsStepOfLine && wantedStep)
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
	if data == nil || err != nil {
		return err
	}
	copy(e.to.AddKeyframe(e.to.Tip(), len(data), 0), data)
	if len(e.from.assetList) == 0 {
		return nil
	}
	e.digests, err = e.catalog.AppendKeyframeDigests(e.digests[:0], data)
	e.copyAssets()
	return err
}

// copyAssetsOfCalls copies the assets that the calls among some entries name.
func (e *exporter) copyAssetsOfCalls(entries []byte) {
	if len(e.from.assetList) == 0 {
		return
	}
	e.digests = e.digests[:0]
	rest := Decoder{Rest: entries}
	for len(rest.Rest) > 0 {
		kind, fields := rest.Item()
		if Entry(kind) != Call {
			continue
		}
		call := e.catalog.Call(tape.Op(fields.Number()))
		fields.Number() // its site
		if call != nil {
			e.digests = call.AppendDigests(e.digests, fields.Rest)
		}
	}
	e.copyAssets()
}

// copyAssets copies those of e.digests, without reading them. What the log lacks, its copy lacks too.
func (e *exporter) copyAssets() {
	for _, d := range e.digests {
		if kept := e.from.byDigest[d]; kept != nil {
			e.to.keepAsset(d, kept.assetSource, e.to.Tip())
		}
	}
}
