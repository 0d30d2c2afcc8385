package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// hazard is what is wrong with a piece of code, wherever it stands.
type hazard struct {
	kind            Kind
	problem, remedy string
}

var (
	fusedProduct32 = hazard{FusedProduct, "this product can fuse with a sum, which rounds it differently on arm64", "wrap it in float32(…)"}
	fusedProduct64 = hazard{FusedProduct, fusedProduct32.problem, "wrap it in float64(…)"}

	mapRange = hazard{MapOrder, "a range over a map has another order each time", "range over slices.Sorted(maps.Keys(m)), or keep a slice"}

	goStatement = hazard{Goroutine, "a goroutine runs at another moment each time", "do the work in order; WorldDef.Workers shares a step among cores"}
	selectRace  = hazard{Goroutine, "which case of a select runs depends on timing", "receive outside the frame, and pass the result in as an input"}
)

// exactMath lists the functions of package math whose results are the same on every target.
var exactMath = strings.Fields(`Abs Ceil Copysign Dim FMA Float32bits Float32frombits Float64bits Float64frombits Floor Frexp
	Ilogb Inf IsInf IsNaN Ldexp Logb Max Min Mod Modf NaN Nextafter Nextafter32 Pow10 Remainder Round RoundToEven Signbit Sqrt Trunc`)

// hazardOf returns what is wrong with any use of a function, if anything is.
func hazardOf(f *types.Func) (h hazard, found bool) {
	name := nameOf(f)
	isOneOf := func(names string) bool { return slices.Contains(strings.Fields(names), name) }
	switch pathOf(f) {
	case "math":
		return inexactMath(f), !slices.Contains(exactMath, name)
	case "math/cmplx":
		return inexactMath(f), !isOneOf("Conj Inf IsInf IsNaN NaN")
	case "time":
		return clock(f), isOneOf("Now Since Until After AfterFunc Tick NewTicker NewTimer")
	case physicsPath, physicsPath + "/physics3d":
		return clock(f), name == "World.Timings"
	case "math/rand", "math/rand/v2":
		if isOneOf("Rand.NormFloat64 Rand.ExpFloat64 Zipf.Uint64") { // they take logarithms
			return inexactMath(f), true
		}
		usesGlobalSource := f.Signature().Recv() == nil && !strings.HasPrefix(name, "New")
		return unseeded(f), usesGlobalSource
	case "crypto/rand":
		return unseeded(f), true
	case "hash/maphash":
		return unseeded(f), name == "MakeSeed"
	case "maps", "golang.org/x/exp/maps":
		return mapOrder(f), isOneOf("All Keys Values")
	case "reflect":
		return mapOrder(f), isOneOf("Value.MapKeys Value.MapRange")
	case "sync", "golang.org/x/sync/errgroup":
		if name == "Map.Range" {
			return mapOrder(f), true
		}
		return goStatement, isOneOf("WaitGroup.Go Group.Go Group.TryGo")
	case ebitenPath:
		if isOneOf("ActualFPS ActualTPS CurrentFPS CurrentTPS Tick") {
			return clock(f), true
		}
		return device(f), readsDevice(name)
	case ebitenPath + "/inpututil":
		return device(f), true
	}
	return hazard{}, false
}

func readsDevice(name string) bool {
	words := []string{"Pressed", "CursorPosition", "Touch", "Wheel", "GamepadAxis", "GamepadButtonValue", "InputChars"}
	return !strings.Contains(name, ".") && slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

func inexactMath(f *types.Func) hazard {
	remedy := "work it out with +, -, *, / and math.Sqrt, or look it up in a table of constants"
	switch f.Name() {
	case "Sin", "Cos", "Atan2":
		remedy = "use geom." + f.Name()
	case "Sincos", "Tan":
		remedy = "use geom.SinCos"
	case "Asin", "Acos", "Atan":
		remedy = "work it out with geom.Atan2"
	case "Hypot":
		remedy = "use the length of a geom.Vec"
	}
	return hazard{MathFunction, qualifiedName(f) + " gives other bits on other processors", remedy}
}

func clock(f *types.Func) hazard {
	return hazard{Clock, qualifiedName(f) + " depends on the clock", "count frames or steps"}
}

func unseeded(f *types.Func) hazard {
	return hazard{Random, qualifiedName(f) + " gives other numbers in each run", "keep a seeded random.Source in the game block"}
}

func mapOrder(f *types.Func) hazard {
	return hazard{MapOrder, qualifiedName(f) + " has another order each time", "sort what it gives, as slices.Sorted does"}
}

func device(f *types.Func) hazard {
	return hazard{Device, qualifiedName(f) + " reads this machine's devices in a session's Step", "read it before Advance, and pass it as an input"}
}

// hazardOfStatement returns what is wrong with a statement of its own, if anything is.
func (g *graph) hazardOfStatement(node ast.Node) (h hazard, found bool) {
	switch s := node.(type) {
	case *ast.GoStmt:
		return goStatement, true
	case *ast.SelectStmt:
		return selectRace, len(s.Body.List) > 1
	case *ast.RangeStmt:
		return mapRange, g.dependsOnMapOrder(s)
	}
	return hazard{}, false
}
