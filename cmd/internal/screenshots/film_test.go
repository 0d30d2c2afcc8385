package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"testing"
	"time"
)

func TestAFilmPlaysBackEachPictureThoughItStoresOnlyChanges(t *testing.T) {
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	f := clip{colors: 15}
	for dot := range 3 {
		picture := image.NewRGBA(image.Rect(0, 0, 8, 8))
		draw.Draw(picture, picture.Rect, image.NewUniform(blue), image.Point{}, draw.Src)
		picture.SetRGBA(dot, 0, red)
		f.add(picture, time.Duration(dot+1)*time.Second, "")
	}
	data, err := encodeGIF(f)
	if err != nil {
		t.Fatal(err)
	}
	movie, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil || !slices.Equal(movie.Delay, []int{100, 200, 300}) {
		t.Fatalf("it decodes as %+v, with the error %v", movie, err)
	}
	screen := image.NewRGBA(movie.Image[0].Rect)
	for n, frame := range movie.Image {
		draw.Draw(screen, screen.Rect, frame, image.Point{}, draw.Over)
		if !bytes.Equal(screen.Pix, f.frames[n].(*image.RGBA).Pix) {
			t.Errorf("frame %d plays back as another picture", n)
		}
		if _, _, _, alpha := frame.At(7, screen.Rect.Max.Y-1).RGBA(); n > 0 && alpha != 0 {
			t.Errorf("frame %d stores a pixel that has not changed", n)
		}
	}
}
