package checks

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// patterns is a set of packages, with spaces between its members. As for the go command,
// "a/..." is package a and all under it.
type patterns string

// match returns the length of the longest pattern that a package fits, or 0 if it fits none.
// A package's own path counts as longer than any other pattern.
func (p patterns) match(pkg string) (longest int) {
	for pattern := range strings.FieldsSeq(string(p)) {
		if pattern == pkg {
			return len(pkg) + 1
		}
		root, isTree := strings.CutSuffix(pattern, "/...")
		if isTree && strings.HasPrefix(pkg+"/", root+"/") {
			longest = max(longest, len(root))
		}
	}
	return longest
}

func (p patterns) has(pkg string) bool { return p.match(pkg) > 0 }

// layers orders all packages. A package may depend on its own layer and on those after it.
// One that fits several layers is in the layer that names it most exactly.
var layers = []patterns{
	"cmd/... examples/... webrtc/cmd/...",

	"webrtc webrtc/signaling",
	"webrtc/internal/...",

	"testbed",
	"testbed/app/...",
	"testbed/panel/...",
	"testbed/...",
	"testbed/session/...",
	"testbed/browser testbed/settings testbed/timeline",
	"testbed/disk testbed/pace testbed/ui/...",

	"scenes/sceneview/...",
	"scenes",
	"scenes/...", // the scenes themselves
	"scenes/versus",
	"scenes/fault scenes/kit/scenetest",
	"scenes/kit2d scenes/kit3d",
	"scenes/kit",
	"scenes/kit/...",

	"render/draw3d",
	"render/render3d",
	"render/render3d/internal/...",
	"render/...",
	"assets",

	"physics/internal/enginetest/...", // the contract, which reaches worlds as games do
	"physics/physics3d",               // above recordings and sessions, so that a 2D game never links it
	"physics/rollback",
	"physics/recording physics/tilemap physics/random physics/clock physics/vet",
	"physics",
	"physics/internal/...",
	"physics/geom3d",
	"physics/internal/dim3/mesh physics/internal/dim3/posed physics/internal/dim3/voxel physics/internal/dim3/softmesh", // from here on, what geom3d's shapes are made of
	"physics/internal/dim3/hull physics/internal/dim3/meshkernel physics/internal/dim3/meshlanes physics/internal/dim3/softlanes",
	"physics/internal/dim3/point",
	core,
	"physics/geom",
}

// layerOf returns a package's index in layers, or -1.
func layerOf(pkg string) int {
	layer := -1
	longest := 0
	for i, candidate := range layers {
		if length := candidate.match(pkg); length > longest {
			layer = i
			longest = length
		}
	}
	return layer
}

const (
	core   patterns = "physics/internal/core/... physics/internal/simd/..."
	record patterns = "physics/internal/record/..."
	dim2   patterns = "physics/internal/dim2/..."
	dim3   patterns = "physics/internal/dim3/..."
	webrtc patterns = "webrtc/..."
)

// confinements name all that some packages may depend on within this module.
var confinements = []struct {
	packages, mayUse patterns
	reason           string
}{
	{core, core, "the core knows no engine and no recording"},
	{record, record + " " + core, "a recording is of any engine"},
	{dim2, dim2 + " " + core + " physics/geom", "an engine knows neither recordings nor the other engine"},
	{dim3, dim3 + " " + core + " physics/geom physics/geom3d", "an engine knows neither recordings nor the other engine"},
	{webrtc, webrtc, "that module does not require the library"},
}

// online are the packages outside the library's module. Only they may depend on a WebRTC stack.
const online = webrtc + " examples/sumo/..."

// windowless are the packages that must build without a graphics library.
const windowless patterns = "physics/... scenes/... render cmd/retrace examples/hello examples/hello3d examples/replay examples/volley/rules " +
	"examples/arena/rules examples/arena/bot examples/arena/lobby examples/arena/killcam " +
	"render/draw3d render/render3d/... testbed/pace testbed/session/... webrtc/... examples/sumo/rules examples/sumo/match"

// objection returns why a package of this module may not depend on an import path, or "".
func objection(pkg, path string) string {
	dependency, ours := strings.CutPrefix(path, module)
	isOnline := online.has(dependency) || strings.HasPrefix(path, "github.com/pion/") || strings.HasPrefix(path, "github.com/coder/")
	if isOnline && !online.has(pkg) {
		return "the library's go.mod does not require that"
	}
	if !ours {
		if windowless.has(pkg) && strings.Contains(path, "ebiten") {
			return "it must build without a window"
		}
		return ""
	}
	for _, rule := range confinements {
		if rule.packages.has(pkg) && !rule.mayUse.has(dependency) {
			return rule.reason
		}
	}
	if layer := layerOf(dependency); layer >= 0 && layer < layerOf(pkg) {
		return fmt.Sprintf("that is in a layer above its own, %q", layers[layerOf(pkg)])
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	const format = `{{if .GoFiles}}{{.ImportPath}} {{join .Deps " "}}{{end}}`
	var packages []string
	for line := range strings.Lines(run(t, ".", nil, "go", "list", "-tags=debugui", "-f", format, "work")) {
		paths := strings.Fields(line)
		pkg := strings.TrimPrefix(paths[0], module)
		packages = append(packages, pkg)
		if layerOf(pkg) < 0 {
			t.Errorf("%s is in no layer", pkg)
		}
		for _, path := range paths[1:] {
			if reason := objection(pkg, path); reason != "" {
				t.Errorf("%s depends on %s, but %s", pkg, strings.TrimPrefix(path, module), reason)
			}
		}
	}
	// A rule about a folder that has moved would hold nothing.
	for _, folder := range []patterns{core, record, dim2, dim3, webrtc} {
		if !slices.ContainsFunc(packages, folder.has) {
			t.Errorf("there is no package in %s", folder)
		}
	}
}

func TestTheCheckOfImportsRefusesEachWrongDirection(t *testing.T) {
	const internal = "physics/internal/"
	for _, wrong := range [][2]string{
		{internal + "core/snapshot", internal + "dim2/state"},
		{internal + "core/snapshot", internal + "dim3/state"},
		{internal + "core/tape", internal + "record/chunk"},
		{internal + "simd", "physics/geom"},
		{internal + "record/catalog", internal + "dim2/sim"},
		{internal + "record/catalog", "physics/geom"},
		{internal + "core/pool", "physics"},
		{internal + "dim2/sim", internal + "record/history"},
		{internal + "dim2/sim", internal + "dim3/sim"},
		{internal + "dim2/sim", "physics/geom3d"},
		{internal + "dim3/hull", "physics/geom3d"},
		{"physics/geom3d", internal + "dim3/state"},
		{"physics/geom3d", "physics"},
		{"physics/geom", "physics/geom3d"},
		{"physics/recording", "physics/rollback"},
		{"render", "scenes/kit"},
		{"scenes/kit", "scenes/platformer"},
		{"scenes/kit/art", "scenes/kit"},
		{"scenes/scenes2d", "scenes"},
		{"testbed/ui", "testbed/session"},
		{"testbed/panel", "testbed/app"},
		{"testbed/app", "testbed"},
		{"webrtc", "physics/rollback"},
		{"webrtc/internal/protocol", "webrtc/signaling"},
		{"cmd/retrace", "webrtc"},
	} {
		if objection(wrong[0], module+wrong[1]) == "" {
			t.Errorf("%s may depend on %s", wrong[0], wrong[1])
		}
	}
	if objection("scenes/kit", "github.com/hajimehoshi/ebiten/v2") == "" {
		t.Error("the scenes may depend on a window")
	}
	if objection("physics/rollback", "github.com/pion/webrtc/v4") == "" {
		t.Error("the library may depend on a WebRTC stack")
	}
}
