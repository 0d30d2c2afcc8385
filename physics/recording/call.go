package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Call is a call that changed a world, or was refused.
type Call struct {
	Step uint64 // that it belongs to
	Name string
	// Sites is the game's frames that made it, innermost first, such as "game/player.go:88".
	// A run has them if it was recorded with Options.CallSites.
	Sites   []string
	Refused string // the reason, or ""

	run   *Run
	point history.ID
	kind  *catalog.Call // nil for a refusal, and for a restore of the point's keyframe
	body  []byte
}

// Calls returns the calls that led to a step, with its Step last. The step after the run's
// last has those that no Step followed.
func (r *Run) Calls(step uint64) (calls []Call, err error) {
	if ok, err := r.leadsTo(step); !ok {
		return nil, err
	}
	points, err := r.pointsAfter(step - 1)
	if err != nil {
		return nil, err
	}
	for _, id := range points {
		err := r.eachCall(id, func(c Call) error {
			if !r.line.OnFile() {
				c.body = slices.Clone(c.body) // a flight recorder reuses its memory
			}
			c.Sites = slices.Clone(c.Sites)
			calls = append(calls, c)
			return r.checkEntryCount(len(calls))
		})
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", step, err)
		}
	}
	return calls, nil
}

// eachCall visits the calls on the way to a point. It refuses a file in which they do not end
// with a Step just where the point is one.
func (r *Run) eachCall(id history.ID, visit func(Call) error) error {
	p := r.line.Point(id)
	blank := Call{Step: p.Step + 1, run: r, point: id}
	switch p.Kind {
	case history.State:
		blank.Name = engine.Restore.Name
		return visit(blank)
	case history.Step:
		blank.Step = p.Step
	default:
	}
	stepped := false
	err := r.eachEntry(id, func(kind history.Entry, d *history.Decoder) error {
		c := blank
		switch kind {
		case history.Refusal:
			c.decodeRefusal(d)
		case history.Call:
			if err := c.decode(d); err != nil {
				return err
			}
		default:
			return nil
		}
		if stepped || c.isStep() && p.Kind != history.Step {
			return errSteps
		}
		stepped = c.isStep()
		return visit(c)
	})
	if err == nil && p.Kind == history.Step && !stepped {
		return errSteps
	}
	return err
}

func (c *Call) decodeRefusal(d *history.Decoder) {
	c.Sites = c.run.siteLines(d.Number())
	c.Name = d.Text()
	c.Refused = cmp.Or(d.Text(), "no reason is given")
}

func (c *Call) decode(d *history.Decoder) error {
	c.kind = c.run.source.catalog.Call(tape.Op(d.Number()))
	c.Sites = c.run.siteLines(d.Number())
	c.body = d.Rest
	// A restore is stored as a point, and never as an entry.
	if c.kind == nil || len(c.body) < c.kind.Args.Size || c.kind.Name == engine.Restore.Name {
		return fault.New(physics.ErrFormat, "a call is not as the file describes it")
	}
	c.Name = c.kind.Name
	return nil
}

// siteLines returns the lines of the site with a number, or nil if there is none.
func (r *Run) siteLines(number uint64) []string {
	if number == 0 || number > uint64(len(r.line.Sites)) {
		return nil
	}
	return r.line.Sites[number-1]
}

var errSteps = fault.New(physics.ErrFormat, "the calls do not have their Step where the index has it")

func (c *Call) isStep() bool    { return c.kind != nil && c.Name == engine.Step.Name }
func (c *Call) isRestore() bool { return c.kind == nil && c.Refused == "" }

func isRefused(c Call) bool { return c.Refused != "" }

// record returns a call that was not refused as this engine plays it.
func (c *Call) record() (tape.Record, error) {
	if c.kind != nil {
		return c.kind.Record(c.body)
	}
	data, err := c.run.keyframe(c.point)
	return tape.Record{Op: engine.Restore.Op, Body: data}, err
}

// Site returns the line of the game that made the call, or "".
func (c Call) Site() string {
	if len(c.Sites) == 0 {
		return ""
	}
	return c.Sites[0]
}

// Args returns the call's arguments, as the file names them. Those of a Game.Set are the
// fields that it changed.
func (c Call) Args() []Field {
	if c.kind == nil {
		return nil
	}
	args := storedFields(nil, &c.kind.Args.Layout, c.body, "")
	tail := c.body[c.kind.Args.Size:]
	row := &c.kind.Tail.Layout
	switch {
	case c.Name == engine.SetGame.Name && len(args) > 0 && args[0].Bits <= uint64(len(tail)):
		// Its first argument is the length of the names that may start its tail.
		return gameChanges(gameblock.Parse(c.run.line.GameNames), tail[args[0].Bits:])
	case row.Size > 0:
		for i := 0; (i+1)*row.Size <= len(tail) && len(args) < maxFields; i++ {
			args = storedFields(args, row, tail[i*row.Size:], fmt.Sprintf("items[%d].", i))
		}
	case len(tail) > 0 || len(args) == 0:
		args = append(args, lengthField(len(tail)))
	}
	return args
}

// gameChanges returns the fields that the changed bytes of a game block belong to.
func gameChanges(t *gameblock.Type, runs []byte) (fields []Field) {
	gameblock.EachRun(runs, physics.MaxCapacity, func(at int, run []byte) {
		if len(fields) < maxFields {
			fields = append(fields, blockFields(t, run, at, at+len(run))...)
		}
	})
	return fields
}

// reference is an id among a call's arguments.
type reference struct {
	Object
	generation uint32
}

// referenceIn returns the object that some arguments name, if they are one id.
func (c *Call) referenceIn(group []Field) (reference, bool) {
	name, isIndex := strings.CutSuffix(group[0].Name, ".index")
	if !isIndex || len(group) != 2 || group[1].Name != name+".generation" {
		return reference{}, false
	}
	declared := c.kind.Args.Field(group[0].Name)
	if declared == nil || declared.Ref.Kind == "" {
		return reference{}, false
	}
	return reference{Object{declared.Ref.Kind, int(int32(group[0].Bits))}, uint32(group[1].Bits)}, true
}

// Objects returns the objects that the call names or creates.
func (c Call) Objects() (objects []Object) {
	switch {
	case c.kind == nil:
		return nil
	case c.Name == engine.SetGame.Name:
		return []Object{{Kind: gameblock.KindGame}}
	case c.Name == engine.SetGameData.Name:
		return []Object{{Kind: gameblock.KindData}}
	}
	for _, ref := range c.references() {
		objects = appendNew(objects, ref.Object)
	}
	return objects
}

// references returns the ids among the call's arguments that name something.
func (c *Call) references() (refs []reference) {
	if c.kind == nil {
		return nil
	}
	for _, group := range splitArguments(storedFields(nil, &c.kind.Args.Layout, c.body, "")) {
		if ref, ok := c.referenceIn(group); ok && ref.generation != 0 {
			refs = append(refs, ref)
		}
	}
	return refs
}
