package rules_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/retrace/retrace/examples/arena/bot"
	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/rollback"
)

// botGame is a game with a bot for each seat.
type botGame struct {
	*rules.Game
	bots []*bot.Bot
}

func newBotGame(t *testing.T, players int, seed uint64) botGame {
	t.Helper()
	game, err := rules.New(players, seed)
	if err != nil {
		t.Fatal(err)
	}
	g := botGame{Game: game}
	for player := range players {
		g.bots = append(g.bots, bot.New(game, player, seed))
	}
	return g
}

func (g botGame) strictConfig() rollback.Config[rules.Input] {
	config := g.Config()
	config.FailOnRefusal = true
	config.FailOnOutsideChange = true
	return config
}

// playRound plays until a round is decided, and fails if that takes over a minute.
func (g botGame) playRound(t *testing.T) {
	t.Helper()
	f := rollback.Frame[rules.Input]{Inputs: make([]rules.Input, len(g.bots))}
	for range 60 * 60 {
		for player, b := range g.bots {
			f.Inputs[player] = b.Input()
		}
		if err := errors.Join(g.Step(&f), g.World.LastMisuse()); err != nil {
			t.Fatal(err)
		}
		if s := g.State(); s.Phase == rules.Decided && s.Elapsed == 0 {
			return
		}
	}
	t.Fatalf("the round does not end: %+v", g.Score)
}

func TestFourBotsPassTheSyncTest(t *testing.T) {
	g := newBotGame(t, 4, 1)
	if err := rollback.SyncTest(g.strictConfig(), 1200, func(_, player int) rules.Input { return g.bots[player].Input() }); err != nil {
		t.Fatal(err)
	}
	if g.Score.Round < 2 {
		t.Errorf("the test does not reach a second round: %+v", g.Score)
	}
}

func TestBotsFinishRoundsAndEverySeatWinsSome(t *testing.T) {
	const rounds = 40
	for _, players := range []int{2, 4} {
		g := newBotGame(t, players, 7)
		wins := make([]int, players)
		causes := map[rules.Cause]int{}
		for range rounds {
			g.playRound(t)
			if g.Score.Winner != rules.Nobody {
				wins[g.Score.Winner]++
			}
			for _, k := range g.Score.Kills {
				causes[k.Cause]++
			}
		}
		if slices.Min(wins) < rounds/players/3 {
			t.Errorf("the seats win %v", wins)
		}
		if causes[rules.ByArrow] == 0 || causes[rules.ByStomp] == 0 || causes[rules.ByBomb] == 0 {
			t.Errorf("the kills by cause are %v", causes)
		}
	}
}

// network is four peers with a bot each, on a bad link.
type network struct {
	link     rollback.Link
	games    [4]botGame
	sessions [4]*rollback.Session[rules.Input]
}

// newNetwork returns peers whose sessions end at a frame. Each calls after at the end of every run of a frame.
func newNetwork(t *testing.T, lastFrame int, after func(player, frame int, g botGame)) *network {
	t.Helper()
	n := &network{link: rollback.Link{Peers: 4, Delay: 3, Jitter: 2, Loss: 0.15, Reorder: 0.1}}
	for player := range n.games {
		g := newBotGame(t, 4, 1)
		config := g.strictConfig()
		config.Local = []int{player}
		config.Transport = n.link.Transport(player)
		config.Folder = t.TempDir()
		config.Step = func(f *rollback.Frame[rules.Input]) error {
			if f.Number == lastFrame {
				f.End()
			}
			defer after(player, f.Number, g)
			return g.Step(f)
		}
		session, err := rollback.New(config)
		if err != nil {
			t.Fatal(err)
		}
		n.games[player] = g
		n.sessions[player] = session
	}
	return n
}

// play runs the peers until all have ended, or one fails.
func (n *network) play() error {
	for range 6000 {
		ended := true
		for player, session := range n.sessions {
			if _, err := session.Advance(n.games[player].bots[player].Input()); err != nil {
				return err
			}
			ended = ended && session.Ended()
		}
		if ended {
			return nil
		}
		n.link.Tick()
	}
	return errors.New("the sessions do not end")
}

func TestFourPeersOnALossyLinkEndOnOneHash(t *testing.T) {
	n := newNetwork(t, 1500, func(int, int, botGame) {})
	if err := n.play(); err != nil {
		t.Fatal(err)
	}
	first := n.games[0]
	for player, session := range n.sessions {
		g := n.games[player]
		if g.World.Hash() != first.World.Hash() || !slices.Equal(g.Score.Wins, first.Score.Wins) {
			t.Errorf("player %d ends on %x with %v, and player 0 on %x with %v", player, g.World.Hash(), g.Score.Wins, first.World.Hash(), first.Score.Wins)
		}
		if session.LastOutsideChange() != nil || session.Stats().Rollbacks == 0 {
			t.Errorf("player %d ends with %v and %+v", player, session.LastOutsideChange(), session.Stats())
		}
	}
	if slices.Max(first.Score.Wins) == 0 {
		t.Error("no round was won")
	}
}

func TestAScoreThatDiffersAtOnePeerIsADesync(t *testing.T) {
	n := newNetwork(t, 200, func(player, frame int, g botGame) {
		if player == 2 && frame == 50 {
			g.Score.Wins[2]++
		}
	})
	err := n.play()
	if desync, ok := errors.AsType[*rollback.DesyncError](err); !ok || desync.Frame != 60 || !desync.Parts.Has(physics.PartGame) {
		t.Errorf("the match ends with %v", err)
	}
}
