package recording_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

type padKeys uint8

func (k padKeys) String() string { return []string{"None", "Left", "Jump", "Left|Jump"}[k] }

type padInput struct {
	Held  padKeys
	Stick int8
}

// eventful is a recorded game in which something of each form of condition happens.
type eventful struct {
	*game
	run *recording.Run
	// The steps at which the world itself said so.
	falling, fast, grounded []uint64
	spinSite                string
}

func newEventful(t *testing.T) *eventful {
	e := &eventful{game: newGame(t).streamed(recording.Options{CallSites: true})}
	e.rec.Label(e.ball, "player 2")
	check(t, e.rec.NameInputs(reflect.TypeFor[padInput]()))
	ball := e.Body(e.ball)
	for step := uint64(1); step <= 120; step++ {
		var in padInput
		switch step {
		case 10, 11:
			e.Body(e.other).SetSpin(0.1)
			in = padInput{Held: 3, Stick: -5}
		case 20:
			ball.SetSpin(2)
			in.Held = 1
		case 30:
			ball.SetVelocity(geom.Vec{X: float32(math.NaN())})
		case 50:
			e.block.Set(score{Points: 3})
		case 60:
			ball.SetUserData(math.MaxUint64 - 1)
			e.Body(e.other).Destroy()
		}
		e.rec.Input(1, must(binary.Append(nil, binary.LittleEndian, in)))
		e.step()
		e.rec.Value("hit points", float64(120-step))
		if step == 40 {
			e.rec.Note("Goal for Zoë, score=1")
		}
		if ball.Velocity().Y < -5 {
			e.falling = append(e.falling, step)
		}
		if ball.Velocity().Len() > 2.75 {
			e.fast = append(e.fast, step)
		}
		if len(ball.Contacts(nil)) > 0 {
			e.grounded = append(e.grounded, step)
		}
	}
	ball.SetSpin(5) // No Step follows it.
	e.run = e.game.run()
	e.spinSite = must(e.run.Calls(20))[0].Site()
	return e
}

func stepsFrom(first, last uint64) (steps []uint64) {
	for step := first; step <= last; step++ {
		steps = append(steps, step)
	}
	return steps
}

func searchFor(t *testing.T, run *recording.Run, text string) recording.Search {
	t.Helper()
	c, err := recording.ParseCondition(text, run)
	if err == nil {
		err = c.CheckNames(run)
	}
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return recording.Search{Run: run, Condition: c}
}

func matchingSteps(t *testing.T, run *recording.Run, text string) (steps []uint64) {
	t.Helper()
	for match, err := range searchFor(t, run, text).All(t.Context(), 0, math.MaxUint64) {
		check(t, err)
		steps = append(steps, match.Step)
	}
	return steps
}

func TestEachFormOfConditionFindsItsSteps(t *testing.T) {
	e := newEventful(t)
	if len(e.falling) == 0 || len(e.grounded) == 0 || len(e.grounded) > 100 || len(e.fast) <= len(e.falling) {
		t.Fatalf("the game shows too little: %v, %v, %v", e.falling, e.fast, e.grounded)
	}
	for text, want := range map[string][]uint64{
		"body 1 velocity.y < -5":                    e.falling,
		`"player 2" speed > 2.75`:                   e.fast,
		"player 2 velocity > 2.75":                  e.fast,
		"body spin = 0.1 and value hit points > 99": stepsFrom(10, 20),
		"spin = 0x3dcccccd and value hit points>99": stepsFrom(10, 20),
		"body 1 userData = 18446744073709551614":    stepsFrom(60, 120),
		"body 1 userData = 18446744073709551615":    nil,
		"body 2 type = Dynamic":                     stepsFrom(0, 59),
		"body 0 type != static":                     nil,
		"not body 2 exists":                         stepsFrom(60, 120),
		"world noSleep = true and game.points >= 3": stepsFrom(50, 120),
		"game Enemies[19].HP != 0":                  nil,
		"value hit points <= 1":                     {119, 120},
		"input 1 Held = Jump":                       {10, 11},
		"input player 1 held = left":                {10, 11, 20},
		"input Stick < -4":                          {10, 11},
		"input 0 Stick < -4":                        nil,
		"body 1 touches body 0":                     e.grounded,
		"shape 0 touches player 2":                  e.grounded,
		"player 2 touches anything":                 e.grounded,
		"body 1 touches body 2":                     nil,
		"body 1 touches body 1":                     nil,
		"call SetSpin":                              {10, 11, 20, 121},
		"setspin() on body 2":                       {10, 11},
		`call on "player 2"`:                        {20, 60, 121},
		"call":                                      {10, 11, 20, 30, 50, 60, 121},
		"call Step":                                 stepsFrom(1, 120),
		"call SetSpin at find_test.go":              {10, 11, 20, 121},
		"call at " + e.spinSite:                     {20},
		`C:\src\retrace\` + e.spinSite + ":14":      {20},
		"refused call":                              {30},
		"refused SetSpin":                           nil,
		"note":                                      {40},
		"note goal for ZOË":                         {40},
		"note score=1 or refused":                   {30, 40},
		"note foul":                                 nil,
		"note foul and note goal or call Game.Set":  {50},
	} {
		if got := matchingSteps(t, e.run, text); !slices.Equal(got, want) {
			t.Errorf("%s holds at %v, want %v", text, got, want)
		}
	}
}

func TestAConditionMayBeTypedOrPastedInManyWays(t *testing.T) {
	e := newEventful(t)
	for _, text := range []string{
		"BODY 1 Velocity.Y<-5", "  body\t#1  velocity.y < -5.0 m/s\r\n", "\ufeffbody\u00a01 velocity.y < −5m/s", "“Player 2” velocity.y ≤ –5.00001",
		"'player 2' velocity.y < -0.5e1", `body 1 "player 2" velocity.y < -5`, `any body "player 2" velocity.y < -5 && body 0 exists`,
	} {
		if got := matchingSteps(t, e.run, text); !slices.Equal(got, e.falling) {
			t.Errorf("%q holds at %v, want %v", text, got, e.falling)
		}
	}
}

func TestAConditionThatIsWrongSaysWhatToWrite(t *testing.T) {
	e := newEventful(t)
	for text, want := range map[string]string{
		" ":                         "is empty: write it like",
		"body 1":                    "is not a condition",
		"body 1 velocty.y < 5":      `no body has a field "velocty.y": there are velocity,`,
		"body one speed > 5":        "write it like body 3",
		"body -1 speed > 5":         "write it like body 3",
		"speed > 1,5":               "with a point and no separators",
		"speed > 1 500":             "with a point and no separators",
		"speed > 1.500.000":         "with a point and no separators",
		"speed > 1e999":             "too large",
		"speed > 20 km/h":           `is in m/s, and not in "km/h"`,
		"speed > 50%":               `is in m/s`,
		"speed > fast":              "needs a number",
		"speed = NaN":               "needs a number",
		"speed => 5":                "is no comparison",
		"speed >":                   "a value must follow",
		"> 5":                       "a field must come before",
		"1 < speed < 5":             "two comparisons",
		"body 1 type = bouncy":      "it can be dynamic, kinematic, static",
		`"player 2 speed > 5`:       "is not closed",
		"note cats and":             "lacks its condition",
		"(note a or note b)":        "no brackets",
		"touches body 1":            "an object is missing",
		"joint 1 touches body 1":    "a joint touches nothing",
		"call SetVelocty":           "there are SetVelocity,",
		"call at 88":                "is not a place in the source",
		"input one Held = Jump":     "not the number of a player",
		"playr speed > 5":           `no object has the label "playr": the labels are "player 2"`,
		"player 2 friction > 0":     "is a body, which has no field friction",
		"game Pints > 0":            "there are Points,",
		"value health < 5":          "there are hit points",
		"input Held = Fire":         "is never \"Fire\" in this run",
		"input Stick = Left":        "compare it with a number",
		"call at find_test.go:9999": "some were at physics/recording/find_test.go:",
	} {
		c, err := recording.ParseCondition(text, e.run)
		if err == nil {
			err = c.CheckNames(e.run)
		}
		if !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func TestCharactersChainsAndSensorsTouchToo(t *testing.T) {
	w := must(physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: physics.Capacity{Bodies: 8, Characters: 1, Chains: 1}}))
	level := must(w.CreateBody(physics.BodyDef{}))
	must(w.CreateChain(level, physics.ChainDef{Points: []geom.Vec{{X: -20}, {X: -10}, {X: 10}, {X: 20}}}))
	hero := must(w.CreateCharacter(physics.CharacterDef{Position: geom.Pos{Y: 1}, Radius: 0.3, Height: 1.5}))
	gate := must(w.CreateBody(physics.BodyDef{Position: geom.Pos{X: 5.5, Y: 50}}))
	must(w.CreateShape(gate, geom.Box(0.05, 5), physics.ShapeDef{Sensor: true}))
	shot := must(w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 50}, Velocity: geom.Vec{X: 120}}))
	must(w.CreateShape(shot, geom.Circle{Radius: 0.1}, physics.ShapeDef{}))
	rec := recording.Record(w, recording.Options{})
	rec.Label(must(w.CreateJoint(physics.MouseDef{Body: must(w.CreateBody(physics.BodyDef{Type: physics.Dynamic}))})), "grip")
	wantText(t, must(recording.ParseCondition("grip touches anything", rec.Run())).CheckNames(rec.Run()).Error(), "is a joint, which touches nothing")
	var standing []uint64
	for range 60 {
		check(t, w.Step(dt, 4))
		if w.Character(hero).Grounded() {
			standing = append(standing, w.StepCount())
		}
	}
	if len(standing) == 0 || len(standing) == 60 {
		t.Fatalf("the character stands at %v", standing)
	}
	for text, want := range map[string][]uint64{
		"character 0 touches chain 0": standing,
		"body 0 touches character":    standing,
		fmt.Sprint(recording.ObjectOf(shot), " touches ", recording.ObjectOf(gate)): {3}, // It crosses within that step.
	} {
		if got := matchingSteps(t, rec.Run(), text); !slices.Equal(got, want) {
			t.Errorf("%s holds at %v, want %v", text, got, want)
		}
	}
}

func TestASearchGoesFromOneBeginningToTheNext(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	for _, stretch := range []struct {
		steps  int
		points int32
	}{{9, 0}, {5, 1}, {985, 0}, {1100, 1}, {1400, 0}} {
		g.block.Set(score{Points: stretch.points})
		g.play(stretch.steps, 0)
	}
	run := g.run()
	search := searchFor(t, run, "game Points = 1")
	stepOf := func(match *recording.Match, err error) uint64 {
		check(t, err)
		if match == nil {
			return 0
		}
		return match.Step
	}
	got := []uint64{
		stepOf(search.First(t.Context(), 0, 9)), stepOf(search.First(t.Context(), 10, 10)), stepOf(search.First(t.Context(), 11, run.Last())),
		stepOf(search.Last(t.Context(), 0, run.Last())), // Its first block starts within the long stretch.
		stepOf(search.Last(t.Context(), 0, 999)), stepOf(search.Last(t.Context(), 11, 999)),
	}
	if want := []uint64{0, 10, 1000, 1000, 10, 0}; !slices.Equal(got, want) {
		t.Errorf("it finds %v, want %v", got, want)
	}

	ctx, cancel := context.WithCancel(t.Context())
	var reached int64
	search.Progress = func(done, total int64) {
		reached = done
		if total != 2400 || done == 700 {
			cancel()
		}
	}
	if _, err := search.First(ctx, 1100, run.Last()); !errors.Is(err, context.Canceled) || reached != 700 {
		t.Errorf("a search that is canceled gives %v after %d steps", err, reached)
	}
}

func FuzzAnyTextIsAConditionOrAnError(f *testing.F) {
	for _, seed := range []string{"body 1 speed > 1", "call a on b at c.go:1", `not "" touches ''`, "input of player = x", "value = 1", "refused at on", "game > 1", "any exists"} {
		f.Add(seed)
	}
	run := newGame(f).inMemory(recording.Options{CallSites: true}).play(2, 1).run()
	f.Fuzz(func(t *testing.T, text string) {
		c, err := recording.ParseCondition(text, run)
		if err != nil {
			return
		}
		_ = c.CheckNames(run) // It must not panic either.
		_, err = recording.Search{Run: run, Condition: c}.First(t.Context(), 0, 3)
		check(t, err)
	})
}
