// Package render draws a physics world. It only reads the world, so drawing
// never changes a run.
//
// [Image] makes a picture in one call. A program that draws every frame keeps a
// [Camera] and a [List], fills the list with [List.World], and hands it to a
// back end: [Rasterize] here, or the Ebiten one in render/ebitenrender. Both
// draw the same triangles. [Poses] blends between two fixed steps, and a [Smoother]
// also eases away the corrections of a rollback session.
//
// [List.Overlays] adds contacts, joints, colliders and the like, over the world's picture
// or over a game's own art. [List.Figures] adds the game's debug drawing.
//
// The world is in meters with y up, or down after [Camera.Upright] if it was made so.
// The screen is in pixels with y down.
package render
