// Package assets holds the files that are compiled into the programs.
package assets

import _ "embed"

// PlatformerLevel is the level of the platformer scene. Its first lines
// describe its format.
//
//go:embed platformer.level
var PlatformerLevel string
