package physics

import (
	"iter"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// ChainDef describes a new chain: a line through some points, along which bodies
// slide without catching where its segments meet.
//
// A chain stops only what is on its left, as seen along the points with up being
// up. So ground runs toward +x, and a loop that looks counter-clockwise holds things
// in. It has no mass, and does not collide with other chains. Each segment is a shape, called a
// link: change their settings through [Chain.Links].
type ChainDef struct {
	Points                           []geom.Vec // in the body's frame; at least 2, or 3 for a loop
	Loop                             bool       // joins the last point to the first
	Friction                         Optional   // default 0.6
	Restitution                      float32
	RollingResistance, ConveyorSpeed float32 // as in [ShapeDef]
	OneWay, NoEvents                 bool    // as in [ShapeDef]
	Filter                           Filter
	UserData                         uint64 // of the chain and each of its links
}

// CreateChain adds a chain to a body. Each link takes the slot of one shape.
func (w *World) CreateChain(body BodyID, def ChainDef) (ChainID, error) {
	// The engine has a chain's front on its left with y up. With y down, that looks like its right.
	if w.Up().Y < 0 {
		def.Points = slices.Clone(def.Points)
		slices.Reverse(def.Points)
	}
	material := state.Material{
		Friction:          def.Friction.Or(defaultFriction),
		Restitution:       def.Restitution,
		RollingResistance: def.RollingResistance,
		ConveyorSpeed:     def.ConveyorSpeed,
	}
	args := sim.CreateChainArgs{
		ID:       pool.Next(w.sim.Chains.Rows, &w.sim.FreeChains.Row),
		OnBody:   w.Body(body).on(),
		Surface:  def.Filter.surface(material, def.UserData),
		Loop:     def.Loop,
		OneWay:   def.OneWay,
		NoEvents: def.NoEvents,
	}
	err := sim.CreateChain.DoWith(w.sim, args, sim.ChainTail(def.Points))
	return created[ChainID](args.ID, err)
}

// Chains visits the chains in the order of their slots. The loop may destroy any.
func (w *World) Chains() iter.Seq[ChainID] {
	return liveIDs[ChainID](func() []state.Chain { return w.sim.Chains.Rows })
}

// Chain is a chain's getters and setters.
type Chain struct {
	w  *World
	id pool.ID
}

// Chain returns the getters and setters of a chain.
func (w *World) Chain(id ChainID) Chain { return Chain{w, id.id} }

var noChain state.Chain

func (c Chain) row() *state.Chain { return rowOr(c.w.sim.Chains.Rows, c.id, &noChain) }

// Valid reports whether the chain exists. It is the one method that the zero Chain has.
func (c Chain) Valid() bool { return c.w != nil && c.row() != &noChain }

// Destroy removes the chain and its links, and wakes what they touched.
func (c Chain) Destroy() {
	_ = sim.DestroyChain.Do(c.w.sim, sim.DestroyChainArgs{OnChain: sim.OnChain{Chain: c.id}})
}

// Body returns the body that carries the chain.
func (c Chain) Body() BodyID {
	if !c.Valid() {
		return BodyID{}
	}
	return c.w.bodyAt(c.row().Body)
}

// UserData returns the number that the game gave the chain.
func (c Chain) UserData() uint64 { return c.row().UserData }

// SetUserData gives the chain and each of its links a number of the game's.
func (c Chain) SetUserData(data uint64) {
	_ = sim.SetChainData.Do(c.w.sim, sim.ChainDataArgs{OnChain: sim.OnChain{Chain: c.id}, UserData: data})
}

// Links visits the chain's links in the order of their slots.
func (c Chain) Links() iter.Seq[ShapeID] {
	return func(yield func(ShapeID) bool) {
		if !c.Valid() {
			return
		}
		for id := range c.w.Body(c.Body()).Shapes() {
			if c.w.Shape(id).Chain().id == c.id && !yield(id) {
				return
			}
		}
	}
}
