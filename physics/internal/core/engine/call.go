package engine

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/fpmode"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// Every change to a world is a call: a struct of arguments, declared as records are in
// package schema, with a check and an apply. The public methods, the journal and a replay
// all go through [Core.run], so none can skip a check or record something other than what ran.

// maxArgsSize is the most bytes that a call's struct may have.
const maxArgsSize = 448

// Kind is one kind of call.
type Kind struct {
	Op     tape.Op // its number on a tape
	Name   string  // permanent: recordings are read by it
	Layout *schema.Layout

	// HasTail says that bytes of any length follow the struct. Tail is the layout of each
	// record in them, or nil if they are plain bytes.
	HasTail bool
	Tail    *schema.Layout

	// HasAsset says that the struct has a digest, which starts at the byte digestAt.
	HasAsset bool
	digestAt int

	Setter Setter

	argsType reflect.Type
	check    func(*Core) error
	apply    func(*Core)
}

// CallSet is the kinds of call of one engine.
type CallSet struct {
	vocabulary *schema.Vocabulary
	byOp       [256]*Kind
}

// commonVocabulary serves the calls that every engine has.
var commonVocabulary = &schema.Vocabulary{Ranges: limit.Ranges()}

// NewCallSet returns a set that holds the calls which every engine has. The tags of those
// that are added to it are read by the vocabulary.
func NewCallSet(v *schema.Vocabulary) *CallSet {
	set := &CallSet{vocabulary: v}
	for _, k := range []*Kind{Restore.Kind, Step.Kind, SetGame.Kind, SetGameData.Kind} {
		set.add(k)
	}
	return set
}

func (set *CallSet) add(k *Kind) {
	if set.byOp[k.Op] != nil || set.Named(k.Name) != nil || k.Layout.Size > maxArgsSize {
		panic(fmt.Sprintf("engine: call %s has a number or a name that is taken, or is too large", k.Name))
	}
	set.byOp[k.Op] = k
}

// Numbered returns the kind with a number, or nil.
func (set *CallSet) Numbered(op tape.Op) *Kind {
	if int(op) >= len(set.byOp) {
		return nil
	}
	return set.byOp[op]
}

// Named returns the kind with a name, or nil.
func (set *CallSet) Named(name string) *Kind {
	for k := range set.All() {
		if k.Name == name {
			return k
		}
	}
	return nil
}

// All visits the kinds in the order of their numbers.
func (set *CallSet) All() iter.Seq[*Kind] {
	return func(yield func(*Kind) bool) {
		for _, k := range &set.byOp {
			if k != nil && !yield(k) {
				return
			}
		}
	}
}

// Call is a kind of call on simulations of type S, whose arguments have type A.
//
// The compiler makes a copy of each of its methods, and of those of [Kind], for each A and in
// each package that can reach the call. So they are kept few, and the rest are options.
type Call[S Simulation, A any] struct{ *Kind }

// Option is a further part of a call's declaration, such as [Setting] or [WithTail].
type Option func(*Kind)

// Declare adds a call to a set.
//
// The check verifies what the ranges of the fields cannot. It changes nothing, and must be
// safe with fields that are finite but over their limits. The apply cannot fail.
func Declare[S Simulation, A any](set *CallSet, op tape.Op, name string, check func(*A, S) error, apply func(*A, S),
	options ...Option,
) Call[S, A] {
	call := newCall(set.vocabulary, op, name, check, apply, options...)
	set.add(call.Kind)
	return call
}

func newCall[S Simulation, A any](v *schema.Vocabulary, op tape.Op, name string, check func(*A, S) error, apply func(*A, S),
	options ...Option,
) Call[S, A] {
	k := &Kind{
		Op:       op,
		Name:     name,
		Layout:   schema.Of[A](v),
		argsType: reflect.TypeFor[A](),
		check:    func(c *Core) error { return check(argsOf[A](c), c.Simulation.(S)) },
		apply:    func(c *Core) { apply(argsOf[A](c), c.Simulation.(S)) },
	}
	for _, option := range options {
		option(k)
	}
	return Call[S, A]{k}
}

func argsOf[A any](c *Core) *A { return (*A)(unsafe.Pointer(&c.args)) }

// checkArgsType panics if an option was written for the struct of another call.
func checkArgsType[A any](k *Kind) {
	if got := reflect.TypeFor[A](); got != k.argsType {
		panic(fmt.Sprintf("engine: call %s takes %v, and one of its options %v", k.Name, k.argsType, got))
	}
}

// WithTail declares that the call has a tail of records with a layout, or of plain bytes for nil.
func WithTail(record *schema.Layout) Option {
	return func(k *Kind) {
		k.HasTail = true
		k.Tail = record
	}
}

// Requiring adds a check that runs first. It serves calls that share a struct.
func Requiring[S Simulation, A any](first func(*A, S) error) Option {
	return func(k *Kind) {
		checkArgsType[A](k)
		second := k.check
		k.check = func(c *Core) error {
			if err := first(argsOf[A](c), c.Simulation.(S)); err != nil {
				return err
			}
			return second(c)
		}
	}
}

// Defaulting gives an argument a default that it has in this call alone. If unless names
// another argument, the default is 0 while that one is set.
func Defaulting(argument string, value float64, unless string) Option {
	return func(k *Kind) {
		f := k.Layout.Field(argument)
		f.Default = schema.BitsOf(f.Kind, value)
		f.DefaultUnless = unless
	}
}

// Do makes a call on the game's behalf.
func (call Call[S, A]) Do(s S, args A) error {
	c := s.Base()
	*argsOf[A](c) = args
	return c.do(call.Kind, nil)
}

// DoWith makes a call that has a tail.
func (call Call[S, A]) DoWith(s S, args A, tail []byte) error {
	c := s.Base()
	*argsOf[A](c) = args
	return c.do(call.Kind, tail)
}

// do runs the game's call whose arguments are in the core, and counts a refusal as misuse.
func (c *Core) do(k *Kind, tail []byte) error { return c.Refuse(k.Name, c.run(k, tail, supply{})) }

// Tail returns the tail of the running call.
func (c *Core) Tail() []byte { return c.tail }

// Play makes a recorded call. Whatever is wrong with it is damage, not misuse. The record may leave
// out the assets that the world has.
func (c *Core) Play(r tape.Record) error { return c.PlayFrom(r, nil) }

// PlayFrom is [Core.Play] for a record that may also leave out the assets of a library.
func (c *Core) PlayFrom(r tape.Record, library asset.Library) error {
	return c.play(r, supply{library: library, partial: true})
}

func (c *Core) play(r tape.Record, from supply) error {
	k := c.Spec.Calls.Numbered(r.Op)
	if k == nil {
		return fault.New(fault.ErrFormat, "%d is not the number of a call", r.Op)
	}
	size := k.Layout.Size
	if len(r.Body) < size || len(r.Body) > size && !k.HasTail {
		return fault.New(fault.ErrFormat, "%s: the record has %d bytes, not %d", k.Name, len(r.Body), size)
	}
	if r.Asset != nil && !k.HasAsset {
		return fault.Malformed(k.Name, errUnnamedAsset)
	}
	k.Layout.Copy(c.argBytes(k), r.Body[:size])
	from.canonical = r.Asset
	return damageAt(k.Name, c.run(k, r.Body[size:], from))
}

// damageAt turns the refusal of stored bytes into an ErrFormat at a place, unless it is no fault of theirs.
func damageAt(place string, err error) error {
	switch {
	case err == nil || errors.Is(err, fault.ErrVersion) || errors.Is(err, fpmode.ErrStuck):
		return err
	case errors.Is(err, asset.ErrMemory):
		return fmt.Errorf("%s: %w", place, err)
	}
	return fault.Malformed(place, err)
}

// argBytes returns the memory of the running call's struct.
func (c *Core) argBytes(k *Kind) []byte { return schema.BytesOf(&c.args)[:k.Layout.Size] }

// run checks, applies and records the call whose arguments are in the core.
func (c *Core) run(k *Kind, tail []byte, from supply) error {
	mode, err := fpmode.Enter()
	if err != nil {
		return err
	}
	c.tail = tail
	if c.Spec.HasAssets() {
		c.assets.supply = from
		defer c.assets.endCall()
	}
	defer func() {
		c.tail = nil
		mode.Leave()
	}()
	err = k.Layout.Check(c.argBytes(k))
	// A field that is only over a limit is safe to check further, and an invalid argument is the better error to report.
	if !errors.Is(err, fault.ErrInvalid) {
		err = fault.Worst(err, c.checkWithAsset(k))
	}
	if err != nil {
		return err
	}
	for _, l := range c.listeners {
		l.Before()
	}
	k.apply(c)
	c.writeToJournal(k)
	c.tellListeners(k)
	return nil
}

// checkWithAsset runs the call's own check, once its asset has been found.
func (c *Core) checkWithAsset(k *Kind) error {
	if k.HasAsset {
		if err := c.findCallAsset(k); err != nil {
			return err
		}
	}
	return k.check(c)
}

// encode writes the running call in its stored form.
func (c *Core) encode(k *Kind, body []byte) {
	k.Layout.Copy(body, c.argBytes(k))
	copy(body[k.Layout.Size:], c.tail)
}
