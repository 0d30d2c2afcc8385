// Package state declares everything that decides a world's next step, once.
// Snapshots, field checks and hashes are derived from these declarations, so
// adding a field here is all that it takes to store it. Whatever can be worked
// out from this state is scratch, and lives in other packages' types.
package state

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// State is a world's tables, in the order that a snapshot stores them. A table's
// `part` is the part of the hash that covers it, and its `rows` is the field of
// [Capacity] that sizes it.
type State struct {
	World          schema.Single[World]         `part:"world"`
	FreeBodies     schema.Single[pool.FreeList] `part:"bodies"`
	FreeShapes     schema.Single[pool.FreeList] `part:"bodies"`
	FreeChains     schema.Single[pool.FreeList] `part:"bodies"`
	FreeCharacters schema.Single[pool.FreeList] `part:"bodies"`
	FreeJoints     schema.Single[pool.FreeList] `part:"joints"`
	FreeParticles  schema.Single[pool.FreeList] `part:"particles"`
	FreeVolumes    schema.Single[pool.FreeList] `part:"volumes"`
	Fluid          schema.Single[Fluid]         `part:"particles"`
	Bodies         schema.Table[Body]           `part:"bodies" rows:"Bodies"`
	Shapes         schema.Table[Shape]          `part:"bodies" rows:"Shapes"`
	Chains         schema.Table[Chain]          `part:"bodies" rows:"Chains"`
	Characters     schema.Table[Character]      `part:"bodies" rows:"Characters"`
	Contacts       schema.Table[Contact]        `part:"contacts" rows:"Contacts"`
	// Events are the last step's. In one step, every contact may end and
	// another begin in its slot.
	Events schema.Table[Event] `part:"contacts" rows:"Contacts" times:"2"`
	// Queued are the ends that calls have caused since the last step.
	Queued    schema.Table[Event]    `part:"contacts" rows:"Contacts"`
	Hits      schema.Table[Hit]      `part:"contacts" rows:"Contacts"`
	Joints    schema.Table[Joint]    `part:"joints" rows:"Joints"`
	Breaks    schema.Table[Break]    `part:"joints" rows:"Joints"`
	Particles schema.Table[Particle] `part:"particles" rows:"Particles"`
	Volumes   schema.Table[Volume]   `part:"volumes" rows:"Volumes"`
	// Game is the game's own block, without its trailing zeros.
	Game     schema.Table[byte] `part:"game" rows:"GameBytes"`
	GameData schema.Table[byte] `part:"game" rows:"GameBytes"`
	// GameNames describes the fields of Game. It is stored, but is not state.
	GameNames schema.Table[byte] `part:"none" rows:"GameNames"`

	Capacity Capacity
	stores   []schema.Store
}

// World is the settings and the clock.
type World struct {
	Step    uint64
	Time    float64  `range:"finite" unit:"s"`
	Gravity geom.Vec `range:"acceleration" unit:"m/s²"`
	Wind    Wind
	Substep float32 `range:"duration" unit:"s"` // of the last step: what stored impulses were gathered over
	NoSleep bool
	YDown   bool
	_       [6]uint8
}

// Up returns the direction that is up.
func (w *World) Up() geom.Vec {
	if w.YDown {
		return geom.Vec{Y: -1}
	}
	return geom.Vec{Y: 1}
}

// Wind is moving air.
type Wind struct {
	Velocity  geom.Vec `range:"speed" unit:"m/s"`
	Drag      float32  `range:"rate" unit:"kg/(m·s)"`
	Gust      float32  `range:"fraction"`
	GustHertz float32  `range:"rate" unit:"Hz"`
}

// Capacity is the most of each thing that a world holds.
type Capacity struct {
	Bodies, Shapes, Chains, Contacts, Joints, Characters, Particles, Volumes, GameBytes, GameNames int32 `range:"index"`
}

// Part is a part of the hash.
type Part uint8

// PartNames names the parts, in order.
var PartNames = [...]string{"world", "bodies", "contacts", "joints", "particles", "volumes", "game"}

// NoPart marks a table that is stored but not hashed.
const NoPart = Part(len(PartNames))

// Table describes one table of [State].
type Table struct {
	Name   string
	Part   Part
	Layout *schema.Layout
	Single bool

	field    int // in State
	capacity int // field of Capacity
	times    int
}

// Tables describes the tables of [State], in order.
var Tables = describe()

func describe() []Table {
	var tables []Table
	for f := range reflect.TypeFor[State]().Fields() {
		store, ok := reflect.New(f.Type).Interface().(schema.Store)
		if !ok {
			continue
		}
		t := Table{Name: f.Name, Layout: schema.LayoutOf(store), Single: store.Len() == 1, field: f.Index[0], times: 1}
		part := slices.Index(append(PartNames[:], "none"), f.Tag.Get("part"))
		rows, sized := reflect.TypeFor[Capacity]().FieldByName(f.Tag.Get("rows"))
		if part < 0 || sized == t.Single {
			panic(fmt.Sprintf("state: table %s lacks its part or its capacity", f.Name))
		}
		if sized {
			t.capacity = rows.Index[0]
		}
		if times := f.Tag.Get("times"); times != "" {
			t.times = int(times[0] - '0')
		}
		t.Part = Part(part)
		tables = append(tables, t)
	}
	return tables
}

var capacityLayout = schema.Of[Capacity]()

// Rows returns the most rows that the table holds.
func (t *Table) Rows(c *Capacity) int64 {
	if t.Single {
		return 1
	}
	return int64(t.times) * int64(capacityLayout.Fields[t.capacity].Bits(schema.BytesOf(c)))
}

// New returns an empty state.
func New(c Capacity) *State {
	s := &State{Capacity: c}
	for _, t := range Tables {
		store, _ := reflect.TypeAssert[schema.Store](reflect.ValueOf(s).Elem().Field(t.field).Addr())
		store.Reserve(int(t.Rows(&c)))
		s.stores = append(s.stores, store)
	}
	return s
}

// Store returns the rows of Tables[i].
func (s *State) Store(i int) schema.Store { return s.stores[i] }
