// Game uses the API of both engines widely, and prints what no later release may change. It was written against
// Retrace 0.2.0, and must never be changed. It writes its recordings to the folder that it is given.
package main

import (
	"log"
	"os"
)

const dt = 1.0 / 60

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
	check(os.Chdir(os.Args[1]))
	calls2D()
	bodies3D()
	joints3D()
	creatures3D()
	matter3D()
	branches3D()
	flight3D()
	match("match2d", newPeer2D)
	match("match3d", newPeer3D)
}
