//go:build unix

package render3d_test

import (
	"fmt"
	"image"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkFrame fills a list and draws it. Beside the time that passes it reports the processor time
// of all workers together, which other programs disturb less.
func BenchmarkFrame(b *testing.B) {
	for _, entry := range gallery {
		benchmarkScene(b, entry.name, entry.fill)
	}
	benchmarkScene(b, "largePyramidAndGhost", func(l *render3d.List, view image.Rectangle) render3d.Camera {
		wall(l, render3d.Paint{Edge: render.Ghost})
		return largePyramid(l, view)
	})
	benchmarkScene(b, "millionTriangles", func(l *render3d.List, view image.Rectangle) render3d.Camera {
		l.Shape(fineRing(), at(0, 0, 0), static, 1)
		return render3d.Fit(fineRing().Bounds(), view)
	})
}

var fineRing = sync.OnceValue(func() geom3d.Mesh { return torus(1000, 500) })

func benchmarkScene(b *testing.B, name string, fill scene) {
	var list render3d.List
	var renderer render3d.Renderer
	for _, size := range []image.Point{{1280, 800}, {1920, 1080}} {
		b.Run(fmt.Sprintf("%s/%dx%d", name, size.X, size.Y), func(b *testing.B) {
			img := image.NewRGBA(image.Rectangle{Max: size})
			frame := func() {
				list.Reset()
				renderer.Draw(img, &list, fill(&list, img.Rect))
			}
			frame()
			b.ReportAllocs()
			start := processorTime(b)
			for b.Loop() {
				frame()
			}
			b.ReportMetric((processorTime(b)-start).Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}

// BenchmarkPrepare times a list's first meeting with a mesh of a million triangles.
func BenchmarkPrepare(b *testing.B) {
	mesh := fineRing()
	start := processorTime(b)
	for b.Loop() {
		new(render3d.List).Shape(mesh, at(0, 0, 0), static, 1)
	}
	b.ReportMetric((processorTime(b)-start).Seconds()*1000/float64(b.N), "cpu-ms/op")
}
