package lobby

import (
	"github.com/retrace/retrace/examples/arena/bot"
	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics/rollback"
)

// Peer is one copy of the game, with the session that runs it.
type Peer struct {
	Game    *rules.Game
	Session *rollback.Session[rules.Input]

	bots   []*bot.Bot    // for each local player, or nil for a person
	inputs []rules.Input // for each local player
}

// start begins the peer's session, with a bot for each of its players who is not a person.
func (p *Peer) start(config rollback.Config[rules.Input], seats []Seat, seed uint64) (err error) {
	p.bots = make([]*bot.Bot, len(config.Local))
	p.inputs = make([]rules.Input, len(config.Local))
	for i, player := range config.Local {
		if seats[player] == Bot {
			p.bots[i] = bot.New(p.Game, player, seed)
		}
	}
	config.Folder = "."
	config.FailOnOutsideChange = true
	p.Session, err = rollback.New(config)
	return err
}

// advance is one tick, with an input for each person at this peer.
func (p *Peer) advance(people []rules.Input) (taken bool, err error) {
	for i, b := range p.bots {
		if b != nil {
			p.inputs[i] = b.Input()
			continue
		}
		p.inputs[i] = people[0]
		people = people[1:]
	}
	return p.Session.Advance(p.inputs...)
}

func (p *Peer) close() error {
	if p.Session == nil {
		return nil
	}
	return p.Session.Close()
}
