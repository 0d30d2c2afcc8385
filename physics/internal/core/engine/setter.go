package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Setter says which stored fields a call sets. Reports then show just those arguments, and a
// debugger can edit those fields. It is zero for any other call.
type Setter struct {
	// Arguments names what the game passes, in the order of its parameters. A vector has one name.
	Arguments []string
	// AsStruct says that the game passes them as the fields of one struct, so reports name them.
	AsStruct bool
	// Kind is the kind of object that the call is on.
	Kind string
	// prefix starts the stored fields' names, but not the arguments'.
	prefix string
	// derive fills in the arguments that no stored field holds.
	derive func(*Core)
}

// worldKind is the object of a setter whose first argument is not an id.
const worldKind = "world"

// Setting declares that the call sets some fields of the object whose id is its first argument,
// or of the world. Its arguments have the names of those fields. Any others carry fields along unchanged.
func Setting(arguments ...string) Option {
	return func(k *Kind) {
		for _, argument := range arguments {
			if !slices.ContainsFunc(k.Layout.Fields, func(f schema.Field) bool { return argumentOf(f.Name) == argument }) {
				panic(fmt.Sprintf("engine: call %s has no argument %s", k.Name, argument))
			}
		}
		k.Setter.Arguments = arguments
		k.Setter.Kind = cmp.Or(k.Layout.Fields[0].Ref.Kind, worldKind)
	}
}

// AsStruct says that the game passes the setter its values as the fields of one struct.
func AsStruct() Option {
	return func(k *Kind) { k.Setter.AsStruct = true }
}

// Inside says that the fields which the call sets are those of a struct in its object, such as "wind".
func Inside(field string) Option {
	return func(k *Kind) { k.Setter.prefix = field + "." }
}

// Deriving gives a function that fills in the present value of each argument that is not
// stored as it is given, such as an angle that is stored as a rotation.
func Deriving[S Simulation, A any](derive func(*A, S)) Option {
	return func(k *Kind) {
		checkArgsType[A](k)
		k.Setter.derive = func(c *Core) { derive(argsOf[A](c), c.Simulation.(S)) }
	}
}

// argumentOf returns "velocity" for "velocity.x", and "digest" for "digest[0]".
func argumentOf(field string) string {
	if end := strings.IndexAny(field, ".["); end >= 0 {
		return field[:end]
	}
	return field
}

// SetterOf returns the call that sets a field of a kind of object, and the argument that
// carries the value. Both are nil if no call does. No part of a digest can be set.
func (set *CallSet) SetterOf(kind, field string) (*Kind, *schema.Field) {
	for k := range set.All() {
		name, inside := strings.CutPrefix(field, k.Setter.prefix)
		if k.Setter.Kind != kind || !inside || !slices.Contains(k.Setter.Arguments, argumentOf(name)) {
			continue
		}
		if argument := k.Layout.Field(name); argument != nil && argument.Unit != schema.DigestUnit {
			return k, argument
		}
	}
	return nil, nil
}

// SetField calls a setter on a live object, with these bits as one of its arguments. Both come from
// [CallSet.SetterOf]. The call is checked, recorded and refused like any other.
func (c *Core) SetField(k *Kind, changed *schema.Field, index int, bits uint64) error {
	c.fillArguments(k, index)
	changed.SetBits(c.argBytes(k), bits)
	return c.do(k, nil)
}

// fillArguments gives a setter the arguments that describe an object as it is. The id comes from its
// slot and generation, and the rest from its fields of the same names.
func (c *Core) fillArguments(k *Kind, index int) {
	t := c.Spec.Model.TableOf(k.Setter.Kind)
	row := c.Simulation.Stores().At(t.Index).Bytes()[index*t.Layout.Size:]
	args := c.argBytes(k)
	clear(args)
	for i := range k.Layout.Fields {
		argument := &k.Layout.Fields[i]
		stored := t.Layout.Field(k.Setter.prefix + argument.Name)
		isPartOfID := argument.Ref.Kind == t.Kind
		switch {
		case isPartOfID && strings.HasSuffix(argument.Name, ".index"):
			argument.SetBits(args, uint64(index))
		case isPartOfID:
			argument.SetBits(args, t.Generation.Bits(row))
		case stored != nil && stored.Name != schema.Padding:
			argument.SetBits(args, stored.Bits(row))
		}
	}
	if k.Setter.derive != nil {
		k.Setter.derive(c)
	}
}
