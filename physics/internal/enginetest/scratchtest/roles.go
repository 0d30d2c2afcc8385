// Package scratchtest holds an engine to the rule that scratch remembers nothing that the state does not.
// It reaches a simulation's fields by reflection, at dotted paths such as "contactSet.awake".
package scratchtest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/bitset"
)

// Check compares the field at a path in a used simulation and in its rebuilt copy.
type Check[S any] func(used, rebuilt *S, path string) error

// Roles gives each field of a simulation, and of its stages, one of three roles. A stage's pointer to
// something that the simulation itself holds needs none: it is checked where it is held.
type Roles[S any] struct {
	// Kept is what lasts from call to call. It must equal that of a world which has been rebuilt from the state.
	Kept map[string]Check[S]
	// Transient is what each use writes before it reads. Tests spoil it.
	Transient []string
	// NotScratch is what cannot reach a result.
	NotScratch []string
	// Borrowed is the types within transient scratch that are views of kept scratch, and so are not spoiled.
	Borrowed []reflect.Type
}

func (r *Roles[S]) has(path string) bool {
	return r.Kept[path] != nil || slices.Contains(r.Transient, path) || slices.Contains(r.NotScratch, path)
}

// CheckEveryField fails for each field without a role. A stage's pointer to a later stage is not
// excused, so this also holds that their dependencies point one way.
func (r *Roles[S]) CheckEveryField(t testing.TB, s *S) {
	heldByWorld := map[uintptr]bool{}
	var visit func(path string, v reflect.Value)
	visit = func(path string, v reflect.Value) {
		switch {
		case r.has(path):
		case v.Kind() == reflect.Pointer && heldByWorld[v.Pointer()]:
		case v.Kind() != reflect.Struct || v.Type() == reflect.TypeFor[bitset.Set]():
			t.Errorf("the field %s is in none of keptScratch, transientScratch and notScratch, and leads to no earlier stage", path)
		default:
			for field, value := range v.Fields() {
				visit(path+"."+field.Name, value)
			}
		}
	}
	for field, value := range reflect.ValueOf(s).Elem().Fields() {
		visit(field.Name, reflect.Indirect(value))
		if value.Kind() == reflect.Pointer && field.Name != "spare" {
			heldByWorld[value.Pointer()] = true
		}
	}
}

// Difference says where the kept scratch of a simulation differs from that of its fresh copy.
func (r *Roles[S]) Difference(used, rebuilt *S) error {
	var differences []error
	for path, check := range r.Kept {
		if err := check(used, rebuilt, path); err != nil {
			differences = append(differences, fmt.Errorf("the scratch %s: %w", path, err))
		}
	}
	return errors.Join(differences...)
}
