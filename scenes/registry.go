// Package scenes lists the scenes that the testbed and the command line run. It is not part of
// the public API, but the scenes use only that API, as a game would.
//
// Package kit is the framework that a scene is written in. The scenes themselves are in the
// packages scenes2d, benchmarks, platformer and duel. Package sceneview draws them, and package
// fault plants desyncs in them.
package scenes

import (
	"fmt"
	"strings"

	"github.com/retrace/retrace/scenes/benchmarks"
	"github.com/retrace/retrace/scenes/duel"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/platformer"
	"github.com/retrace/retrace/scenes/scenes2d"
)

// Group is some scenes under one heading of the menu.
type Group struct {
	Title  string
	Scenes []*kit.Scene
}

// Groups returns every scene, in the order of the menu. Being listed here also puts a
// scene through the tests of rewinding, of random actions and of equal bits on every target.
func Groups() []Group {
	return []Group{
		{"Start here", []*kit.Scene{&scenes2d.Pyramid, &platformer.Scene, &duel.Scene}},
		{
			"Bodies",
			[]*kit.Scene{
				&scenes2d.Dominoes, &scenes2d.Demolition, &scenes2d.Bullets, &scenes2d.Shelves, &scenes2d.Queries,
				&scenes2d.Limits,
			},
		},
		{"Joints", []*kit.Scene{&scenes2d.Joints, &scenes2d.Machinery, &scenes2d.Car, &scenes2d.Ragdolls, &scenes2d.Curtain}},
		{"Water", []*kit.Scene{&scenes2d.Water, &scenes2d.Goo, &scenes2d.Harbor}},
		{
			"Benchmarks",
			[]*kit.Scene{
				&benchmarks.LargePyramid, &benchmarks.ManyPyramids, &benchmarks.JointGrid, &benchmarks.Tumbler,
				&benchmarks.Smash, &benchmarks.Spinner, &benchmarks.Rain, &benchmarks.Junkyard, &benchmarks.Washer,
				&benchmarks.Compounds,
			},
		},
	}
}

// All returns the scenes of all the groups, in order. The first is the default.
func All() []*kit.Scene {
	var all []*kit.Scene
	for _, group := range Groups() {
		all = append(all, group.Scenes...)
	}
	return all
}

// Find returns the scene of a name. The error lists the names there are.
func Find(name string) (*kit.Scene, error) {
	var names []string
	for _, s := range All() {
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return nil, fmt.Errorf("there is no scene %q: the scenes are %s", name, strings.Join(names, ", "))
}
