package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Events writes what the game is told of a step to the state's tables of events.
type Events struct {
	state   *state.State
	queries *Queries
}

// NewEvents returns the writer of a state's events.
func NewEvents(st *state.State, queries *Queries) *Events {
	return &Events{state: st, queries: queries}
}

// BeginStep replaces the last step's events by the ends that calls have queued since.
func (e *Events) BeginStep() {
	st := e.state
	st.Events.Truncate(0)
	st.Events.Append(st.Queued.Rows)
	st.Queued.Truncate(0)
	st.Hits.Truncate(0)
	st.Breaks.Truncate(0)
}

// describe returns a contact's shapes as an event names them: a sensor first, and otherwise the lower
// slot. The event is not wanted if either shape has its events off.
func (e *Events) describe(c *state.Contact) (pair state.Pair, wanted bool) {
	st := e.state
	first, second := min(c.ShapeA, c.ShapeB), max(c.ShapeA, c.ShapeB)
	if st.Shapes.At(second).Sensor {
		first, second = second, first
	}
	a, b := st.Shapes.At(first), st.Shapes.At(second)
	pair = state.Pair{
		ShapeA: pool.IDAt(st.Shapes.Rows, first), ShapeB: pool.IDAt(st.Shapes.Rows, second),
		BodyA: pool.IDAt(st.Bodies.Rows, a.Body), BodyB: pool.IDAt(st.Bodies.Rows, b.Body),
		UserDataA: a.UserData, UserDataB: b.UserData,
		BodyDataA: st.Bodies.At(a.Body).UserData, BodyDataB: st.Bodies.At(b.Body).UserData,
	}
	return pair, !a.NoEvents && !b.NoEvents
}

// report adds a begin or an end to the running step's events.
func (e *Events) report(contact int32, kind state.EventKind) { e.add(&e.state.Events, contact, kind) }

// queue keeps an end that a call has caused for the next step's events.
func (e *Events) queue(contact int32, kind state.EventKind) { e.add(&e.state.Queued, contact, kind) }

func (e *Events) add(table *schema.Table[state.Event], contact int32, kind state.EventKind) {
	if pair, wanted := e.describe(e.state.Contacts.At(contact)); wanted {
		table.Add(state.Event{Pair: pair, Kind: kind})
	}
}

// ReportHits must run before the bodies move, while their poses are those that were solved.
func (e *Events) ReportHits(impacts []constraint.Impact) {
	for _, impact := range impacts {
		c := e.state.Contacts.At(impact.Contact)
		pair, wanted := e.describe(c)
		if !wanted {
			continue
		}
		point, normal, _ := e.queries.ContactPoint(c, int(impact.Point))
		if c.ShapeA != pair.ShapeA.Index {
			normal = normal.Neg()
		}
		e.state.Hits.Add(state.Hit{
			Pair: pair, Point: point, Normal: state.Saturate(normal, 1), Speed: min(impact.Speed, limit.Speed),
			Triangle: c.Triangle, Material: c.Material,
			CellA: e.queries.CellTouched(pair.ShapeA.Index, point), CellB: e.queries.CellTouched(pair.ShapeB.Index, point),
		})
	}
}

// ReportBreak says that a joint is about to break under a load.
func (e *Events) ReportBreak(i int32, force, torque geom3d.Vec) {
	st := e.state
	j := st.Joints.At(i)
	st.Breaks.Add(state.Break{
		Joint:    pool.IDAt(st.Joints.Rows, i),
		BodyA:    pool.IDAt(st.Bodies.Rows, j.BodyA),
		BodyB:    pool.IDAt(st.Bodies.Rows, j.BodyB),
		UserData: j.UserData,
		Force:    force,
		Torque:   torque,
	})
}
