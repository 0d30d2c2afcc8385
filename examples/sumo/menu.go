package main

import (
	"context"
	"fmt"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/retrace/retrace/examples/sumo/match"
	"github.com/retrace/retrace/webrtc"
)

// menu is the screen on which a code is typed.
type menu struct {
	code     string
	problem  error        // why the last room was left, or was not entered
	entering chan arrival // not nil while the server is being asked
}

type arrival struct {
	match *match.Match
	err   error
}

// enter asks for a seat, on another goroutine, so that the window goes on.
func (w *window) enter() {
	entering := make(chan arrival, 1)
	w.menu.entering = entering
	w.menu.problem = nil
	code, options := w.menu.code, w.options
	go func() {
		m, err := match.Enter(context.Background(), code, options)
		entering <- arrival{m, err}
	}()
}

func (w *window) updateMenu() {
	if w.menu.entering != nil {
		w.awaitSeat()
		return
	}
	for _, r := range ebiten.AppendInputChars(nil) {
		if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) && len(w.menu.code) < webrtc.CodeLength {
			w.menu.code += string(unicode.ToUpper(r))
		}
	}
	pressed := inpututil.IsKeyJustPressed
	switch {
	case pressed(ebiten.KeyBackspace) && w.menu.code != "":
		w.menu.code = w.menu.code[:len(w.menu.code)-1]
	case pressed(ebiten.KeyEscape):
		w.menu = menu{}
	case pressed(ebiten.KeyUp):
		w.options.Players = min(w.players()+1, webrtc.MaxPlayers)
	case pressed(ebiten.KeyDown):
		w.options.Players = max(w.players()-1, 2)
	case pressed(ebiten.KeyTab):
		w.options.Spectate = !w.options.Spectate
	case pressed(ebiten.KeyEnter):
		w.enter()
	}
}

// players returns how many a new room is for.
func (w *window) players() int { return max(w.options.Players, 2) }

func (w *window) awaitSeat() {
	select {
	case a := <-w.menu.entering:
		w.menu.entering = nil
		w.menu.problem = a.err
		w.match = a.match
		if a.err == nil {
			w.menu.code = a.match.Room.Code()
			fmt.Println("room", w.menu.code) // from where it can be copied
		}
	default:
	}
}
