// Game uses the API widely, and prints what no later release may change. It was written against
// Retrace 0.1.0, and must never be changed. It writes its files to the folder that it is given.
package main

import (
	"log"
	"os"
)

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
	folder := os.Args[1]
	bodies()
	joints()
	queries()
	water()
	level(folder)
	rewind()
	refusals()
	match(folder)
}
