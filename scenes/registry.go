package scenes

import (
	"fmt"
	"strings"
)

// Group is some scenes under one heading of the menu.
type Group struct {
	Title  string
	Scenes []*Scene
}

// Groups returns every scene, in the order of the menu. Being listed here also puts a
// scene through the package's tests of rewinding.
func Groups() []Group {
	return []Group{
		{"Start here", []*Scene{&pyramid, &platformer, &Netplay}},
		{"Bodies", []*Scene{&dominoes, &demolition, &bullets, &shelves, &queries, &limits}},
		{"Joints", []*Scene{&joints, &machinery, &car, &ragdolls, &curtain}},
		{"Water", []*Scene{&water, &goo, &harbour}},
		{"Benchmarks", []*Scene{&largePyramid, &manyPyramids, &jointGrid, &tumbler, &smash, &spinner}},
	}
}

// All returns the scenes of all the groups, in order. The first is the default.
func All() []*Scene {
	var all []*Scene
	for _, group := range Groups() {
		all = append(all, group.Scenes...)
	}
	return all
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
