// Package catalog is how a recording describes the engine that wrote it, and how
// states and calls of another engine become this one's. Tables, calls and fields are
// matched by name, so those names are permanent. It reaches an engine only through its spec.
package catalog

import (
	"encoding/json"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/simd"
)

// latestContainer is the version of all that a catalog does not describe: chunks, events,
// entries and the framing of a keyframe. New kinds of those do not raise it.
// Container 2 is container 1 with the name of its kind of world.
const latestContainer = 2

// Catalog describes the engine that wrote a recording. It is stored as JSON.
type Catalog struct {
	Container int     `json:"container"`
	Engine    string  `json:"engine"`          // the release, such as "0.1.0"
	World     string  `json:"world,omitempty"` // the name of the spec, from container 2 on
	Format    int     `json:"format"`
	Revision  int     `json:"revision"`
	Target    string  `json:"target"`
	Kernel    string  `json:"kernel"`
	Capacity  Record  `json:"capacity"`
	Tables    []Table `json:"tables"`
	Calls     []*Call `json:"calls"`

	spec   *engine.Spec // that plays it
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

	ours *engine.Kind // or nil, if this engine has no call of that name
	same bool         // its bytes need no change

	digestOffsets []int // in Args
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

// Of returns the catalog of an engine of this release, which has the given version.
func Of(spec *engine.Spec, version string) *Catalog {
	c := &Catalog{
		Container: spec.Container,
		Engine:    version,
		Format:    int(spec.Version.Format),
		Revision:  spec.Version.Revision,
		Target:    runtime.GOOS + "/" + runtime.GOARCH,
		Kernel:    simd.Name(),
		Capacity:  Record{*spec.Model.Capacity},
		spec:      spec,
		native:    true,
		byOp:      map[tape.Op]*Call{},
	}
	if spec.Container > 1 {
		c.World = spec.Name
	}
	for _, t := range spec.Model.Tables {
		c.Tables = append(c.Tables, Table{Name: t.Name, Part: t.Part.String(), Row: Record{*t.Layout}})
	}
	for k := range spec.Calls.All() {
		call := &Call{Op: k.Op, Name: k.Name, Args: Record{*k.Layout}, Tail: Record{tailOf(k)}, ours: k, same: true}
		call.digestOffsets = call.Args.DigestOffsets()
		c.Calls = append(c.Calls, call)
		c.byOp[k.Op] = call
	}
	return c
}

func tailOf(k *engine.Kind) schema.Layout {
	if k.Tail == nil {
		return schema.Layout{}
	}
	return *k.Tail
}

// Parse reads a catalog that need not be trusted. One of the specs must be that of its world.
func Parse(data []byte, specs []*engine.Spec) (*Catalog, error) {
	c := &Catalog{}
	err := json.Unmarshal(data, c)
	// The container comes first in the JSON, so it is read even if what follows is not understood.
	if c.Container > latestContainer {
		return nil, fault.New(fault.ErrVersion, "it was written by Retrace %s in container %d, and this release reads up to %d: get a later release",
			schema.Printable(c.Engine), c.Container, latestContainer)
	}
	if err != nil {
		return nil, fault.New(fault.ErrFormat, "its description cannot be read: %s", schema.Printable(err.Error()))
	}
	if c.Container < 1 || slices.Contains(c.Calls, nil) {
		return nil, fault.New(fault.ErrFormat, "its description is not complete")
	}
	for _, text := range []*string{&c.Engine, &c.World, &c.Target, &c.Kernel} {
		*text = schema.Printable(*text)
	}
	c.spec, err = c.chooseSpec(specs)
	if err != nil {
		return nil, err
	}
	c.native = c.HashesLike(Of(c.spec, ""))
	c.matchCalls()
	return c, nil
}

// chooseSpec returns the engine that plays the file. Container 1 names no world, and only
// one engine writes it.
func (c *Catalog) chooseSpec(specs []*engine.Spec) (*engine.Spec, error) {
	for _, spec := range specs {
		if spec.Container == c.Container && (c.Container == 1 || spec.Name == c.World) {
			return spec, nil
		}
	}
	return nil, fault.New(fault.ErrVersion, "it records a world of the %q engine, which this program does not read: "+
		"add that to ReadOptions.Engines, or get a later release", c.World)
}

// matchCalls finds this release's call for each of the file's.
func (c *Catalog) matchCalls() {
	c.byOp = map[tape.Op]*Call{}
	for _, call := range c.Calls {
		call.Name = schema.Printable(call.Name)
		c.byOp[call.Op] = call
		call.digestOffsets = call.Args.DigestOffsets()
		call.guessReferences(c.spec.Model)
		call.ours = c.spec.Calls.Named(call.Name)
		if call.ours == nil {
			continue
		}
		ourTail := tailOf(call.ours)
		call.same = sameLayout(&call.Args.Layout, call.ours.Layout) && sameLayout(&call.Tail.Layout, &ourTail)
		call.Args.annotate(call.ours.Layout)
	}
}

// guessReferences tells from their names which kinds of object a call's ids stand for: "bodyA"
// is a body, and the "id" of CreateJoint is a joint. A later release may have written calls and
// arguments that this one does not declare, and reports should still name their objects.
func (c *Call) guessReferences(m *schema.Model) {
	for i := range c.Args.Fields {
		f := &c.Args.Fields[i]
		argument, isIndex := strings.CutSuffix(f.Name, ".index")
		if !isIndex {
			continue
		}
		kind := strings.TrimRight(argument, "AB")
		if argument == "id" {
			lastWord := c.Name[max(strings.LastIndexFunc(c.Name, unicode.IsUpper), 0):]
			kind = strings.TrimSuffix(strings.ToLower(lastWord), "s")
		}
		if t := m.TableOf(kind); t != nil && t.Generation != nil {
			f.Ref.Kind = kind
		}
	}
}

// annotate gives the fields of a file's record what this release declares of those with the
// same names. A file stores only names, types and units.
func (r *Record) annotate(ours *schema.Layout) {
	for i := range r.Fields {
		f := &r.Fields[i]
		if declared := ours.Field(f.Name); declared != nil && declared.Kind == f.Kind {
			f.Enum = declared.Enum
			f.Ref = declared.Ref
			f.Default = declared.Default
			f.DefaultUnless = declared.DefaultUnless
			f.Inverse = declared.Inverse
		}
	}
}

// Spec returns the engine of this release that plays the file.
func (c *Catalog) Spec() *engine.Spec { return c.spec }

// Setter says which fields the call sets, if this release knows it as a setter.
func (c *Call) Setter() engine.Setter {
	if c.ours == nil {
		return engine.Setter{}
	}
	return c.ours.Setter
}

// Call returns the kind of call that has a number in the file, or nil.
func (c *Catalog) Call(op tape.Op) *Call { return c.byOp[op] }

// Native reports whether this engine repeats the other's runs bit for bit.
func (c *Catalog) Native() bool { return c.native }

// HashesLike reports whether the same run has the same hashes in both engines.
func (c *Catalog) HashesLike(other *Catalog) bool {
	return c.spec == other.spec && c.Format == other.Format && c.Revision == other.Revision &&
		slices.EqualFunc(c.Tables, other.Tables, func(a, b Table) bool {
			return a.Name == b.Name && a.Part == b.Part && sameLayout(&a.Row.Layout, &b.Row.Layout)
		})
}
