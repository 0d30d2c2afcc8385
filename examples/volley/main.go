// Volley is a ball game for two, on one keyboard or over UDP with rollback.
//
//	go run ./examples/volley                # both players here
//	go run ./examples/volley -host :7000    # or one here,
//	go run ./examples/volley -join :7000    # and one there
//	go run ./examples/volley -watch :7000   # and up to three who watch, from any time on
//
// A player whose program has stopped comes back with the same flags and -rejoin.
//
// Between machines, host at 0.0.0.0:7000, and join at the host's address. With -bug, the
// peers part at the first serve, and each saves a recording for "retrace diff".
// F1 shows the debug panel.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/examples/volley/rules"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render/debugpanel"
)

var (
	host   = flag.String("host", "", "play on the left, and wait for a guest at this `address`, such as :7000")
	join   = flag.String("join", "", "play on the right, against the host at this `address`")
	watch  = flag.String("watch", "", "watch the match of the host at this `address`")
	rejoin = flag.Bool("rejoin", false, "with -host or -join, come back into a match that is under way")
	record = flag.String("record", "", "record the match to this `file`")
	buggy  = flag.Bool("bug", false, "plant a desync")
)

func main() {
	flag.Parse()
	if err := play(); err != nil {
		fmt.Fprintln(os.Stderr, "volley:", err)
		os.Exit(1)
	}
}

func play() (err error) {
	game, err := rules.New(1)
	if err != nil {
		return err
	}
	game.Buggy = *buggy
	w := &window{game: game, rippleSize: 1, online: *host+*join+*watch != ""}
	config := rollback.Config[rules.Input]{World: game.World, Step: game.Step, Version: "volley 1", Folder: ".", Rejoin: *rejoin}

	if w.online {
		var udp *rollback.UDP
		udp, w.player, err = connect()
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, udp.Close()) }()
		config.Transport = udp
		config.Spectate = w.player == rollback.Spectator
		if !config.Spectate {
			config.Local = []int{w.player}
		}
		config.Delay = 1
	}
	if *record != "" {
		config.Recorder, err = recording.Create(*record, game.World, recording.Options{CallSites: true})
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, config.Recorder.Close()) }()
	}
	w.session, err = rollback.New(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.session.Close()) }()
	w.session.Recorder().Label(game.Ball, "ball")
	w.panel = debugpanel.Panel{World: game.World, Session: w.session, Rows: w.addRows, Hidden: true}

	ebiten.SetWindowTitle("Volley")
	ebiten.SetWindowSize(width, height)
	return ebiten.RunGame(w)
}

// connect opens the socket that the flags ask for, and says who plays here.
func connect() (udp *rollback.UDP, player int, err error) {
	const guests = 4 // the other player, and spectators
	switch {
	case *host != "" && *join+*watch == "":
		udp, err = rollback.HostUDP(*host, guests)
		return udp, 0, err
	case *host+*watch == "":
		udp, err = rollback.DialUDP(*join)
		return udp, 1, err
	case *host+*join == "":
		udp, err = rollback.DialUDP(*watch)
		return udp, rollback.Spectator, err
	}
	return nil, 0, errors.New("give only one of -host, -join and -watch")
}
