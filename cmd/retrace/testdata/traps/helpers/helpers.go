// Package helpers knows no world. A line with "want" has a trap of each kind that it names, once a game calls it.
package helpers

import (
	crypto "crypto/rand"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"sync"
	"time"
)

func Lerp(a, b, t float32) float32 { return a + (b-a)*t } // want product

func Scaled(a, b float32) float32 { return a * b } // want product

func Bob(t float64) float64 { return wave(t) }

func wave(t float64) float64 { return math.Sin(t) } // want math

func Total(weights map[int]float32) (sum float32) {
	for _, w := range weights { // want map
		sum += w
	}
	return sum
}

func First(weights map[int]float32) int {
	return slices.Collect(maps.Keys(weights))[0] // want map
}

func Age(born time.Time) float32 { return float32(time.Since(born).Seconds()) } // want clock

func Jitter() float32 { return rand.Float32() } // want random

func Secret() byte { return crypto.Text()[0] } // want random

func Both(a, b func()) {
	var group sync.WaitGroup
	group.Go(a) // want goroutine
	go b()      // want goroutine
	group.Wait()
}

var table [16]float64

func init() {
	for i := range table {
		table[i] = math.Exp(float64(i)) // want math
	}
}

func Falloff(i int) float64 { return table[i] }

func Mix[T float32 | float64](a, b T) T { return a*b + a } // want product

// Unused has traps that nothing passes to a world.
func Unused(t float64) float64 { return math.Cos(t)*t + float64(time.Now().Unix()) }

// Sparkle is called only by drawing code.
func Sparkle(t float64) float64 { return math.Tan(t) + rand.Float64() }

// Safe does what looks like a trap, and is none.
func Safe(weights map[int]float32, seed uint64) (sum float32) {
	var keys []int
	count := 0
	doubled := map[int]float32{}
	for key, w := range weights {
		if w > 0 {
			keys = append(keys, key)
			count++
		}
		doubled[key] = w + w
	}
	sort.Ints(keys)
	for _, key := range slices.Sorted(maps.Keys(weights)) {
		sum += float32(weights[key] * 3)
	}
	collected := slices.Collect(maps.Keys(weights))
	slices.Sort(collected)
	return sum + float32(math.Sqrt(math.Abs(float64(count)))) + rand.New(rand.NewPCG(seed, 1)).Float32()
}

func Excused(t float64) float64 {
	//retrace:ignore A comment alone excuses the next line.
	t = math.Log(t)
	t = math.Log2(t)     // retrace:ignore One after code excuses that line,
	return math.Log10(t) // want math
}

// Profile is excused as a whole.
//
//retrace:ignore
func Profile() time.Duration {
	start := time.Now()
	return time.Since(start)
}

// Slow is excused where it is called.
func Slow() int64 { return time.Now().Unix() }
