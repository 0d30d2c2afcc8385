package sim

import (
	"errors"
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/fpmode"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// Every change to a world is a call: a struct of arguments, declared as records
// are in package schema, with a check and an apply. The public methods, the
// journal and a replay all go through [Kind.run], so none can skip a check or
// record something other than what ran.

// arguments is a pointer to a call's struct. A call of varying length has the
// rest of its arguments in s.calls.tail.
type arguments[A any] interface {
	*A
	// check verifies what the ranges of the fields cannot. It changes nothing,
	// and must be safe with fields that are finite but over their limits.
	check(s *Sim) error
	// apply cannot fail.
	apply(s *Sim)
}

// tailed is embedded by a call of varying length.
type tailed struct{}

func (tailed) hasTail() {}

// Kind is one kind of call.
type Kind struct {
	Op     tape.Op
	Name   string
	Layout *schema.Layout
	Tail   *schema.Layout // of each record in its tail, if that is not plain bytes
	tailed bool
	check  func(*Sim) error
	apply  func(*Sim)
}

// Call is a kind of call, with the type of its arguments.
type Call[A any] struct{ *Kind }

// Kinds is every kind of call, by its number on a tape.
var Kinds [128]*Kind

// calls is a world's running call, and who is listening.
type calls struct {
	args [40]uint64
	tail []byte

	journal    tape.Writer
	journaling bool
	room       int    // the size of its buffer
	heard      []byte // the call as the listeners are given it
	listeners  []Listener
	snapshots  atomic.Uint32

	misuses    int
	lastMisuse error
}

func argsOf[A any](s *Sim) *A { return (*A)(unsafe.Pointer(&s.calls.args)) }

// declare registers a call. Its number is part of the tape format.
func declare[A any, P arguments[A]](op tape.Op, name string) Call[A] {
	k := &Kind{
		Op: op, Name: name, Layout: schema.Of[A](),
		check: func(s *Sim) error { return P(argsOf[A](s)).check(s) },
		apply: func(s *Sim) { P(argsOf[A](s)).apply(s) },
	}
	_, k.tailed = any(P(nil)).(interface{ hasTail() })
	if Kinds[op] != nil || k.Layout.Size > int(unsafe.Sizeof(calls{}.args)) {
		panic(fmt.Sprintf("sim: call %s has a number that is taken, or is too large", name))
	}
	Kinds[op] = k
	return Call[A]{k}
}

// Do makes a call on the game's behalf.
func (c Call[A]) Do(s *Sim, args A) error { return c.DoWith(s, args, nil) }

// DoWith makes a call of varying length.
func (c Call[A]) DoWith(s *Sim, args A, tail []byte) error {
	*argsOf[A](s) = args
	if err := c.run(s, tail); err != nil {
		return s.Refuse(c.Name, err)
	}
	return nil
}

// Refuse names the call that an error came from, and counts it if it is a misuse.
func (s *Sim) Refuse(call string, err error) error {
	for _, l := range s.calls.listeners {
		l.Refused(call, err)
	}
	err = fmt.Errorf("%s: %w", call, err)
	if errors.Is(err, fault.ErrInvalid) || errors.Is(err, fault.ErrLimit) {
		s.calls.misuses++
		s.calls.lastMisuse = err
	}
	return err
}

// Misuses returns how many calls were refused for their arguments, and the last
// such error.
func (s *Sim) Misuses() (int, error) { return s.calls.misuses, s.calls.lastMisuse }

// Play makes a recorded call. Whatever is wrong with it is damage, not misuse.
func (s *Sim) Play(r tape.Record) error {
	if int(r.Op) >= len(Kinds) || Kinds[r.Op] == nil {
		return fault.New(fault.ErrFormat, "%d is not the number of a call", r.Op)
	}
	k := Kinds[r.Op]
	size := k.Layout.Size
	if len(r.Body) < size || len(r.Body) > size && !k.tailed {
		return fault.New(fault.ErrFormat, "%s: the record has %d bytes, not %d", k.Name, len(r.Body), size)
	}
	k.Layout.Copy(k.args(s), r.Body[:size])
	err := k.run(s, r.Body[size:])
	if err != nil && !errors.Is(err, fault.ErrVersion) && !errors.Is(err, fpmode.ErrStuck) {
		return fault.Malformed(k.Name, err)
	}
	return err
}

func (k *Kind) args(s *Sim) []byte { return schema.BytesOf(&s.calls.args)[:k.Layout.Size] }

func (k *Kind) run(s *Sim, tail []byte) error {
	mode, err := fpmode.Enter()
	if err != nil {
		return err
	}
	s.calls.tail = tail
	defer func() {
		s.calls.tail = nil
		mode.Leave()
	}()
	err = k.Layout.Check(k.args(s))
	if !errors.Is(err, fault.ErrInvalid) {
		err = fault.Worst(err, k.check(s))
	}
	if err != nil {
		return err
	}
	for _, l := range s.calls.listeners {
		l.Before()
	}
	k.apply(s)
	s.record(k)
	return nil
}

// live refuses an id that names nothing.
func live[T pool.Record](rows []T, id pool.ID, what string) error {
	switch {
	case id == pool.ID{}:
		return fault.New(fault.ErrInvalid, "the %s id is not set", what)
	case pool.Find(rows, id) == nil:
		return fault.New(fault.ErrInvalid, "%s %d (generation %d) does not exist", what, id.Index, id.Generation)
	}
	return nil
}

// room refuses more objects than a table has slots for.
func room[T pool.Record](rows []T, free *pool.FreeList, more int, capacity string) error {
	if need := pool.Count(rows, free) + more; need > cap(rows) {
		return &fault.Capacity{Name: "Capacity." + capacity, Have: cap(rows), Need: need}
	}
	return nil
}

// fresh refuses a create that does not fit, or that was recorded under another id
// than it would get.
func fresh[T pool.Record](rows []T, free *pool.FreeList, id pool.ID, capacity string) error {
	if next := pool.Next(rows, free); id != next {
		return fault.New(fault.ErrFormat, "it was recorded as creating %v, and would create %v", id, next)
	}
	return room(rows, free, 1, capacity)
}
