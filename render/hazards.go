package render

import (
	"image"
	"math"

	"driftless/game"
	"driftless/render/internal/scenery"
)

var (
	lavaBody    = generatedSprite(func() ([]*image.RGBA, image.Point) { return scenery.Lava(false), image.Point{} })
	lavaSurface = generatedSprite(func() ([]*image.RGBA, image.Point) { return scenery.Lava(true), image.Point{} })
)

// drawHazards draws lava and damage fields, in front of whoever is in them.
func (s *Scene) drawHazards(c *Canvas, v *View) {
	s.eachLiveCell(v, func(t *tileCell) {
		if t.tile == game.TileLava {
			t.drawLava(c)
		}
	})
	for i := range s.in.Level.Zones {
		if z := &s.in.Level.Zones[i]; z.Kind == game.ZoneField && boxRect(z.Box).overlaps(v.World) {
			s.drawField(c, v, boxRect(z.Box), &s.in.After.Zones[i])
		}
	}
}

func (t *tileCell) drawLava(c *Canvas) {
	frame := int(t.seconds * 8)
	if above := t.beside(0, -1); above == game.TileLava || above.Solid() {
		t.drawPattern(c, lavaBody, frame, t.row)
		return
	}
	c.FillFading(Rect{t.x, t.y - 14, 16, 18}, Ink('e').Alpha(0.2), true)
	t.drawPattern(c, lavaSurface, frame, 0)
	// Each cell spits a spark every few seconds.
	luck := scenery.Chance(t.column, t.row, 2)
	if age := float32(math.Mod(t.seconds+luck*30, 2+luck*2)); age < 0.8 {
		x, y := t.x+8+(float32(luck)-0.5)*30*age, t.y+2-70*age*(0.8-age)
		c.Fill(Rect{x, y, 2, 2}, Ink('g').Mix(Ink('d'), age))
	}
}

// span lays a zone out along its longer side, so that one routine draws upright and lying ones.
type span struct {
	box   Rect
	lying bool
}

func spanOf(box Rect) span { return span{box, box.W > box.H} }

func (s span) size() (along, across float32) {
	if s.lying {
		return s.box.W, s.box.H
	}
	return s.box.H, s.box.W
}

// seen is the part of the span that is in an area, in its own terms.
func (s span) seen(area Rect) image.Rectangle {
	r := Rect{area.X - s.box.X, area.Y - s.box.Y, area.W, area.H}.covering().Intersect(Rect{0, 0, s.box.W, s.box.H}.covering())
	if s.lying {
		return r
	}
	return image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
}

func (s span) at(along, across float32) Vec {
	if s.lying {
		return Vec{s.box.X + along, s.box.Y + across}
	}
	return Vec{s.box.X + across, s.box.Y + along}
}

func (s span) rect(along, across, length, width float32) Rect {
	corner := s.at(along, across)
	if s.lying {
		return Rect{corner.X, corner.Y, length, width}
	}
	return Rect{corner.X, corner.Y, width, length}
}

// lanes visits the middle of each tile-wide lane of the span that is in view.
func (s span) lanes(v *View, visit func(across float32)) {
	_, width := s.size()
	count := max(int(width)/game.TileSize, 1)
	seen := s.seen(v.World.Inset(-game.TileSize))
	for i := seen.Min.Y * count / int(width); i < count && i*int(width) < seen.Max.Y*count; i++ {
		visit(float32((2*i + 1) * int(width) / (2 * count)))
	}
}

// drawHousings caps both ends of each lane, with lamps of the given ramp.
func (s span) drawHousings(c *Canvas, v *View, ramp string) {
	length, _ := s.size()
	sprite := tileSprites.housing.recoloured(ramp)
	s.lanes(v, func(across float32) {
		for end, along := range [...]float32{2, length - 2} {
			at := s.at(along, across)
			c.stretch(sprite.region(0), Rect{at.X - 8, at.Y - 2, 16, 4}, s.facing(end))
			c.Glow(at.X, at.Y, 9, Ink(ramp[2]).Alpha(0.5))
		}
	})
}

// drawGateHousings shows where each gate is, open or shut.
func (s *Scene) drawGateHousings(c *Canvas, v *View) {
	for i := range s.in.Level.Zones {
		if z := &s.in.Level.Zones[i]; z.Kind == game.ZoneGate && boxRect(z.Box).overlaps(v.World) {
			cells, ramp := s.terrain.cellsIn(boxRect(z.Box)), "ijkz"
			if s.in.After.TileAt(s.in.Level, cells.Min.X, cells.Min.Y) == game.TileGate {
				ramp = "bcrp"
			}
			if !cells.Empty() {
				gate := spanOf(pixelRect(image.Rectangle{cells.Min.Mul(game.TileSize), cells.Max.Mul(game.TileSize)}))
				if s.in.After.Zones[i].Active.Set() {
					gate.drawOpening(c, v, s.terrain.gates[i])
				}
				gate.drawHousings(c, v, ramp)
			}
		}
	}
}

// drawOpening draws what is left of a gate that is sliding into its housings, given the share still shut.
func (s span) drawOpening(c *Canvas, v *View, shut float32) {
	if shut == 0 {
		return
	}
	length, _ := s.size()
	left := float32(int(length / 2 * shut * shut))
	s.lanes(v, func(across float32) {
		for back := float32(0); back < min(left, Width); back += game.TileSize {
			part := image.Rect(0, max(game.TileSize-int(left-back), 0), game.TileSize, game.TileSize)
			size := float32(part.Dy())
			for end, along := range [...]float32{left - back - size/2, length - left + back + size/2} {
				at := s.at(along, across)
				c.DrawPart(tileSprites.gate, 0, part, Rect{at.X - 8, at.Y - size/2, 16, size}, s.facing(end))
			}
		}
	})
}

// facing turns a sprite that is drawn for the top of an upright span to suit either end of this one.
func (s span) facing(end int) Style {
	if s.lying {
		return Style{FlipY: end == 1, Rotate: -math.Pi / 2}
	}
	return Style{FlipY: end == 1}
}

// drawField draws arcs between emitters. Switched off, it leaves a dotted trace, which crackles just before it comes on.
func (s *Scene) drawField(c *Canvas, v *View, box Rect, zone *game.Zone) {
	const step = 6
	field := spanOf(box)
	length, _ := field.size()
	seen := field.seen(v.World)
	beat := int(s.seconds * 18)
	if s.in.Options.NoFlashes {
		beat = int(s.seconds * 3)
	}
	on, ramp := zone.Active.Set(), "1234"
	warning := !on && zone.Timer > 0
	if warning {
		ramp = "deyg"
		c.Outline(box, Ink('y').Alpha(0.4))
	}
	if on {
		ramp = "crp7"
		c.Fill(box, Ink('r').Alpha(0.2))
		c.Outline(box, Ink('r').Alpha(0.45))
	}
	field.lanes(v, func(across float32) {
		swing := func(along int) float32 { return float32(int(scenery.Chance(along, int(across), beat)*7) - 3) }
		for along := seen.Min.X / step * step; along < seen.Max.X; along += step {
			from, run := float32(along), min(step, length-float32(along))
			if warning {
				c.Fill(field.rect(from, across+swing(along)/2, run/2, 1), Ink('y'))
				continue
			}
			if !on {
				c.Fill(field.rect(from, across, 2, 1), Ink('p').Alpha(0.3))
				continue
			}
			a, b := across+swing(along), across+swing(along+step)
			c.fill(field.rect(from, a-2, run, 5), Style{Tint: Ink('r').Alpha(0.6), Additive: true})
			c.Fill(field.rect(from, a, run, 1), Ink('7'))
			c.Fill(field.rect(from+run-1, min(a, b), 1, max(a-b, b-a)+1), Ink('p').Mix(Ink('7'), 0.5))
		}
	})
	field.drawHousings(c, v, ramp)
}
