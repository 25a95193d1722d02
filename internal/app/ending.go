package app

import (
	"fmt"
	"math"

	"driftless/game"
	"driftless/internal/replay"
	"driftless/internal/sound"
	"driftless/internal/ui"
	"driftless/levels"
	"driftless/render"
)

var endingLines = []string{
	"The core winks out, and the reactor sighs and cools.",
	"In the mines the lifts come to rest. On the dunes, the rigs go back to digging.",
	"For the first time in weeks, the only sound on Mars is the wind.",
	"The crew climbs out to watch the sun come up. Then it is back to work.",
}

// ending follows the campaign's last level: sunrise, the crew, and the totals.
type ending struct {
	crew []game.Look
	done func()
	age  float32 // seconds
}

const (
	endingLineSeconds = 2.6
	endingGround      = 262
)

func (e *ending) show(a *app) {
	e.age += float32(a.dt.Seconds())
	a.speaker.SetMusic(sound.MusicTitle)
	told := endingLineSeconds * float32(len(endingLines))
	e.drawDawn(a, min(e.age/told, 1))
	for i, look := range e.crew {
		// They walk on from the left, one after another, and then jump for joy.
		place := render.Width/2 + (float32(i)-float32(len(e.crew)-1)/2)*36
		x := min(place, place-render.Width+e.age*130-float32(len(e.crew)-i)*12)
		hop := max(a.Wave(1+float64(i%5)/9), 0) * 6
		if x == place && e.age < told {
			hop = 0
		}
		a.DrawLook(look, x, endingGround-hop, 2, a.Seconds+float64(i))
	}
	for i, line := range endingLines {
		a.Text(render.Width/2, 66+float32(i*15), line, render.TextStyle{Align: render.AlignCentre, Effect: render.Outlined,
			Fade: 1 - min(max(e.age-0.5-float32(i)*endingLineSeconds, 0), 1)})
	}
	label := "Skip"
	if e.age >= told {
		label = "Continue"
		a.Text(render.Width/2, 18, "The End", render.TextStyle{Font: render.FontHeading, Colour: ui.Accent, Align: render.AlignCentre, Effect: render.Outlined, Scale: 2})
		e.drawTotals(a)
	}
	a.Fill(ui.Screen, ui.Dark.Alpha(1-e.age))
	a.footer("Thank you for playing.", hint{ui.Accept, label})
	// Whoever was still hammering on jump should not skip it by accident.
	if e.age > 1.5 && a.Take(ui.Accept|ui.Back|ui.Menu) {
		if e.age < told {
			e.age = told
		} else {
			a.pop()
			a.later(e.done)
		}
	}
}

func (e *ending) drawDawn(a *app, light float32) {
	const band = 22
	for i, day := range []byte("nn2vvmmddeff") {
		a.Fill(ui.Box(0, float32(i*band), render.Width, band), render.Ink("000011112222"[i]).Mix(render.Ink(day), light))
	}
	for i := range 70 {
		x, y := float32(i*i*37%render.Width), float32(i*53%170)
		a.Fill(ui.Box(x, y, 1, 1), ui.Bright.Alpha((1-light*y/110)*(0.7+0.3*a.Wave(0.2+float64(i%7)/10))))
	}
	const radius = 44
	sunY := endingGround + radius - 96*light
	a.Glow(render.Width/2, sunY, 220, render.Ink('e').Alpha(0.6*light))
	a.disc(render.Vec{X: render.Width / 2, Y: float32(int(sunY))}, radius, render.Ink('g'))
	for layer, ink := range []byte("cb") {
		colour := render.Ink('1').Mix(render.Ink(ink), light)
		for x := 0; x < render.Width; x += 2 {
			top := float32(int(endingGround - dune(float64(x+layer*230))*float64(34-layer*16)))
			a.Fill(ui.Box(float32(x), top, 2, endingGround-top), colour)
		}
	}
	a.Fill(ui.Box(0, endingGround, render.Width, render.Height-endingGround), render.Ink('a'))
	a.Fill(ui.Box(0, endingGround, render.Width, 2), render.Ink('2').Mix(render.Ink('e'), light))
}

// dune is the height of a skyline, from 0 to 1.
func dune(x float64) float64 { return 0.5 + 0.35*math.Sin(x/61) + 0.15*math.Sin(x/23) }

// disc draws a circle in whole pixels.
func (a *app) disc(centre render.Vec, radius float32, colour render.Colour) {
	for y := -radius; y < radius; y++ {
		half := float32(math.Round(math.Sqrt(float64(radius*radius - (y+0.5)*(y+0.5)))))
		a.Fill(ui.Box(centre.X-half, centre.Y+y, 2*half, 1), colour)
	}
}

func (e *ending) drawTotals(a *app) {
	var time game.Frame
	var finished, coins, allCoins, secrets, allSecrets int
	progress := a.store.Progress()
	for _, name := range levels.Campaign() {
		lv := must(levels.Builtin(name))
		record := progress.Record(name, lv.Hash())
		levelCoins, levelSecrets := treasure(lv)
		if progress.Finished(name) {
			finished++
		}
		time, coins, secrets = time+record.Best, coins+record.Coins, secrets+record.Secrets
		allCoins, allSecrets = allCoins+levelCoins, allSecrets+levelSecrets
	}
	for i, figure := range [][2]string{
		{"Levels", fmt.Sprintf("%d/%d", finished, len(levels.Campaign()))}, {"Best times", replay.Clock(time)},
		{"Coins", fmt.Sprintf("%d/%d", coins, allCoins)}, {"Secrets", fmt.Sprintf("%d/%d", secrets, allSecrets)},
	} {
		x := float32(110 + i*140)
		a.LabelCentre(x, 282, figure[0], render.Ink('f'))
		a.Heading(x, 298, figure[1], ui.Bright, render.AlignCentre)
	}
}
