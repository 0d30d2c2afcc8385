// Package draw3d draws the worlds of package physics3d. It is to them what package render is to
// 2D worlds, and has its colors and its overlays.
//
// [World] and [Overlays] add to a display list of package render3d, which makes the picture.
// [Poses] and [Blend] draw bodies between two steps, and a [Smoother] also eases away the corrections
// of a rollback session. [Image] makes a picture in one call.
//
// The package only reads worlds, and needs no window.
package draw3d
