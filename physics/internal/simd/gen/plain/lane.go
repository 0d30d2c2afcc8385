package plain

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics/internal/simd/gen/gofile"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// writer writes one kernel. This file has its methods for the operations of one lane.
type writer struct {
	*gofile.File
	program *lang.Program
	text    map[*lang.Value]string // the expression or the variable that stands for each value
	names   int                    // how many variables there are
}

// maxExpression is the length from which an expression gets a variable, to keep lines readable.
const maxExpression = 100

// formulas are the operations on values alone. TYPE stands for the type that they work on. Each
// product is converted to its own type, which stops the compiler from fusing it with a sum. So is
// each quotient, since the compiler may turn that into a product.
var formulas = map[lang.Op]string{
	lang.Plus:       "(%s + %s)",
	lang.Minus:      "(%s - %s)",
	lang.Times:      "TYPE(%s * %s)",
	lang.Over:       "TYPE(%s / %s)",
	lang.AtMost:     "simd.Lesser(%s, %s)",
	lang.AtLeast:    "simd.Greater(%s, %s)",
	lang.Sqrt:       "TYPE(math.Sqrt(float64(%s)))",
	lang.Abs:        "TYPE(math.Abs(float64(%s)))",
	lang.Negate:     "(-%s)",
	lang.Below:      "(%s < %s)",
	lang.And:        "(%s && %s)",
	lang.Or:         "(%s || %s)",
	lang.Not:        "(!%s)",
	lang.Choose:     "simd.Choose(%s, %s, %s)",
	lang.Widen:      "float64(%s)",
	lang.Narrow:     "float32(%s)",
	lang.ToFloat:    "float32(%s)",
	lang.Bits:       "int32(math.Float32bits(%s))",
	lang.Mask:       "(%s & %s)",
	lang.IsReadOnly: "(%s < 0)",
	lang.ReadOnlyIf: "(%s | simd.Choose[int32](%s, simd.ReadOnly, 0))",
}

// compute writes all that a value needs and is not yet written, and returns its expression.
func (w *writer) compute(v *lang.Value) string {
	w.write(w.program.Needed(v)...)
	return w.text[v]
}

// bit returns an expression that is 1 where a condition holds, and else 0. It has no branch.
func (w *writer) bit(condition *lang.Value) string {
	switch condition.Op {
	case lang.And:
		return fmt.Sprintf("(%s & %s)", w.bit(condition.Args[0]), w.bit(condition.Args[1]))
	case lang.Or:
		return fmt.Sprintf("(%s | %s)", w.bit(condition.Args[0]), w.bit(condition.Args[1]))
	case lang.Not:
		return fmt.Sprintf("(%s ^ 1)", w.bit(condition.Args[0]))
	default:
		return fmt.Sprintf("simd.Bit(%s)", w.compute(condition))
	}
}

// write writes those of some operations that are not yet written.
func (w *writer) write(values ...*lang.Value) {
	for _, v := range values {
		switch {
		case w.text[v] != "":
		case v.IsEffect():
			w.writeEffect(v)
		case formulas[v.Op] != "":
			w.writeFormula(v)
		default:
			w.writeInput(v)
		}
	}
}

// writeInput writes an operation that brings a value into the kernel. What a kernel may write is
// read into a variable at once.
func (w *writer) writeInput(v *lang.Value) {
	switch v.Op {
	case lang.Constant:
		w.text[v] = literal(v.Type, v.Number)
	case lang.Presence:
		w.text[v] = literal(lang.Float32, 1)
	case lang.Param:
		w.text[v] = w.field(v)
		if w.program.Shape == lang.BlockShape {
			w.name(v, w.text[v])
		}
	case lang.Load:
		w.name(v, w.field(v)+"[l]")
	case lang.Word:
		w.name(v, "binary.LittleEndian.Uint32(words[4*l:])")
	case lang.Own:
		w.name(v, w.entry(v, "particle"))
	case lang.Other:
		w.name(v, w.entry(v, "other"))
	case lang.Gather:
		w.name(v, "&"+w.row(v, 0))
	case lang.Offset: // its picks do the work
	case lang.Pick:
		w.name(v, w.pick(v.Args[0], v.Index))
	default:
		panic("no Go is known for " + v.Op)
	}
}

// pick returns the expression for one result of a gather or an offset.
func (w *writer) pick(from *lang.Value, index int) string {
	path := from.Fields[index].Path
	if from.Op == lang.Gather {
		return selector(w.text[from], path)
	}
	a, b := selector(w.row(from, 0), path), selector(w.row(from, 1), path)
	return fmt.Sprintf("simd.Offset(%s, %s, %s)", a, b, literal(lang.Float64, from.Number))
}

func (w *writer) writeFormula(v *lang.Value) {
	// Go would work out an operation on constants alone by rules of its own, which know no −0.
	if !slices.ContainsFunc(v.Args, isVariable) {
		w.name(v.Args[0], w.text[v.Args[0]])
	}
	formula := strings.ReplaceAll(formulas[v.Op], "TYPE", string(v.Operand))
	expression := fmt.Sprintf(formula, w.args(v)...)
	w.text[v] = expression
	if v.Uses > 1 || len(expression) > maxExpression {
		w.name(v, expression)
	}
}

func isVariable(v *lang.Value) bool { return v.Op != lang.Constant && v.Op != lang.Presence }

func (w *writer) writeEffect(v *lang.Value) {
	args := w.args(v)
	switch v.Op {
	case lang.Store:
		w.Line("%s[l] = %s", w.field(v), args[0])
	case lang.StoreBits:
		w.Line("%[1]s = %[1]s&^(1<<l) | uint8(simd.Bit(%[2]s))<<l", w.field(v), args[0])
	case lang.Scatter:
		w.block(fmt.Sprintf("if %s >= 0", args[0]), func() {
			w.Line("r := &%s", w.entry(v, w.text[v.Args[0]]))
			for i, field := range v.Fields {
				w.Line("%s = %s", selector("r", field.Path), args[1+i])
			}
		})
	case lang.RequireAtMost:
		w.Line("if %s > %s {\nreturn pass\n}", args...)
	case lang.RequireBytesAtMost:
		// Most words have no limits on their bytes, and the first comparison settles those.
		w.Line("if %[2]s != math.MaxUint32 && simd.AnyByteAbove(%[1]s, %[2]s) {\nreturn pass\n}", args...)
	default:
		panic("no Go is known for " + v.Op)
	}
}

func (w *writer) args(v *lang.Value) []any {
	args := make([]any, len(v.Args))
	for i, arg := range v.Args {
		args[i] = w.text[arg]
	}
	return args
}

// name assigns an expression to a new variable, which stands for the value from here on.
func (w *writer) name(v *lang.Value, expression string) {
	w.names++
	w.text[v] = fmt.Sprintf("v%d", w.names)
	w.Line("%s := %s", w.text[v], expression)
}

// field returns the expression for the field that v reads or writes. The batch, or the entry of a
// scan's pattern, is b.
func (w *writer) field(v *lang.Value) string {
	field := v.Fields[0]
	if field.Argument == lang.InElement {
		return selector("b", field.Path)
	}
	return selector(w.program.Arguments[field.Argument].Name, field.Path)
}

// entry returns the expression for an element of the table that v reads or writes.
func (w *writer) entry(v *lang.Value, index string) string {
	return fmt.Sprintf("%s.%s[%s]", w.program.Arguments[0].Name, v.Table.Name, index)
}

// row returns the expression for the row that an argument of v names, for reading.
func (w *writer) row(v *lang.Value, arg int) string {
	return w.entry(v, w.text[v.Args[arg]]+"&^simd.ReadOnly")
}

// selector returns the expression for a path within a variable.
func selector(variable, path string) string {
	if path == "" || path[0] == '[' {
		return variable + path
	}
	return variable + "." + path
}

// literal returns the expression for a number.
func literal(t lang.Type, x float64) string {
	if t == lang.Int32 {
		return fmt.Sprintf("int32(%d)", int32(x))
	}
	size := 64
	if t == lang.Float32 {
		size = 32
		x = float64(float32(x))
	}
	hasLiteral := !math.IsInf(x, 0) && !math.IsNaN(x) && (x != 0 || !math.Signbit(x))
	if !hasLiteral {
		return fmt.Sprintf("%s(math.Float64frombits(%#x))", t, math.Float64bits(x))
	}
	return fmt.Sprintf("%s(%s)", t, strconv.FormatFloat(x, 'g', -1, size))
}
