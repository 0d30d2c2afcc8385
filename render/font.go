package render

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

// Font picks a size and weight of the Go typeface. Its digits are all one width.
type Font struct {
	Size int // pixels to the em
	Bold bool
}

// Fonts keeps the faces that have been used. The zero value is ready. It is not
// safe for concurrent use.
type Fonts struct {
	faces map[Font]font.Face
}

// typefaces returns the two weights, by whether they are bold.
var typefaces = sync.OnceValue(func() map[bool]*opentype.Font {
	return map[bool]*opentype.Font{
		false: embedded(opentype.Parse(goregular.TTF)),
		true:  embedded(opentype.Parse(gobold.TTF)),
	}
})

// Face returns the face that draws f.
func (fs *Fonts) Face(f Font) font.Face {
	face, ok := fs.faces[f]
	if !ok {
		options := opentype.FaceOptions{Size: float64(max(f.Size, 1)), DPI: 72, Hinting: font.HintingNone}
		face = embedded(opentype.NewFace(typefaces()[f.Bold], &options))
		if fs.faces == nil {
			fs.faces = map[Font]font.Face{}
		}
		fs.faces[f] = face
	}
	return face
}

// Width returns the length of a line of text, in pixels.
func (fs *Fonts) Width(f Font, text string) int {
	return font.MeasureString(fs.Face(f), text).Ceil()
}

// shorten returns a text that is at most some pixels long, with an ellipsis if it was cut.
func (fs *Fonts) shorten(f Font, text string, width int) string {
	if fs.Width(f, text) <= width {
		return text
	}
	fitting := 0 // bytes
	for end := range text {
		if fs.Width(f, text[:end]+"…") > width {
			break
		}
		fitting = end
	}
	return text[:fitting] + "…"
}

// embedded unwraps a result that depends only on data compiled into the program.
func embedded[T any](value T, err error) T {
	if err != nil {
		panic("render: the built-in typeface is damaged: " + err.Error())
	}
	return value
}
