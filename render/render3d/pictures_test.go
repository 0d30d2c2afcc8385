package render3d_test

import (
	"flag"
	"image"
	"path/filepath"
	"testing"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

var pictures = flag.String("pictures", "", "write a PNG of each scene to this folder")

var gallery = []struct {
	name string
	fill scene
}{
	{"sampler", sampler},
	{"twoRuns", twoRuns},
	{"largePyramid", largePyramid},
	{"capsuleRain", capsuleRain},
	{"rockPile", rockPile},
	{"hills", hills},
	{"hillsFromAbove", hillsFromAbove},
	{"waves", waves},
	{"meshes", meshes},
	{"noFloor", noFloor},
}

func TestThePictureIsTheSameForAnyNumberOfWorkers(t *testing.T) {
	view := image.Rect(0, 0, 400, 250)
	if *pictures != "" {
		view = image.Rect(0, 0, 1280, 800)
	}
	var reused render3d.Renderer // What it drew before must not matter either.
	for _, entry := range gallery {
		t.Run(entry.name, func(t *testing.T) {
			var list render3d.List
			camera := entry.fill(&list, view)
			want := draw(&render3d.Renderer{Workers: 1}, &list, camera)
			for _, workers := range []int{2, 7} {
				reused.Workers = workers
				if n := differences(draw(&reused, &list, camera), want, 0); n > 0 {
					t.Errorf("with %d workers, %d pixels differ", workers, n)
				}
			}
			if *pictures != "" {
				if err := render.SavePNG(filepath.Join(*pictures, entry.name+".png"), want); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func draw(r *render3d.Renderer, l *render3d.List, c render3d.Camera) *image.RGBA {
	img := image.NewRGBA(c.View)
	r.Draw(img, l, c)
	return img
}

// differences counts the pixels in which a channel of two images differs by more than a tolerance.
func differences(a, b *image.RGBA, tolerance int) (count int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for k := range 4 {
			if d := int(a.Pix[i+k]) - int(b.Pix[i+k]); d > tolerance || -d > tolerance {
				count++
				break
			}
		}
	}
	return count
}
