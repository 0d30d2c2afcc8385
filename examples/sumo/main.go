// Sumo is a game of shoving for two to four, who meet by a room code: natively, or in a browser.
//
//	go run ./examples/sumo/web            # the signaling server, and the game as a page
//	go run ./examples/sumo                # a menu, to make a room or type a code
//	go run ./examples/sumo -room K7MQ4X   # or straight into a room; add -watch to look on
//
// A player who has crashed or left comes back with the same code. Between homes, name a STUN
// server with -ice.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/webrtc"
)

func main() {
	w := &window{options: webrtc.Options{Spectators: 4}}
	flag.StringVar(&w.options.Server, "server", "ws://127.0.0.1:7600", "the signaling server's `URL`")
	flag.StringVar(&w.menu.code, "room", "", "join the room with this `code`")
	flag.IntVar(&w.options.Players, "new", 0, "make a room for this many `players`")
	flag.BoolVar(&w.options.Spectate, "watch", false, "be a spectator")
	flag.BoolVar(&w.options.Loopback, "loopback", false, "connect only to peers on this machine")
	flag.BoolVar(&w.bot, "bot", false, "let a bot play")
	flag.Func("ice", "a STUN or TURN `server`, such as stun:HOST:3478 or turn:HOST:3478,USER,PASSWORD; may be repeated", func(text string) error {
		url, login, _ := strings.Cut(text, ",")
		user, password, _ := strings.Cut(login, ",")
		w.options.ICEServers = append(w.options.ICEServers, webrtc.ICEServer{URL: url, Username: user, Password: password})
		return nil
	})
	flag.Parse()
	if err := play(w); err != nil {
		fmt.Fprintln(os.Stderr, "sumo:", err)
		os.Exit(1)
	}
}

func play(w *window) error {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("%q is not a flag; -help lists them", flag.Arg(0))
	case w.menu.code != "" && w.options.Players != 0:
		return errors.New("give -room or -new, not both")
	case w.menu.code != "" || w.options.Players != 0:
		w.enter()
	}
	ebiten.SetWindowTitle("Sumo")
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	err := ebiten.RunGame(w)
	if w.match != nil {
		err = errors.Join(err, w.match.Close())
	}
	return err
}
