package render

import (
	"math"
	"slices"

	"driftless/game"
)

var (
	youIcon    = SpriteNamed("hud-you")
	arrowIcon  = SpriteNamed("hud-arrow")
	sleepIcon  = SpriteNamed("hud-sleep")
	markerIcon = SpriteNamed("hud-marker")
)

// How long things stay up, in seconds.
const (
	emoteSeconds  = 2.5
	markerSeconds = 6
)

type shownEmote struct {
	kind EmoteKind
	left float32
}

type shownMarker struct {
	at   Vec
	left float32
}

func (h *hud) advanceSpeech(in *Input, dt float32) {
	for slot := range h.emotes {
		h.emotes[slot].left -= dt
		h.markers[slot].left -= dt
		if in.After.Players[slot].Stance == game.Absent {
			h.emotes[slot].left, h.markers[slot].left = 0, 0
		}
	}
	for _, e := range in.HUD.Emotes {
		if e.Slot < game.MaxPlayers && e.Kind < EmoteKinds {
			h.emotes[e.Slot] = shownEmote{e.Kind, emoteSeconds}
		}
	}
	for _, m := range in.HUD.Markers {
		if m.Slot < game.MaxPlayers {
			h.markers[m.Slot] = shownMarker{pointVec(m.At), markerSeconds}
		}
	}
}

// claims is the room that labels have taken, so that a crowd's do not pile up.
type claims struct {
	taken [2 * game.MaxPlayers]Rect
	count int
}

// take claims r if it is free.
func (cl *claims) take(r Rect) bool {
	if cl.count == len(cl.taken) || slices.ContainsFunc(cl.taken[:cl.count], r.overlaps) {
		return false
	}
	cl.taken[cl.count] = r
	cl.count++
	return true
}

// drawTags labels the players in a view. Its own come first, so they always have room.
func (a *actors) drawTags(c *Canvas, s *Scene, v *View) {
	var room claims
	for _, own := range [...]bool{true, false} {
		for slot := range game.Slot(game.MaxPlayers) {
			if s.in.shown(slot) && s.in.owns(v, slot) == own {
				a.drawTag(c, s, v, slot, &room)
			}
		}
	}
}

// owns reports whether a view is that of a player at this machine.
func (in *Input) owns(v *View, slot game.Slot) bool {
	return in.isLocal(slot) && slices.Contains(v.Slots, slot)
}

func (a *actors) drawTag(c *Canvas, s *Scene, v *View, slot game.Slot, room *claims) {
	in := &s.in
	p := &in.After.Players[slot]
	at := v.ToScreen(a.placeOf(s, slot)).Sub(Vec{Y: 25})
	if !v.Screen.Inset(-30).Contains(at) {
		return
	}
	if p.Carrying != 0 && p.Stance != game.Riding {
		at.Y -= 10
	}
	own, crowd := in.owns(v, slot), headcount(in.After) > 1
	if own && crowd {
		room.take(Rect{at.X - 5, at.Y - 7, 10, 7})
		c.Draw(youIcon, 0, at.X, at.Y-3+wave(s.seconds, 1.5), Style{Tint: Ink('7').Mix(playerColour(p), 0.25)})
		at.Y -= 7
	}
	if crowd && (!own || len(v.Slots) > 1) {
		name := FontTiny.Truncate(playerName(in.After, slot), 52)
		width := FontTiny.Width(name) + 3
		for _, y := range [...]float32{at.Y - 7, at.Y - 14} {
			if room.take(Rect{at.X - width/2, y, width, 6.5}) {
				c.Text(at.X, y, name, TextStyle{Font: FontTiny, Colour: playerColour(p), Align: AlignCentre, Effect: Outlined})
				at.Y = y
				break
			}
		}
	}
	switch emote := a.hud.emotes[slot]; {
	case emote.left > 0:
		pop := settle(emoteSeconds-emote.left, 0.2)
		at.Y -= 6 * pop
		c.bubble(Rect{at.X - 10, at.Y - 19, 20, 19}, at.X)
		c.DrawEmote(emote.kind, at.X, at.Y-10, 1+(1-pop)*0.8)
	case p.Ready.Set() && in.Level.Kind == game.Lobby:
		c.Draw(readyIcon, 0, at.X, at.Y-6, Style{})
	case p.Idle.Set():
		c.Draw(sleepIcon, 0, at.X+6, at.Y-5+wave(s.seconds, 0.5)*1.5, Style{})
	}
}

// bubble draws a speech bubble whose tail points down at x.
func (c *Canvas) bubble(r Rect, x float32) {
	c.frameOf(bubbleSprite, r, Style{})
	c.Draw(tailSprite, 0, min(max(x, r.X+6), r.X+r.W-7), r.Y+r.H, Style{})
}

// allied reports whether a player is on the side of someone whom a view follows.
func (in *Input) allied(v *View, slot game.Slot) bool {
	team := in.After.Players[slot].Team
	return !in.versus() || slices.ContainsFunc(v.Slots, func(own game.Slot) bool {
		return own == slot || own < game.MaxPlayers && inTeam(team) && in.After.Players[own].Team == team
	})
}

// drawPointers marks where team-mates are calling, and points to those out of sight.
func (a *actors) drawPointers(c *Canvas, s *Scene, v *View) {
	var room claims
	for slot, marker := range a.hud.markers {
		if marker.left <= 0 || !s.in.allied(v, game.Slot(slot)) {
			continue
		}
		style := Style{Tint: playerColour(&s.in.After.Players[slot]), Fade: 1 - progress(marker.left, 0.5)}
		at, hop := v.ToScreen(marker.at), max(wave(s.seconds, 2), 0)*3
		if !v.Screen.Contains(at) {
			at = c.pointTo(v, at, style)
			room.take(Rect{at.X - 7, at.Y - 7, 14, 14})
			c.Draw(markerIcon, 0, at.X, at.Y+6-hop, style)
			continue
		}
		c.Draw(ringSprite, int(marker.left*-8)%5+5, at.X, at.Y, Style{Tint: style.Tint, Fade: style.Fade, Scale: Vec{1.2, 0.4}})
		c.FillFading(Rect{at.X - 3, at.Y - 44, 6, 44}, style.Tint.Alpha(0.5-style.Fade/2), true)
		c.Draw(markerIcon, 0, at.X, at.Y-42-hop, style)
		c.Text(at.X, at.Y-65, "Come here", TextStyle{Font: FontTiny, Colour: style.Tint, Fade: style.Fade, Align: AlignCentre, Effect: Outlined})
	}
	for slot := range game.Slot(game.MaxPlayers) {
		at := v.ToScreen(s.in.playerAt(slot)).Sub(Vec{Y: 8})
		if !s.in.shown(slot) || v.Screen.Inset(-8).Contains(at) || !s.in.allied(v, slot) {
			continue
		}
		p := &s.in.After.Players[slot]
		if at = c.pointTo(v, at, Style{Tint: playerColour(p)}); !room.take(Rect{at.X - 7, at.Y - 7, 14, 14}) {
			continue
		}
		if emote := a.hud.emotes[slot]; emote.left > 0 {
			c.DrawEmote(emote.kind, at.X, at.Y, 1)
		} else {
			c.portrait(p, faceCalm, at.X, at.Y+7, Style{Fade: 0.15})
		}
	}
}

// pointTo draws an arrow at the edge of a view toward a place outside it, and
// returns where a label for it goes.
func (c *Canvas) pointTo(v *View, target Vec, style Style) Vec {
	// The top is left to the status cards.
	edge := Rect{v.Screen.X + 6, v.Screen.Y + 28, v.Screen.W - 12, v.Screen.H - 34}
	way := target.Sub(edge.Centre())
	at := edge.Centre().Add(way.Mul(1 / max(way.X*2/edge.W, -way.X*2/edge.W, way.Y*2/edge.H, -way.Y*2/edge.H)))
	style.Rotate = float32(math.Round(float64(bearing(way))/(math.Pi/4)) * math.Pi / 4)
	c.Draw(arrowIcon, 0, at.X, at.Y, style)
	return at.Sub(heading(style.Rotate).Mul(14))
}

// signReach is how near a player must stand to read a sign.
const signReach = 26

// drawSigns shows the text of the nearest sign to each of a view's players.
func (a *actors) drawSigns(c *Canvas, s *Scene, v *View) {
	var room claims
	for _, slot := range v.Slots {
		if slot >= game.MaxPlayers || a.crew[slot].sign == 0 {
			continue
		}
		sign := &s.in.Level.Items[a.crew[slot].sign-1]
		text := setPassage(sign.Text, s.in.keyLabels(slot), min(v.Screen.W-40, 190))
		at, size := v.ToScreen(pointVec(sign.At)), text.size.Add(Vec{14, 9})
		inside := v.Screen.Inset(4)
		box := Rect{at.X - floor(size.X/2), at.Y - 34 - 6*settle(a.crew[slot].sinceSign, 0.2) - size.Y, size.X, size.Y}
		box.X, box.Y = max(min(box.X, inside.X+inside.W-box.W), inside.X), max(box.Y, inside.Y)
		if len(text.pieces) > 0 && room.take(box) {
			c.bubble(box, at.X)
			text.draw(c, Vec{box.X + 7, box.Y + 4}, TextStyle{Colour: Ink('1')})
		}
	}
}

// signNear is 1 + the index of the sign that a player can read, or 0.
func signNear(lv *game.Level, p *game.Player) int {
	found, nearest := 0, game.Pixel(signReach)
	for i := range lv.Items {
		if it := &lv.Items[i]; it.Kind == game.ItemSign {
			if far := max(it.At.X-p.X, p.X-it.At.X, it.At.Y-p.Y-8, p.Y-it.At.Y+8); far < nearest {
				found, nearest = i+1, far
			}
		}
	}
	return found
}
