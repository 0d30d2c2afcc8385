package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestATouchGivesTheOtherBodyFromEitherSide(t *testing.T) {
	l := onEarth(t)
	bystander := l.add(physics.BodyDef{}, nil, physics.ShapeDef{})
	chain, err := l.CreateChain(l.add(physics.BodyDef{}, nil, physics.ShapeDef{}), physics.ChainDef{Points: []geom.Vec{{X: -1}, {X: 1}}})
	l.check(err)
	ground, ball := l.Chain(chain).Body(), l.add(dynamicAt(0, 0.5), geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	l.run(1)

	touches := 0
	for touch := range l.ContactBegins() {
		touches++
		for body, want := range map[physics.BodyID]physics.BodyID{ground: ball, ball: ground, bystander: {}} {
			if other, ok := touch.Other(body); other != want || ok != (body != bystander) {
				t.Errorf("body %d touched body %d, %v", body.Index(), other.Index(), ok)
			}
		}
	}
	l.Chain(chain).Destroy()
	if touches != 1 || l.Chain(chain).Body() != (physics.BodyID{}) {
		t.Errorf("%d touches, and a chain that is gone has body %d", touches, l.Chain(chain).Body().Index())
	}
}
