// Package assets holds the files that are compiled into the programs. The first lines
// of each describe its format.
package assets

import _ "embed"

// PlatformerLevel is the level of the platformer scene.
//
//go:embed platformer.level
var PlatformerLevel string

// PlatformerArt is its sprites.
//
//go:embed platformer.art
var PlatformerArt string

// PropsArt is the sprites of the other scenes.
//
//go:embed props.art
var PropsArt string
