// Package audit checks that a state whose fields are in range also hangs
// together, so that stepping it is safe. It changes nothing, does not allocate,
// and takes time in proportion to the state's size.
package audit

import (
	"errors"
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/bitset"
	"github.com/retrace/retrace/physics/internal/collide"
	"github.com/retrace/retrace/physics/internal/fault"
	"github.com/retrace/retrace/physics/internal/graph"
	"github.com/retrace/retrace/physics/internal/joint"
	"github.com/retrace/retrace/physics/internal/pool"
	"github.com/retrace/retrace/physics/internal/state"
)

// Auditor holds the scratch of the checks.
type Auditor struct {
	// Altered is, after a check that passed, the shape slots that are live in either
	// state and are not the same in both, their boxes aside.
	Altered bitset.Set

	st      *state.State
	known   Known
	palette graph.Palette
	ends    []end // by shape
	// Each shape's contacts with higher shapes, as lists of slots plus 1, and the
	// last lower shape that each shape was seen with.
	first, seen []int32
	next        []link
	touching    int
}

// Known is a sound state and its shapes' hulls. Shapes and pairs that it shares with
// the state under audit are not checked again. The zero value knows nothing.
type Known struct {
	State *state.State
	Hulls []collide.Hull
}

// New returns an auditor for states with at most so many rows.
func New(bodies, shapes, contacts int) *Auditor {
	return &Auditor{
		Altered: bitset.New(shapes),
		palette: make(graph.Palette, bodies),
		first:   make([]int32, shapes),
		seen:    make([]int32, shapes),
		next:    make([]link, contacts),
		ends:    make([]end, shapes),
	}
}

// Check returns an ErrFormat that names the first broken structure, if any.
func (a *Auditor) Check(st *state.State, known Known) error {
	a.st, a.known, a.touching = st, known, 0
	a.Altered.Clear()
	clear(a.palette[:len(st.Bodies)])
	clear(a.first[:len(st.Shapes)])
	clear(a.seen[:len(st.Shapes)])

	// Each check relies on those before it.
	var r run
	r.table("Bodies", pool.Check(st.Bodies, &st.FreeBodies.Row))
	r.table("Shapes", pool.Check(st.Shapes, &st.FreeShapes.Row))
	r.table("Chains", pool.Check(st.Chains, &st.FreeChains.Row))
	r.table("Joints", pool.Check(st.Joints, &st.FreeJoints.Row))
	r.rows("Bodies", len(st.Bodies), a.body)
	r.rows("Chains", len(st.Chains), a.chain)
	r.rows("Shapes", len(st.Shapes), a.shape)
	for i := len(st.Shapes); known.State != nil && i < len(known.State.Shapes); i++ {
		a.Altered.Add(int32(i))
	}
	r.rows("Contacts", len(st.Contacts), a.contact)
	r.rows("Shapes", len(st.Shapes), a.pairs)
	r.rows("Joints", len(st.Joints), a.joint)
	r.rows("Events", len(st.Events), func(i int32) error { return a.event(&st.Events[i]) })
	r.rows("Queued", len(st.Queued), a.queued)
	r.table("Game", game(st))
	r.table("GameNames", GameNames(st.GameNames))
	return r.err
}

// run keeps the first error of a series of checks.
type run struct{ err error }

func (r *run) table(name string, err error) {
	if r.err == nil && err != nil {
		r.err = fault.Malformed(name, err)
	}
}

func (r *run) rows(name string, count int, check func(row int32) error) {
	for i := int32(0); int(i) < count && r.err == nil; i++ {
		if err := check(i); err != nil {
			r.err = fault.Malformed(fmt.Sprintf("%s[%d]", name, i), err)
		}
	}
}

func isUnit(x, y float32) bool { return geom.Abs(float32(x*x)+float32(y*y)-1) < 1e-3 }

// end is what a constraint's checks need of a body, or of a shape and its body.
type end struct {
	paintable     int32
	awake, asleep bool
	live, sensor  bool // of the shape
	known         bool
}

// link is a contact in the list of its lower shape.
type link struct{ next, higher int32 }

func (a *Auditor) endOf(body int32) end {
	b := &a.st.Bodies[body]
	return end{paintable: graph.Paintable(a.st.Bodies, body), awake: b.Awake(), asleep: b.Asleep}
}

// bond checks a constraint that is solved: both bodies sleep or neither does, and
// no other constraint on either has its colour.
func (a *Auditor) bond(p, q end, colour uint8) error {
	if p.asleep && q.awake || q.asleep && p.awake {
		return errors.New("it joins a sleeping body to an awake one")
	}
	if !a.palette.Take(p.paintable, q.paintable, colour) {
		return fmt.Errorf("colour %d is used twice on one body", colour)
	}
	return nil
}

func (a *Auditor) joint(i int32) error {
	j := &a.st.Joints[i]
	if !j.Live() {
		return nil
	}
	if !pool.LiveAt(a.st.Bodies, j.BodyA) || !pool.LiveAt(a.st.Bodies, j.BodyB) {
		return fmt.Errorf("its bodies, %d and %d, are not both live", j.BodyA, j.BodyB)
	}
	if err := joint.Check(&j.JointSettings, j.BodyA, j.BodyB); err != nil {
		return err
	}
	return a.bond(a.endOf(j.BodyA), a.endOf(j.BodyB), j.Colour)
}

func game(st *state.State) error {
	if n := len(st.Game); n > 0 && st.Game[n-1] == 0 {
		return errors.New("the block ends in a zero")
	}
	return nil
}

// GameNames verifies that the description of a game block is printable text.
func GameNames(names []byte) error {
	for len(names) > 0 {
		r, size := utf8.DecodeRune(names)
		if r == utf8.RuneError || !unicode.IsPrint(r) {
			return fault.New(fault.ErrInvalid, "the names of the game's fields are not printable text")
		}
		names = names[size:]
	}
	return nil
}
