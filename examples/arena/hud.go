package main

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/retrace/retrace/examples/arena/lobby"
	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
)

var (
	smallFont  = render.Font{Size: 15}
	nameFont   = render.Font{Size: 19, Bold: true}
	bannerFont = render.Font{Size: 56, Bold: true}

	dim = render.Mix(steel, white, 0.4)
)

// drawHUD draws the score, the keys and the banners.
func (w *window) drawHUD(v *view) {
	if w.replay != nil {
		w.drawKillCamBars()
		return
	}
	w.drawScore(v)
	w.drawKeys()
	w.drawNameTags(v)

	score := &w.match.Game.Score
	frames := v.state.Elapsed
	switch phase := v.state.Phase; {
	case w.match.Waiting() != "":
		w.banner("One moment", w.match.Waiting(), white)
	case phase == rules.Ready:
		w.banner(fmt.Sprint("Round ", score.Round), fmt.Sprintf("Shoot or stomp the others. %d rounds win the match.", rules.WinsNeeded), white)
	case phase == rules.Fight && frames < 30:
		w.text(width/2, 215, "Fight!", bannerFont, faded(white, 2-float32(frames)/15))
	case phase == rules.Fight && frames >= rules.SuddenDeath-60 && frames < rules.SuddenDeath+40:
		w.text(width/2, 215, "Sudden death", bannerFont, alarm)
	case phase == rules.Result && score.Winner == rules.Nobody:
		w.banner("A draw", "Nobody is left standing.", white)
	case phase == rules.Result && score.MatchOver():
		w.banner(teams[score.Winner].name+" wins the match!", "Another begins in a moment.", teamColor(score.Winner))
	case phase == rules.Result:
		w.banner(teams[score.Winner].name+" wins the round", fmt.Sprintf("%d of %d", score.Wins[score.Winner], rules.WinsNeeded), teamColor(score.Winner))
	case len(score.Kills) > 0:
		if last := score.Kills[len(score.Kills)-1]; v.world.StepCount() < last.Step+120 {
			w.text(width/2, 92, describe(last), nameFont, teamColor(last.Killer))
		}
	}
}

// drawScore gives each player a name, and a dot for each round that wins the match.
func (w *window) drawScore(v *view) {
	const pitch = 270
	wins := w.match.Game.Score.Wins
	for player, won := range wins {
		x := width/2 + pitch*(float32(player)-float32(len(wins)-1)/2)
		c := teams[player].color
		if !v.world.Character(v.state.Archers.At(player).Character).Enabled() {
			c = render.Mix(c, stone, 0.6)
		}
		w.hud.Shape([]render.Point{{X: x - 100, Y: 29}, {X: x + 100, Y: 29}}, 19, render.Paint{Fill: ink})
		w.hud.Text(render.Point{X: x - 104, Y: 36}, teams[player].name, nameFont, c)
		w.text(x-27, 35, w.role(player), smallFont, steel)
		for round := range rules.WinsNeeded {
			paint := render.Paint{Edge: faded(c, 0.6), Width: 2}
			if round < won {
				paint = render.Paint{Fill: teams[player].color}
			}
			w.hud.Shape([]render.Point{{X: x + 14 + 21*float32(round), Y: 29}}, 8, paint)
		}
	}
}

func (w *window) role(player int) string {
	switch {
	case w.match.Session.Player(player).Status == rollback.Dropped:
		return "left"
	case w.match.Seats[player] == lobby.Bot:
		return "bot"
	case w.match.Seats[player].Remote():
		return "peer"
	case len(w.match.People) == 1:
		return "you"
	default:
		return fmt.Sprint("P", 1+slices.Index(w.match.People, player))
	}
}

// drawNameTags points out the people's archers as a round begins, since the places are dealt by lot.
func (w *window) drawNameTags(v *view) {
	starting := v.state.Phase == rules.Ready || v.state.Phase == rules.Fight && v.state.Elapsed < 60
	if !starting {
		return
	}
	for _, player := range w.match.People {
		feet := v.place(v.world.Character(v.state.Archers.At(player).Character).Body())
		tip := v.camera.ToScreen(offset(feet, 0, 2+0.08*v.wave(2, 0)))
		w.hud.Shape([]render.Point{tip, {X: tip.X - 8, Y: tip.Y - 10}, {X: tip.X + 8, Y: tip.Y - 10}}, 1, render.Paint{Fill: teamColor(player)})
		w.text(tip.X, tip.Y-18, w.role(player), nameFont, white)
	}
}

func (w *window) drawKeys() {
	people := w.match.People
	for person, player := range people {
		x := width * (float32(person) + 0.5) / float32(len(people))
		w.text(x, height-32, w.controls.help(person), smallFont, teamColor(player))
	}
	line := "Up and down aim · Down crouches, or drops with jump · Jump off walls and ropes · F1 debug panel · Esc quits"
	if rollbacks := w.match.Session.Stats().Rollbacks; rollbacks > 0 {
		smoothing := "on"
		if w.smoother.Off {
			smoothing = "off"
		}
		line += fmt.Sprintf(" · F2 smoothing is %s · %d rollbacks", smoothing, rollbacks)
	}
	w.text(width/2, height-11, line, smallFont, dim)
}

func (w *window) drawKillCamBars() {
	const bar = 56
	w.hud.Rect(image.Rect(0, 0, width, bar), ink)
	w.hud.Rect(image.Rect(0, height-bar, width, height), ink)
	w.hud.Shape([]render.Point{{X: 36, Y: bar / 2}}, 8, render.Paint{Fill: alarm})
	w.hud.Text(render.Point{X: 54, Y: bar/2 + 7}, "KILL-CAM", nameFont, white)
	w.text(width/2, height-19, describe(w.replay.Kill), render.Font{Size: 26, Bold: true}, teamColor(w.replay.Kill.Killer))
}

func describe(k rules.Kill) string {
	victim := teams[k.Victim].name
	switch {
	case k.Cause == rules.ByPress:
		return "The press flattens " + victim
	case k.Cause == rules.ByLeaving:
		return victim + " has left the game"
	case k.Killer == rules.Nobody:
		return "A bomb falls on " + victim
	case k.Killer == k.Victim:
		return victim + " needs no enemies"
	default:
		verbs := map[rules.Cause]string{rules.ByArrow: " shoots ", rules.ByBomb: " blows up ", rules.ByStomp: " stomps on "}
		return teams[k.Killer].name + verbs[k.Cause] + victim
	}
}

func (w *window) banner(title, subtitle string, c color.NRGBA) {
	half := float32(max(w.fonts.Width(bannerFont, title), w.fonts.Width(smallFont, subtitle)))/2 + 24
	corners := []render.Point{{X: width/2 - half, Y: 165}, {X: width/2 + half, Y: 165}, {X: width/2 + half, Y: 248}, {X: width/2 - half, Y: 248}}
	w.hud.Shape(corners, 18, render.Paint{Fill: faded(ink, 0.88), Edge: c, Width: 2})
	w.text(width/2, 215, title, bannerFont, c)
	w.text(width/2, 247, subtitle, smallFont, dim)
}

// text draws a line that is centered on x.
func (w *window) text(x, y float32, s string, font render.Font, c color.NRGBA) {
	w.hud.Text(render.Point{X: x - float32(w.fonts.Width(font, s))/2, Y: y}, s, font, c)
}
