package gofile

import "github.com/retrace/retrace/physics/internal/simd/gen/lang"

// hasAssembly is the build constraint under which the kernels have assembly.
const hasAssembly = "(amd64 || arm64) && !purego"

// Declarations returns the file that declares a set's assembly.
func Declarations(set lang.Set, programs []*lang.Program) ([]byte, error) {
	f := &File{Set: set, Programs: programs, Constraint: hasAssembly}
	if set.Env != nil {
		f.WriteTable("vector", VectorName)
	}
	for _, p := range programs {
		f.Line("\n//go:noescape\nfunc %s%s", VectorName(p), Signature(p))
	}
	return f.Source()
}

// Placeholders returns the file that stands in for [Declarations] in a build without assembly.
func Placeholders(set lang.Set, programs []*lang.Program) ([]byte, error) {
	f := &File{Set: set, Programs: programs, Constraint: "!(" + hasAssembly + ")"}
	f.Line("// This build has no vector kernels, so the compiler removes every use of these names.")
	f.Line("var (")
	if set.Env != nil {
		f.Line("vector Set")
	}
	for _, p := range programs {
		if p.Shape != lang.BatchShape {
			f.Line("%s func%s", VectorName(p), Signature(p))
		}
	}
	f.Line(")")
	return f.Source()
}

// WriteTable declares a variable of the type Set, which has one version of each batch kernel.
func (f *File) WriteTable(variable string, functionName func(*lang.Program) string) {
	f.Line("var %s = Set{", variable)
	for _, p := range f.Programs {
		if p.Shape == lang.BatchShape {
			f.Line("%s: %s,", p.Name, functionName(p))
		}
	}
	f.Line("}")
}
