package vet

import (
	"go/types"
	"slices"
)

func (g *graph) addMethod(f *types.Func) {
	if receiver := f.Signature().Recv(); receiver != nil && !types.IsInterface(receiver.Type()) {
		g.methods[f.Name()] = append(g.methods[f.Name()], f)
	}
}

// implementations returns the methods that a call of an interface's method may run, as far as they are known here.
func (g *graph) implementations(method *types.Func) []*node {
	receiver := method.Signature().Recv()
	if receiver == nil || !types.IsInterface(receiver.Type()) {
		return nil
	}
	found, known := g.implementers[method]
	if known {
		return found
	}
	for _, t := range g.typesThatMayHave(method.Name()) {
		f := methodOf(t, method)
		if f != nil && slices.Contains(g.methods[f.Name()], f) && mayImplement(t, receiver.Type()) {
			found = append(found, g.nodeOf(f))
		}
	}
	g.implementers[method] = found
	return found
}

// typesThatMayHave lists the types that declare a method, and all of this package, which may embed one of those.
func (g *graph) typesThatMayHave(method string) (list []types.Type) {
	for _, f := range g.methods[method] {
		if owner := typeName(f.Signature().Recv().Type()); owner != nil && owner.Pkg() != g.pass.Pkg {
			list = append(list, owner.Type())
		}
	}
	scope := g.pass.Pkg.Scope()
	for _, name := range scope.Names() {
		if declared, ok := scope.Lookup(name).(*types.TypeName); ok {
			list = append(list, declared.Type())
		}
	}
	return list
}

// methodOf returns the method of a type that has the name of another, or nil.
func methodOf(t types.Type, namesake *types.Func) *types.Func {
	found, _, _ := types.LookupFieldOrMethod(t, true, namesake.Pkg(), namesake.Name())
	if f, ok := found.(*types.Func); ok {
		return f.Origin()
	}
	return nil
}

// mayImplement reports whether a pointer to a type implements an interface. If either has type
// parameters, that depends on their arguments, so only the names of the methods are compared.
func mayImplement(t, wanted types.Type) bool {
	methods := wanted.Underlying().(*types.Interface)
	if !isGeneric(t) && !isGeneric(wanted) {
		return types.Implements(types.NewPointer(t), methods)
	}
	for method := range methods.Methods() {
		if methodOf(t, method) == nil {
			return false
		}
	}
	return true
}

func isGeneric(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.TypeParams().Len() > 0
}
