package scenes

import (
	"fmt"
	"strings"
)

// All returns every scene, in the order of the menu. Being listed here also
// puts a scene through the package's tests of rewinding.
func All() []*Scene {
	return []*Scene{
		&pyramid,
		&platformer,
		&joints,
		&machinery,
		&car,
		&ragdolls,
		&dominoes,
		&curtain,
		&demolition,
		&bullets,
		&shelves,
		&queries,
		&water,
		&goo,
		&harbour,
		&Netplay,
		&limits,
		&largePyramid,
		&manyPyramids,
		&jointGrid,
		&tumbler,
		&smash,
		&spinner,
	}
}

// Find returns the scene of a name. The error lists the names there are.
func Find(name string) (*Scene, error) {
	var names []string
	for _, s := range All() {
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return nil, fmt.Errorf("there is no scene %q: the scenes are %s", name, strings.Join(names, ", "))
}
