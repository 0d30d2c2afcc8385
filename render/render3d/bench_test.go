//go:build unix

package render3d_test

import (
	"fmt"
	"image"
	"syscall"
	"testing"
	"time"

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
		for _, size := range []image.Point{{1280, 800}, {1920, 1080}} {
			b.Run(fmt.Sprintf("%s/%dx%d", entry.name, size.X, size.Y), func(b *testing.B) {
				var list render3d.List
				var renderer render3d.Renderer
				img := image.NewRGBA(image.Rectangle{Max: size})
				frame := func() {
					list.Reset()
					renderer.Draw(img, &list, entry.fill(&list, img.Rect))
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
}
