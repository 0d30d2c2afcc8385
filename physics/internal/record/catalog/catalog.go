// Package catalog is how a recording describes the engine that wrote it, and how
// states and calls of another engine become this one's. Tables, calls and fields are
// matched by name, so those names are permanent.
package catalog

import (
	"encoding/json"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

// container is the version of all that a catalog does not describe: chunks, events,
// entries and the framing of a keyframe. New kinds of those do not raise it.
const container = 1

// Catalog describes an engine.
type Catalog struct {
	Container int     `json:"container"`
	Engine    string  `json:"engine"`
	Format    int     `json:"format"`
	Revision  int     `json:"revision"`
	Target    string  `json:"target"`
	Kernel    string  `json:"kernel"`
	Capacity  Record  `json:"capacity"`
	Tables    []Table `json:"tables"`
	Calls     []*Call `json:"calls"`

	byOp   map[tape.Op]*Call
	native bool
}

// Table describes a table of the state.
type Table struct {
	Name string `json:"name"`
	Part string `json:"part"`
	Row  Record `json:"row"`
}

// Call describes a kind of call.
type Call struct {
	Op   tape.Op `json:"op"`
	Name string  `json:"name"`
	Args Record  `json:"args"`
	Tail Record  `json:"tail,omitzero"`

	ours *sim.Kind // or nil, if this engine has no call of that name
	same bool      // its bytes need no change
}

// Record is a layout, written as the "name type unit" of each field in the order of
// their bytes.
type Record struct{ schema.Layout }

// MarshalJSON implements [json.Marshaler].
func (r Record) MarshalJSON() ([]byte, error) {
	fields := []string{}
	for _, f := range r.Fields {
		fields = append(fields, strings.TrimSpace(f.Name+" "+f.Kind.String()+" "+f.Unit))
	}
	return json.Marshal(fields)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (r *Record) UnmarshalJSON(data []byte) error {
	var fields []string
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	*r = Record{}
	for _, text := range fields {
		name, rest, _ := strings.Cut(schema.Printable(text), " ")
		typeName, unit, _ := strings.Cut(rest, " ")
		kind, size := schema.KindNamed(typeName)
		if size == 0 {
			return fault.New(fault.ErrFormat, "the field %q has no known type", text)
		}
		r.Fields = append(r.Fields, schema.Field{Name: name, Unit: unit, Kind: kind, Offset: r.Size, Size: size})
		r.Size += size
	}
	return nil
}

func sameLayout(a, b *schema.Layout) bool {
	return slices.EqualFunc(a.Fields, b.Fields, func(f, g schema.Field) bool { return f.Name == g.Name && f.Kind == g.Kind })
}

// ours lacks the engine's version, which a package above this one declares.
var ours = sync.OnceValue(func() *Catalog {
	c := &Catalog{
		Container: container, Format: snapshot.Format, Revision: snapshot.Revision,
		Target: runtime.GOOS + "/" + runtime.GOARCH, Kernel: simd.Name(),
		Capacity: Record{*schema.Of[state.Capacity]()}, native: true,
	}
	for _, t := range state.Tables {
		c.Tables = append(c.Tables, Table{t.Name, append(state.PartNames[:], "none")[t.Part], Record{*t.Layout}})
	}
	for _, k := range sim.Kinds {
		if k != nil {
			c.Calls = append(c.Calls, &Call{Op: k.Op, Name: k.Name, Args: Record{*k.Layout}, Tail: Record{tailOf(k)}})
		}
	}
	c.matchCalls()
	return c
})

func tailOf(k *sim.Kind) schema.Layout {
	if k.Tail == nil {
		return schema.Layout{}
	}
	return *k.Tail
}

// Ours returns the catalog of this engine, which has the given version.
func Ours(version string) *Catalog {
	c := *ours()
	c.Engine = version
	return &c
}

// Parse reads a catalog that need not be trusted.
func Parse(data []byte) (*Catalog, error) {
	c := &Catalog{}
	err := json.Unmarshal(data, c)
	if c.Container > container { // it comes first, so it is read whatever follows
		return nil, fault.New(fault.ErrVersion, "it was written by Retrace %s in container %d, and this release reads up to %d: get a later release",
			schema.Printable(c.Engine), c.Container, container)
	}
	if err != nil {
		return nil, fault.New(fault.ErrFormat, "its description cannot be read: %s", schema.Printable(err.Error()))
	}
	if c.Container < 1 || slices.Contains(c.Calls, nil) {
		return nil, fault.New(fault.ErrFormat, "its description is not complete")
	}
	for _, text := range []*string{&c.Engine, &c.Target, &c.Kernel} {
		*text = schema.Printable(*text)
	}
	c.native = c.HashesLike(ours())
	c.matchCalls()
	return c, nil
}

func (c *Catalog) matchCalls() {
	c.byOp = map[tape.Op]*Call{}
	for _, call := range c.Calls {
		call.Name = schema.Printable(call.Name)
		c.byOp[call.Op] = call
		for _, k := range sim.Kinds {
			if k != nil && k.Name == call.Name {
				call.ours, call.same = k, sameLayout(&call.Args.Layout, k.Layout) && sameLayout(&call.Tail.Layout, new(tailOf(k)))
			}
		}
	}
}

// Call returns the kind of call that has a number in the file, or nil.
func (c *Catalog) Call(op tape.Op) *Call { return c.byOp[op] }

// Native reports whether this engine repeats the other's runs bit for bit.
func (c *Catalog) Native() bool { return c.native }

// HashesLike reports whether the same run has the same hashes in both engines.
func (c *Catalog) HashesLike(other *Catalog) bool {
	return c.Format == other.Format && c.Revision == other.Revision &&
		slices.EqualFunc(c.Tables, other.Tables, func(a, b Table) bool {
			return a.Name == b.Name && a.Part == b.Part && sameLayout(&a.Row.Layout, &b.Row.Layout)
		})
}
