package render

import "driftless/game"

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
		text := setEvenPassage(sign.Text, s.in.keyLabels(slot), min(v.Screen.W-40, 190))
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
