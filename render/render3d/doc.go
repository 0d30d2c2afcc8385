// Package render3d draws 3D shapes into an image, with no GPU or display. So a window, a PNG and a
// test all get the same picture.
//
// A program keeps a [Camera], a [List] and a [Renderer]. For each frame it resets the list, adds
// shapes, lines and points, and calls [Renderer.Draw]. After that, [Renderer.Pick] tells what a
// pixel shows. Labels and panels go on top with package render, at the points that
// [Camera.ToScreen] gives.
//
// Solid shapes are lit by a fixed sun and by the sky, cast soft shadows, and fade towards the
// horizon. Boxes, hulls and meshes show their creases. Spheres and capsules have darker patches that
// show how they turn.
//
// A [Paint] gives the other looks:
//
//	Paint{Fill: render.Dynamic}                       // a solid
//	Paint{Fill: gray, Grid: true}                     // the ground
//	Paint{Fill: color.NRGBA{250, 214, 96, 60}}        // a sensor, or water
//	Paint{Edge: render.Ghost}                         // a second run, over the first
//	Paint{Edge: render.Ghost, Through: 0.6}           // a shape that differs, seen through others
//	Paint{Fill: faintWhite, Edge: white, Width: 2}    // the selection, added beside its solid
//
// The world is in meters with y up. The screen is in pixels with y down. The picture does not depend
// on the number of workers, but its pixels may differ between processors and between releases.
package render3d
