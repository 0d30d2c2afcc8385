// Package scenes2d has the scenes that each show one side of the 2D engine: bodies, joints or
// water. A scene is one file, with any art of its own in a second.
package scenes2d
