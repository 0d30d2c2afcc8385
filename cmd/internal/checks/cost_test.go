package checks

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// awkward builds two states that would cost a careless restore the square of their size.
type awkward struct {
	*physics.World
	t     *testing.T
	files []string
}

func (a *awkward) must(errs ...error) {
	a.t.Helper()
	must(a.t, errs...)
}

func (a *awkward) body(def physics.BodyDef, shape geom.Shape) physics.BodyID {
	id, err := a.CreateBody(def)
	_, shapeErr := a.CreateShape(id, shape, physics.ShapeDef{})
	a.must(err, shapeErr)
	return id
}

func (a *awkward) ball(i int) physics.BodyID {
	return a.body(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: float64(2 * i), Y: 1.5}}, geom.Circle{Radius: 0.5})
}

// save writes a snapshot to a new file.
func (a *awkward) save() {
	data := make([]byte, a.SnapshotSize())
	file := filepath.Join(a.t.TempDir(), "snapshot")
	_, err := a.Snapshot(data)
	a.must(err, a.LastMisuse(), os.WriteFile(file, data, 0o644))
	a.files = append(a.files, file)
}

// awkwardStates each build a state of size n, save it, and change it into a second.
var awkwardStates = map[string]func(a *awkward, n int){
	"one body's lower shapes differ": func(a *awkward, n int) {
		body := a.body(physics.BodyDef{}, geom.Box(1, 1))
		for i := range n {
			_, err := a.CreateShape(body, geom.Circle{Center: geom.Vec{X: float32(i)}, Radius: 1}, physics.ShapeDef{})
			a.must(err)
		}
		a.save()
		for _, id := range slices.Collect(a.Shapes())[:n/2] {
			a.Shape(id).SetFriction(0)
		}
	},
	"all contacts on one shape": func(a *awkward, n int) {
		a.body(physics.BodyDef{}, geom.Box(1e5, 1))
		for i := range n {
			a.ball(i)
		}
		a.save()
		a.must(a.Step(1.0/60, 1))
	},
	"all joints between two bodies": func(a *awkward, n int) {
		def := physics.RevoluteDef{A: a.ball(0), B: a.ball(1)}
		a.save()
		for range n {
			_, err := a.CreateJoint(def)
			a.must(err)
		}
	},
	"characters, chains and a long free list": func(a *awkward, n int) {
		a.save()
		for i := range n / 4 {
			_, err := a.CreateCharacter(physics.CharacterDef{Position: geom.Pos{Y: float64(-3 * i)}})
			_, chainErr := a.CreateChain(a.ball(i), physics.ChainDef{Points: []geom.Vec{{}, {X: 1}}})
			a.must(err, chainErr)
		}
		for i, id := range slices.Backward(slices.Collect(a.Bodies())) {
			if i%3 == 0 {
				a.Body(id).Destroy()
			}
		}
	},
}

// countingProgram builds a package's tests with a counter on every statement of the engine. Statements
// are counted, and not timed, so the machine's load cannot change a verdict.
func countingProgram(t *testing.T, dir string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "counting.exe")
	run(t, ".", nil, "go", "test", "-c", "-vet=off", "-tags=purego", "-covermode=count",
		"-coverpkg=./physics/...", "-o", program, dir)
	return program
}

// statementsRun returns how many of the engine's statements a counting program runs.
func statementsRun(t *testing.T, program string, args ...string) (sum float64) {
	t.Helper()
	profile := filepath.Join(t.TempDir(), "profile")
	run(t, ".", nil, append([]string{program, "-test.coverprofile", profile}, args...)...)
	for block := range strings.Lines(readFile(t, profile)) {
		var place string
		var size, runs float64
		if _, err := fmt.Sscan(block, &place, &size, &runs); err == nil {
			sum += size * runs
		}
	}
	return sum
}

func TestAnAwkwardWorldCostsAboutWhatAnEasyOneDoes(t *testing.T) {
	program := countingProgram(t, "./"+testdata+"work")
	workOf := func(job string) float64 {
		return statementsRun(t, program, "-job", job) - statementsRun(t, program, "-job", job, "-build-only")
	}
	for easy, awkward := range map[string][]string{
		"rays":                {"rays before the first step", "rays after a restore", "rays after all have moved"},
		"steps":               {"steps after all have moved"},
		"characters apart":    {"characters on one spot"},
		"boxes at the origin": {"boxes 1e9 m out"},
		"static decks in 3D":  {"parked decks in 3D"},
	} {
		usual := workOf(easy)
		for _, job := range awkward {
			ratio := workOf(job) / usual
			t.Logf("%s: %.2f times the work of %s", job, ratio, easy)
			if !(ratio > 0.3 && ratio < 3) {
				t.Errorf("%s: that is not about the same", job)
			}
		}
	}
}

func TestARestoresWorkGrowsWithItsBytesAndNoFaster(t *testing.T) {
	program := countingProgram(t, "./"+testdata+"restore")
	for name, build := range awkwardStates {
		statements := func(n int) float64 {
			w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: n + 2, Chains: n, Characters: n}})
			a := awkward{World: w, t: t}
			a.must(err)
			build(&a, n)
			a.save()
			return statementsRun(t, program, a.files...)
		}
		growth := statements(8000) / statements(1000)
		t.Logf("%s: %.1f times the work for 8 times the size", name, growth)
		if !(growth > 3 && growth < 10) {
			t.Errorf("%s: that is not in proportion", name)
		}
	}
}
