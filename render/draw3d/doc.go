// Package draw3d draws the worlds of package physics3d. It is to them what package render is to
// 2D worlds, and has its colors and its overlays.
//
// [World] and [Overlays] add to a display list of package render3d, which makes the picture.
// [Poses] and [Blend] draw bodies between two steps. [Image] does it all in one call.
//
// The package only reads worlds, and needs no window.
package draw3d
