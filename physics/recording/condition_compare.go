package recording

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

var operators = []string{"<", "<=", ">", ">=", "=", "==", "!="}

// criterion is an operator and the value on its right, such as "> 20 m/s".
type criterion struct {
	operator string
	name     string // of a value such as "dynamic", or "" for a number
	unit     string // as it was typed, or ""

	number float64
	whole  string  // the number's digits if it is written as a whole one, since a float64 cannot hold them all
	bits   *uint64 // set in place of the number if that is written in hex
}

var (
	numberPattern = regexp.MustCompile(`^([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?) ?(.*)$`)
	namePattern   = regexp.MustCompile(`^\pL[\pL\d_ |]*$`)
	hexPattern    = regexp.MustCompile(`^0[xX][[:xdigit:]]{1,16}$`)
)

// parseCriterion reads an operator and the words after it.
func parseCriterion(operator string, value words) (criterion, error) {
	c := criterion{operator: strings.Replace(operator, "==", "=", 1)}
	text := value.String()
	parts := numberPattern.FindStringSubmatch(text)
	switch {
	case !slices.Contains(operators, operator):
		return c, fmt.Errorf("%s is no comparison: use one of %s", operator, strings.Join(operators, " "))
	case text == "":
		return c, fmt.Errorf("a value must follow %s", operator)
	case value.index(operators...) >= 0:
		return c, errors.New("it has two comparisons: write each whole, with \"and\" between them")
	case value[0].is("true") && len(value) == 1:
		c.number = 1
	case value[0].is("false") && len(value) == 1:
	case hexPattern.MatchString(text):
		bits, _ := strconv.ParseUint(text, 0, 64) // The pattern allows nothing else.
		c.bits = &bits
	case parts != nil:
		return c, c.setNumber(parts[1], parts[2], text)
	case !namePattern.MatchString(text):
		return c, fmt.Errorf("%q is not a number or the name of a value", text)
	case c.operator != "=" && c.operator != "!=":
		return c, fmt.Errorf("%s needs a number, and %q is none", operator, text)
	default:
		c.name = text
	}
	return c, nil
}

func (c *criterion) setNumber(digits, unit, text string) (err error) {
	// 1,500 is one and a half in some lands, and fifteen hundred in others.
	if unit != "" && strings.ContainsAny(unit[:1], "0123456789,.'_") && !strings.HasPrefix(unit, "1/") {
		return fmt.Errorf("%q is not a plain number: write it like 1500 or 1.5, with a point and no separators", text)
	}
	c.unit = unit
	c.number, err = strconv.ParseFloat(digits, 64)
	if err != nil {
		return fmt.Errorf("%s is too large a number", digits)
	}
	if !strings.ContainsAny(digits, ".eE") {
		c.whole = digits
	}
	return nil
}

// check refuses a criterion that a field with a unit and some names for its values can never meet.
func (c *criterion) check(field, unit string, names []string) error {
	spelling := strings.NewReplacer("²", "2", "^", "", "·", "", "*", "", " ", "")
	wrongUnit := c.unit != "" && !strings.EqualFold(spelling.Replace(c.unit), spelling.Replace(unit))
	known := slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, c.name) })
	switch {
	case wrongUnit && unit == "":
		return fmt.Errorf("%s has no unit, so leave out %q", field, c.unit)
	case wrongUnit:
		return fmt.Errorf("%s is in %s, and not in %q", field, unit, c.unit)
	case c.name != "" && names == nil:
		return fmt.Errorf("%s needs a number, true or false, and %q is none", field, c.name)
	case c.name != "" && !known:
		return fmt.Errorf("%s cannot be %q: it can be %s", field, c.name, choices(names, c.name))
	}
	return nil
}

// metBy reports whether a field meets the criterion. A name is met by a set of flags that includes it.
func (c *criterion) metBy(f Field) bool {
	if c.name != "" {
		isIt := func(name string) bool { return strings.EqualFold(name, c.name) }
		has := isIt(f.Symbol) || slices.ContainsFunc(strings.Split(f.Symbol, "|"), isIt)
		return has == (c.operator == "=")
	}
	if math.IsNaN(f.Float()) {
		return c.operator == "!="
	}
	switch order := c.compare(f); {
	case order < 0:
		return strings.HasPrefix(c.operator, "<") || c.operator == "!="
	case order > 0:
		return strings.HasPrefix(c.operator, ">") || c.operator == "!="
	}
	return strings.HasSuffix(c.operator, "=") && c.operator != "!="
}

// compare orders a field and the number, which is taken as the field's type would hold it. So a
// value that is copied from a report or the inspector is equal.
func (c *criterion) compare(f Field) int {
	switch {
	case c.bits != nil && f.isFloat():
		return cmp.Compare(f.Float(), schema.Number(f.Type, *c.bits))
	case c.bits != nil:
		return cmp.Compare(f.Bits, *c.bits)
	case f.Type == reflect.Float32 && math.Abs(c.number) <= math.MaxFloat32:
		return cmp.Compare(float32(f.Float()), float32(c.number))
	case f.Type == reflect.Uint64 && c.whole != "":
		if n, err := strconv.ParseUint(c.whole, 10, 64); err == nil {
			return cmp.Compare(f.Bits, n)
		}
	case f.Type == reflect.Int64 && c.whole != "":
		if n, err := strconv.ParseInt(c.whole, 10, 64); err == nil {
			return cmp.Compare(int64(f.Bits), n)
		}
	}
	return cmp.Compare(f.Float(), c.number)
}

// reading writes a field for a match, such as "velocity.y = -6.2 m/s".
func reading(f Field) string { return strings.TrimSpace(f.Name + " = " + f.Text() + " " + f.Unit) }
