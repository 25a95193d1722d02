package render

import (
	"cmp"
	"image"
	"regexp"
	"strings"
)

var (
	logoSprite   = SpriteNamed("logo")
	panelSprite  = SpriteNamed("hud-panel")
	bubbleSprite = SpriteNamed("hud-bubble")
	tailSprite   = SpriteNamed("hud-bubble-tail")
	keyCapSprite = SpriteNamed("hud-key")
	pillSprite   = SpriteNamed("hud-pill")
	emoteSprite  = SpriteNamed("emote")
)

// Logo draws the name of the game, about 300 by 80 pixels, with its middle at x, y.
func (c *Canvas) Logo(x, y float32) {
	c.Glow(x, y, 110, Ink('d').Alpha(0.35))
	c.Draw(logoSprite, 0, x, y, Style{})
}

// Panel draws the dark framed box that text sits on. Leave 5 pixels for the frame.
func (c *Canvas) Panel(r Rect) { c.frameOf(panelSprite, r, Style{}) }

// DrawEmote draws an emote, 13 pixels square at a scale of 1, with its middle at x, y.
func (c *Canvas) DrawEmote(kind EmoteKind, x, y, scale float32) {
	c.Draw(emoteSprite, int(kind), x, y, Style{Scale: Vec{scale, scale}})
}

// frameOf stretches a 12 pixel sprite over r, keeping its corners as they are.
func (c *Canvas) frameOf(s *Sprite, r Rect, style Style) {
	corner := min(4, int(r.W/2), int(r.H/2))
	cuts, edge := [...]int{0, corner, 12 - corner, 12}, float32(corner)
	xs := [...]float32{r.X, r.X + edge, r.X + r.W - edge, r.X + r.W}
	ys := [...]float32{r.Y, r.Y + edge, r.Y + r.H - edge, r.Y + r.H}
	for i := range 9 {
		x, y := i%3, i/3
		if to := (Rect{xs[x], ys[y], xs[x+1] - xs[x], ys[y+1] - ys[y]}); to.W > 0 && to.H > 0 && corner > 0 {
			c.DrawPart(s, 0, image.Rect(cuts[x], cuts[y], cuts[x+1], cuts[y+1]), to, style)
		}
	}
}

// pill is a dark plate that keeps small print readable over the level.
func (c *Canvas) pill(r Rect) {
	c.frameOf(pillSprite, r, Style{Tint: Ink('0').Alpha(0.8)})
}

// KeyCapWidth is how wide KeyCap draws a label.
func KeyCapWidth(label string) float32 { return max(FontBody.Width(label)+8, 13) }

// KeyCap draws a key that lines up with body text whose top is at y, and returns its width.
func (c *Canvas) KeyCap(x, y float32, label string) float32 {
	width := KeyCapWidth(label)
	c.frameOf(keyCapSprite, Rect{x, y - 1, width, 14}, Style{})
	c.Text(x+floor(width/2), y, label, TextStyle{Colour: Ink('1'), Align: AlignCentre})
	return width
}

// What a key cap says when Options.KeyLabels does not.
var defaultKeyLabels = map[string]string{"jump": "Jump", "fire": "Fire", "left": "←", "right": "→", "up": "↑", "down": "↓"}

var bracedWord = regexp.MustCompile(`\{[a-z]+\}`)

// A passage is wrapped text in which words in braces have become key caps.
type passage struct {
	pieces []piece
	size   Vec
}

type piece struct {
	text string
	key  bool
	at   Vec
}

const passageLine = 14

// setPassage centres each line of text in at most the given width.
func setPassage(text string, labels map[string]string, width float32) passage {
	const space = 3
	var p passage
	var widths []float32
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		widths = append(widths, -space)
		for word := range strings.FieldsSeq(line) {
			used := &widths[len(widths)-1]
			*used += space
			for _, next := range splitKeys(word, labels, width) {
				w := FontBody.Width(next.text) + 1
				if next.key {
					w = KeyCapWidth(next.text) + 1
				}
				if *used > 0 && *used+w > width+1 {
					widths = append(widths, 0)
					used = &widths[len(widths)-1]
				}
				next.at = Vec{*used, float32(len(widths) - 1)}
				p.pieces, *used = append(p.pieces, next), *used+w
				p.size.X = max(p.size.X, *used)
			}
		}
	}
	for i := range p.pieces {
		at := &p.pieces[i].at
		*at = Vec{at.X + max(floor((p.size.X-widths[int(at.Y)])/2), 0), at.Y * passageLine}
	}
	p.size.Y = float32(len(widths))*passageLine - 2
	return p
}

// setEvenPassage is as narrow as it can be with no more lines, so that the last is not a lone word.
func setEvenPassage(text string, labels map[string]string, width float32) passage {
	best := setPassage(text, labels, width)
	for narrower := best.size.X - 8; narrower > width/2; narrower = min(narrower, best.size.X) - 8 {
		p := setPassage(text, labels, narrower)
		if p.size.Y > best.size.Y {
			break
		}
		best = p
	}
	return best
}

// splitKeys cuts a word into key caps and runs of text no wider than width.
func splitKeys(word string, labels map[string]string, width float32) []piece {
	var pieces []piece
	plain := func(text string) {
		for _, part := range FontBody.Wrap(text, width) {
			if part != "" {
				pieces = append(pieces, piece{text: part})
			}
		}
	}
	done := 0
	for _, at := range bracedWord.FindAllStringIndex(word, -1) {
		name := word[at[0]+1 : at[1]-1]
		if label := cmp.Or(labels[name], defaultKeyLabels[name]); label != "" {
			plain(word[done:at[0]])
			pieces, done = append(pieces, piece{text: FontBody.Truncate(label, width-8), key: true}), at[1]
		}
	}
	plain(word[done:])
	return pieces
}

func (p *passage) draw(c *Canvas, corner Vec, style TextStyle) {
	for _, piece := range p.pieces {
		at := corner.Add(piece.at)
		if piece.key {
			c.KeyCap(at.X, at.Y, piece.text)
		} else {
			c.Text(at.X, at.Y, piece.text, style)
		}
	}
}
