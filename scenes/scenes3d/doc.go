// Package scenes3d has the scenes that each show a part of the 3D engine.
package scenes3d
