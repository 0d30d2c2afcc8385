package rules

import (
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// PickupKind is what a pickup gives.
type PickupKind uint8

// The kinds of pickup. Those before SpentArrow are supplies, which appear by themselves.
const (
	Quiver     PickupKind = iota // three arrows
	Shield                       // takes one blow
	Bomb                         // an arrow that explodes
	SpentArrow                   // one arrow, stuck where it struck
)

const (
	maxArrows    = 6
	pickupRadius = 0.25 // m
)

// addPickup leaves something to collect. If there are too many, the oldest makes room.
func (t *turn) addPickup(kind PickupKind, at geom.Pos, angle float32) {
	if t.Pickups.Len() == t.Pickups.Cap() {
		t.removePickup(0)
	}
	body, _ := t.addBody(physics.BodyDef{Position: at, Angle: angle}, geom.Circle{Radius: pickupRadius},
		physics.ShapeDef{Filter: physics.Filter{Category: itemShape, Mask: reachShape}})
	t.Pickups.Append(Pickup{Body: body, Kind: kind})
}

func (t *turn) removePickup(index int) {
	t.World.Body(t.Pickups.At(index).Body).Destroy()
	t.Pickups.Delete(index)
}

// supply puts a random supply in a random one of their places, unless that is taken.
func (t *turn) supply() {
	at := t.Level.place(supplyPixels[t.Dice.IntN(len(supplyPixels))])
	if !slices.ContainsFunc(t.Pickups.Items(), func(p Pickup) bool { return t.World.Body(p.Body).Position() == at }) {
		t.addPickup(PickupKind(t.Dice.IntN(int(SpentArrow))), at, 0)
	}
}

// reachForThings gives archers the pickups and ropes that have come within their sensors.
func (t *turn) reachForThings() {
	for touch := range t.World.SensorBegins() {
		id := t.World.CharacterOf(touch.BodyA)
		if !t.World.Character(id).Enabled() {
			continue // It has died since the step.
		}
		player := t.playerOf(id)
		if index := slices.IndexFunc(t.Pickups.Items(), func(p Pickup) bool { return p.Body == touch.BodyB }); index >= 0 {
			t.collect(player, index)
		}
		for _, r := range t.Level.Ropes {
			if r.Ring == touch.BodyB {
				t.grab(t.Archers.At(player), r)
			}
		}
	}
}

func (t *turn) collect(player, index int) {
	a := t.Archers.At(player)
	p := *t.Pickups.At(index)
	switch p.Kind {
	case Quiver:
		a.Arrows += 3
	case Shield:
		a.HasShield = true
	case Bomb:
		a.HasBomb = true
		a.Arrows++
	case SpentArrow:
		a.Arrows++
	}
	a.Arrows = min(a.Arrows, maxArrows)
	t.emit(Collected, player, t.World.Body(p.Body).Position(), geom.Vec{})
	t.removePickup(index)
}
