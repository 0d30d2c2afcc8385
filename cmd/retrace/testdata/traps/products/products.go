// Package products has one case a function. The compiler fuses a product in just those whose names start with Fuses.
package products

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
)

type frame = *rollback.Frame[bool]

type body struct{ speed, place float32 }

func FusesInOneExpression(_ frame, a, b, c float32) float32 { return c - a*b } // want product

func FusesInAnAssignment(_ frame, p *body, dt float32) { p.place += p.speed * dt } // want product

func FusesAcrossStatements(_ frame, a, b, c float64) float64 {
	product := -(a * b) // want product
	return product + c
}

func FusesThroughAField(_ frame, p *body, drag, pull float32) {
	p.speed *= drag // want product
	p.speed += pull
}

func FusesAHalf(_ frame, a, c float32) float32 { return a/2 + c } // want product

func FusesInADoubling(_ frame, a, b float32) float32 { return a * b * 2 } // want product

func FusesInAVectorsSum(_ frame, v geom.Vec, a, b float32) geom.Vec {
	return v.Add(geom.Vec{X: a * b}) // want product
}

func times(a, b float32) (float32, bool) { return a * b, true } // want product

func FusesFromAResult(_ frame, a, b, c float32) float32 {
	product, _ := times(a, b)
	return product + c
}

func FusesInAClosure(_ frame, a, b, c float32) float32 {
	plus := func(x float32) float32 { return x + c }
	return plus(a * b) // want product
}

func Wrapped(_ frame, a, b, c float32) float32 { return float32(a*b) + c }

func OfConstants(_ frame, c float32) float32 { return 1.5*0.3 + c }

func OfIntegers(_ frame, a, b, c int32) int32 { return a*b + c }

func Divided(_ frame, a, c float32) float32 { return a/3 + c }

func Doubled(_ frame, a, c float32) float32 { return 2*a + c }

func NeverAdded(_ frame, a, b, c float32) bool { return a*b*c > 1 }

func OfAnotherField(_ frame, a, b float32) (float32, float32) {
	p := body{speed: a * b, place: a}
	return p.speed, p.place + b
}

func WithVectors(_ frame, v, w geom.Vec, a float32) geom.Vec { return v.Add(w.Scale(a)) }

func Replaced(_ frame, a, b, c float32) float32 {
	product := a * b
	product = float32(product)
	return product + c
}
