package recording

import (
	"maps"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Fork is a world that starts at a step of a run, and may be changed. It shows what would have happened
// otherwise: change it, repeat the original's later steps on it, and [Compare] the two runs.
type Fork struct {
	World physics.AnyWorld
	// Recorder keeps the world's run in memory. That has the original's facts, labels and names of inputs.
	Recorder *Recorder

	original *Run
	library  library
	ids      idMap
	sites    map[string]uint64 // the recorder's number for each site of the original, by its lines
}

// Fork returns a new world in the state of a step. The run must stay open for as long as the fork takes steps.
func (r *Run) Fork(step uint64) (*Fork, error) {
	c, err := r.cursorAt(step)
	if err != nil {
		return nil, err
	}
	// The cursor is dropped, so its world is the fork's.
	options := Options{CallSites: true, Workers: r.source.options.Workers}
	f := &Fork{World: c.world, Recorder: RecordAny(c.world, options), original: r, library: c.library, ids: idMap{}, sites: map[string]uint64{}}
	log := f.Recorder.line.Log
	log.Facts = maps.Clone(r.line.Facts)
	log.InputNames = r.line.InputNames
	for _, symbol := range r.line.Symbols {
		log.AddSymbol(symbol)
	}
	for _, label := range r.line.LabelsAt(r.line.LastBeforeAction(c.at)) {
		f.Recorder.addText(label)
	}
	return f, nil
}

// copyLabels gives the labels that the original gave between a step and the next.
func (f *Fork) copyLabels(step uint64) {
	l := f.original.line
	for _, id := range l.AppendPointsAfter(nil, step) {
		if p := l.Point(id); p.Kind == history.Label {
			f.Recorder.addText(f.ids.translateLabel(l.Text(p)))
		}
	}
}

// Close ends the recorder and the world's workers. The recorder's run can still be read.
func (f *Fork) Close() {
	_ = f.Recorder.Close() // It writes to no file, so it cannot fail.
	f.World.Close()
}

// CanRepeat reports whether the original has the step that the world would take next.
func (f *Fork) CanRepeat() bool {
	return f.original.has(f.World.StepCount()) && f.original.has(f.World.StepCount()+1)
}

// Repeat takes the next step as the original did: it records the same inputs, and makes the same calls
// with the same arguments. If the world has not been changed, it gives the original's bits.
//
// An object that it creates may get another id than the original's did, and later calls are given that id. It
// leaves out the calls that no longer apply, such as those on an object that is gone, and returns them. The
// game's code does not run, so nothing reacts to a change.
func (f *Fork) Repeat() (leftOut []Call, err error) {
	step := f.World.StepCount() + 1
	if !f.CanRepeat() {
		return nil, f.original.errOutside(step)
	}
	inputs, err := f.original.Inputs(step)
	if err != nil {
		return nil, err
	}
	calls, err := f.original.Calls(step)
	if err != nil {
		return nil, err
	}
	for _, in := range inputs {
		f.Recorder.Input(in.Player, in.Data)
	}
	for _, call := range slices.DeleteFunc(calls, isRefused) {
		err := f.repeatCall(call)
		if err != nil && call.isStep() {
			return leftOut, err
		}
		if err != nil {
			leftOut = append(leftOut, call)
		}
	}
	f.copyLabels(step - 1) // Those of the objects that it has just created are among them.
	return leftOut, nil
}

// repeatCall makes a call of the original, which keeps the lines of the game that first made it.
func (f *Fork) repeatCall(call Call) error {
	record, err := call.record()
	if err != nil {
		return err
	}
	key := strings.Join(call.Sites, "\n")
	if log := f.Recorder.line.Log; f.sites[key] == 0 {
		log.Sites = append(log.Sites, call.Sites)
		f.sites[key] = uint64(len(log.Sites))
	}
	f.Recorder.sites.repeated = f.sites[key]
	defer func() { f.Recorder.sites.repeated = 0 }()
	record, created := f.ids.translate(InspectAny(f.World), record)
	err = engine.CoreOf(f.World).PlayFrom(record, &f.library)
	if err != nil && created != nil {
		f.ids[*created] = pool.ID{} // or calls on it could reach whatever else gets its slot
	}
	return err
}

// Step takes the next step with none of the original's calls, but with the length and the substeps of its
// nearest step. If the original is a single state, it takes 1/60 s in four substeps.
func (f *Fork) Step() error {
	r := f.original
	if r.First() == r.Last() {
		return f.World.Step(1.0/60, 4)
	}
	calls, err := r.Calls(min(max(f.World.StepCount(), r.First())+1, r.Last()))
	if err != nil {
		return err
	}
	if len(calls) == 0 || !calls[len(calls)-1].isStep() {
		return fault.New(physics.ErrFormat, "a step of the original has no Step")
	}
	record, err := calls[len(calls)-1].record()
	if err != nil {
		return err
	}
	args := schema.Decode[engine.StepArgs](engine.Step.Layout, record.Body, 0)
	return f.World.Step(args.Dt, int(args.Substeps))
}
