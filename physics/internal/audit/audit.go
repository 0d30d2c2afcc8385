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
	// Reshaped is the live shapes whose hulls differ from the known ones, after
	// a check that passed.
	Reshaped bitset.Set

	st      *state.State
	known   Known
	palette graph.Palette
	// Each shape's contacts with higher shapes, as lists of slots plus 1, and the
	// last lower shape that each shape was seen with.
	first, next, seen []int32
	touching          int
}

// Known is a sound state and its shapes' hulls. Geometry that it shares with the
// state under audit is not checked again. The zero value knows nothing.
type Known struct {
	State *state.State
	Hulls []collide.Hull
}

// New returns an auditor for states with at most so many rows.
func New(bodies, shapes, contacts int) *Auditor {
	return &Auditor{
		Reshaped: bitset.New(shapes),
		palette:  make(graph.Palette, bodies),
		first:    make([]int32, shapes),
		seen:     make([]int32, shapes),
		next:     make([]int32, contacts),
	}
}

// Check returns an ErrFormat that names the first broken structure, if any.
func (a *Auditor) Check(st *state.State, known Known) error {
	a.st, a.known, a.touching = st, known, 0
	a.Reshaped.Clear()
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

// bond checks a constraint that is solved: both bodies sleep or neither does, and
// no other constraint on either has its colour.
func (a *Auditor) bond(bodyA, bodyB int32, colour uint8) error {
	p, q := &a.st.Bodies[bodyA], &a.st.Bodies[bodyB]
	if p.Asleep && q.Awake() || q.Asleep && p.Awake() {
		return errors.New("it joins a sleeping body to an awake one")
	}
	if !a.palette.Take(graph.Paintable(a.st.Bodies, bodyA), graph.Paintable(a.st.Bodies, bodyB), colour) {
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
	return a.bond(j.BodyA, j.BodyB, j.Colour)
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
