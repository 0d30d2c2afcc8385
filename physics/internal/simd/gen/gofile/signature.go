package gofile

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// PlainName returns the name of a kernel's function in plain Go.
func PlainName(p *lang.Program) string { return strings.ToLower(p.Name[:1]) + p.Name[1:] }

// VectorName returns the name of a kernel's function in assembly, for any instruction set.
func VectorName(p *lang.Program) string { return PlainName(p) + "Vector" }

// Parameter is a parameter of a kernel's functions: a pointer, a slice or an int.
type Parameter struct {
	Name string
	Type reflect.Type
}

// Parameters returns the parameters of a kernel's functions.
func Parameters(p *lang.Program) (parameters []Parameter) {
	for _, argument := range p.Arguments {
		parameters = append(parameters, Parameter{argument.Name, reflect.PointerTo(argument.Struct)})
	}
	integer := reflect.TypeFor[int]()
	switch p.Shape {
	case lang.BatchShape:
		return append(parameters, Parameter{"lo", integer}, Parameter{"hi", integer})
	case lang.NeighborShape:
		windows := Parameter{"windows", reflect.TypeFor[[]simd.Window]()}
		return append(parameters, windows, Parameter{"first", integer}, Parameter{"end", integer})
	case lang.ScanShape:
		return []Parameter{{"data", reflect.TypeFor[[]byte]()}, {"pattern", reflect.SliceOf(p.Entry)}, {"passes", integer}}
	default:
		return parameters
	}
}

// Result returns the type that a kernel's functions return, or nil if they return nothing.
func Result(p *lang.Program) reflect.Type {
	switch {
	case p.Shape == lang.ScanShape:
		return reflect.TypeFor[int]()
	case p.ResultBytes == 1:
		return reflect.TypeFor[uint8]()
	case p.ResultBytes > 1:
		return reflect.TypeFor[uint64]()
	default:
		return nil
	}
}

// Signature returns what follows the name of a kernel's function.
func Signature(p *lang.Program) string { return SpellSignature(p, reflect.Type.String) }

// SpellSignature is [Signature], with the parameters' types as spell gives them.
func SpellSignature(p *lang.Program, spell func(reflect.Type) string) string {
	var parameters []string
	for _, parameter := range Parameters(p) {
		parameters = append(parameters, parameter.Name+" "+spell(parameter.Type))
	}
	signature := fmt.Sprintf("(%s)", strings.Join(parameters, ", "))
	if result := Result(p); result != nil {
		signature += " " + result.String()
	}
	return signature
}
