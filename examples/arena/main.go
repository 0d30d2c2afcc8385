// Arena is a fight of archers for two to four: people, bots, or both.
//
//	go run ./examples/arena                        # you against three bots
//	go run ./examples/arena -seats me,me,bot       # two people here, on keys or gamepads
//	go run ./examples/arena -lag 120ms             # the bots play over a simulated network
//
// Over UDP, each peer listens at an address, and names the others' in their seats:
//
//	go run ./examples/arena -listen :7000 -seats me,:7001,bot
//	go run ./examples/arena -listen :7001 -seats :7000,me,:7000
//
// The keys are on the screen. F1 shows the debug panel, and F2 switches smoothing.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/examples/arena/lobby"
)

func main() {
	var o lobby.Options
	flag.StringVar(&o.Seats, "seats", "me,bot,bot,bot", "a `list` of who plays each archer: me, bot, or the address of another peer")
	flag.StringVar(&o.Listen, "listen", "", "the `address` of this peer, such as :7000, or 0.0.0.0:7000 for other machines")
	flag.DurationVar(&o.Lag, "lag", 0, "put the bots behind a simulated network with this `delay` each way, such as 120ms")
	flag.Uint64Var(&o.Seed, "seed", 1, "the `number` that decides places and pickups; peers must give the same")
	flag.Parse()
	if err := play(o); err != nil {
		fmt.Fprintln(os.Stderr, "arena:", err)
		os.Exit(1)
	}
}

func play(o lobby.Options) (err error) {
	if flag.NArg() > 0 {
		return fmt.Errorf("%q is not a flag; -help lists them", flag.Arg(0))
	}
	w, err := newWindow(o)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.match.Close()) }()

	ebiten.SetWindowTitle("Arena")
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS) // one Update for each Draw: the clock does the pacing
	return ebiten.RunGame(w)
}
