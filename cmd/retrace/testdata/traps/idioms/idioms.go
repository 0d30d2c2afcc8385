// Package idioms has traps in the shapes that ordinary Go gives them, and harmless code that looks like them.
package idioms

import (
	. "math"
	"math/rand"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
)

type Game struct {
	world   *physics.World
	enemies []*enemy
	brain   brain
	curve   curve[float64]
	tween   *tween
	dice    *rand.Rand
	now     time.Time
	reach   float64
	spread  float64
	glow    float64 // Step sets it, and never reads it
	wind    float64
	health  map[string]int
	named   map[string]*enemy
}

func New() *Game {
	return &Game{
		dice:  rand.New(rand.NewSource(time.Now().UnixNano())), // want clock
		tween: newTween(easeOut),
	}
}

func ByValue() Game {
	g := Game{reach: Exp(2)} // want math
	g.spread = Log(3)        // want math
	return g
}

func (g *Game) Update() {
	g.glow = Sin(g.glow)
	g.now = time.Now()   // want clock
	g.setWind(Tanh(0.3)) // want math
}

func (g *Game) setWind(wind float64) { g.wind = wind }

func (g *Game) Step(*rollback.Frame[int8]) error {
	x := Sin(g.reach) + g.spread + g.wind // want math
	x += g.brain.think() + g.curve.at(x) + g.tween.ease(x)
	n := g.dice.Intn(6) + g.now.Second() + len(keysOf(g.health)) + g.orderly() + g.disorderly()
	g.glow = 1
	_ = Game{glow: 1}
	g.world.SetGravity(geom.Vec{X: float32(x), Y: float32(n)})
	return nil
}

// A type may get a part of an interface from one that it embeds.
type (
	brain interface {
		think() float64
		name() string
	}
	instinct struct{}
	wolf     struct{ instinct }
)

func (instinct) think() float64 { return Cos(1) } // want math
func (wolf) name() string       { return "wolf" }

type (
	curve[T any] interface{ at(T) T }
	arc          struct{}
)

func (arc) at(x float64) float64 { return Asin(x) } // want math

type tween struct{ ease func(float64) float64 }

func newTween(ease func(float64) float64) *tween { return &tween{ease: ease} }
func easeOut(x float64) float64                  { return Pow(x, 0.3) } // want math

func keysOf[M ~map[K]V, K comparable, V any](m M) (keys []K) {
	for key := range m { // want map
		keys = append(keys, key)
	}
	return keys
}

func (g *Game) orderly() (most int) {
	for _, health := range g.health {
		most = max(most, health)
	}
	seen := map[int]bool{}
	anyDead := false
	for _, health := range g.health {
		seen[health] = true
		if health == 0 {
			anyDead = true
		}
	}
	for name := range g.health {
		g.health[name]--
		if g.health[name] <= 0 {
			delete(g.health, name)
		}
	}
	members := map[int]struct{}{}
	for _, e := range g.named {
		e.stun--
		if _, ok := seen[e.stun]; ok {
			members[e.stun] = struct{}{}
		}
	}
	for _, health := range g.health {
		if health > 100 {
			return 100
		}
	}
	if anyDead {
		return len(seen)
	}
	return most
}

func (g *Game) disorderly() (n int) {
	numbers := map[string]int{}
	for name := range g.health { // want map
		numbers[name] = n
		n++
	}
	for name := range g.health { // want map
		if len(g.health) > 3 {
			delete(g.health, name)
		}
	}
	for _, health := range g.health { // want map
		if health > 5 {
			n = 1
		} else {
			n = 2
		}
	}
	for name, health := range g.health { // want map
		numbers[name]++
		if health == 0 {
			return 0
		}
	}
	return n + numbers["wolf"]
}

type enemy struct {
	body physics.Body
	stun int
}

func (e *enemy) hit()        { e.body.ApplyImpulse(geom.Vec{Y: 1}) }
func (g *Game) hit(e *enemy) { e.hit() }

// These change the world only through other functions.

func (g *Game) HitOne() {
	g.enemies[rand.Intn(2)].hit()  // want random
	g.hit(g.enemies[rand.Intn(2)]) // want random
}

func (g *Game) HitSome() {
	for _, e := range g.enemies {
		if rand.Intn(2) == 0 { // want random
			continue
		}
		e.hit()
	}
	if time.Now().Hour() == 0 { // It comes too late to decide anything.
		return
	}
}

// Run is a main loop. The clock decides when it takes a frame, and not what the frame does.
func (g *Game) Run(quit chan bool, hits chan int) {
	next := time.Now()
	for {
		for time.Since(next) > 0 {
			g.hit(g.enemies[0])
			_ = g.world.Step(1.0/60, 4)
			next = next.Add(time.Second / 60)
		}
		select {
		case <-quit:
			return
		case <-time.After(time.Second):
			g.hit(g.enemies[0])
			_ = g.world.Step(1.0/60, 4)
		}
		select { // want goroutine
		case <-hits:
			g.hit(g.enemies[0])
		default:
			_ = g.world.Step(1.0/60, 4)
		}
	}
}
