// Package scenes lists the scenes that the testbed and the command line run. It is not part of
// the public API, but the scenes use only that API, as a game would.
//
// Package kit is the framework that a scene is written in, with kit2d or kit3d for its engine.
// The scenes themselves are in the packages scenes2d, platformer, duel and benchmarks, and in
// scenes3d, platformer3d, rally3d, duel3d and benchmarks3d. Package sceneview draws those of 2D. Package fault plants
// desyncs in any scene, and package versus plays one for two in a rollback session.
package scenes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retrace/retrace/scenes/benchmarks"
	"github.com/retrace/retrace/scenes/benchmarks3d"
	"github.com/retrace/retrace/scenes/duel"
	"github.com/retrace/retrace/scenes/duel3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/platformer"
	"github.com/retrace/retrace/scenes/platformer3d"
	"github.com/retrace/retrace/scenes/rally3d"
	"github.com/retrace/retrace/scenes/scenes2d"
	"github.com/retrace/retrace/scenes/scenes3d"
)

// Group is some scenes under one heading of the menu.
type Group struct {
	Title  string
	Scenes []*kit.Scene
}

// IsBenchmark reports whether a scene is one of those that are timed, which have thousands of shapes.
func IsBenchmark(scene *kit.Scene) bool {
	return slices.Contains(benchmarkScenes, scene) || slices.Contains(benchmarkScenes3D, scene)
}

var benchmarkScenes = []*kit.Scene{
	&benchmarks.LargePyramid, &benchmarks.ManyPyramids, &benchmarks.JointGrid, &benchmarks.Tumbler, &benchmarks.Smash,
	&benchmarks.Spinner, &benchmarks.Rain, &benchmarks.Junkyard, &benchmarks.Washer, &benchmarks.Compounds,
}

var benchmarkScenes3D = []*kit.Scene{
	&benchmarks3d.LargePyramid, &benchmarks3d.ManyPyramids, &benchmarks3d.JointGrid, &benchmarks3d.Trees,
	&benchmarks3d.Rain, &benchmarks3d.Junkyard, &benchmarks3d.Washer, &benchmarks3d.ConvexPile,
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
		{"3D", []*kit.Scene{&scenes3d.Pyramid, &scenes3d.Joints, &scenes3d.Ragdolls, &scenes3d.Terrain, &platformer3d.Scene, &rally3d.Scene, &scenes3d.Cloth, &scenes3d.Fort, &scenes3d.Harbor, &duel3d.Scene}},
		{"Benchmarks", benchmarkScenes},
		{"3D benchmarks", benchmarkScenes3D},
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

// OfDimensions returns the scenes that have two dimensions, or three.
func OfDimensions(n int) []*kit.Scene {
	return slices.DeleteFunc(All(), func(s *kit.Scene) bool { return s.Form.Dimensions() != n })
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
