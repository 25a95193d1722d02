package render

import (
	"time"

	"driftless/game"
)

// Scene turns a match into pictures. It holds all that is for looks only:
// cameras, particles and painted terrain. It is for one goroutine.
type Scene struct {
	in       Input
	seconds  float64 // since the scene began; drives animation
	views    []View
	director director
	terrain  terrain
	cell     tileCell // reused, so that drawing tiles allocates nothing
	actors   actors
}

// NewScene makes a scene that shows nothing until Advance is called.
func NewScene() *Scene { return &Scene{} }

// Advance moves the scene on by dt, to show in. With no level or state it shows nothing.
func (s *Scene) Advance(dt time.Duration, in Input) {
	if in.Level == nil || in.After == nil {
		s.in, s.views = Input{}, nil
		return
	}
	if in.Before == nil || in.Before.Level != in.After.Level {
		in.Before = in.After
	}
	if in.Confirmed == nil {
		in.Confirmed = in.After
	}
	if s.in.Level == nil || s.in.Level.Hash() != in.Level.Hash() {
		s.director = director{}
		s.terrain.load(in.Level)
	}
	dt = max(dt, 0)
	s.in = in
	s.seconds += dt.Seconds()
	s.director.advance(&s.in, dt.Seconds(), s.seconds)
	s.views = s.director.views
	s.terrain.advance(&s.in, float32(dt.Seconds()))
	s.actors.advance(s, float32(dt.Seconds()))
}

// Shake jolts the picture by up to strength pixels, if it shows the place in the level or one near it.
func (s *Scene) Shake(at Vec, strength float32) {
	for _, v := range s.views {
		if v.World.Inset(-3 * game.TileSize).Contains(at) {
			s.director.shake = max(s.director.shake, min(float64(strength), strongestShake))
		}
	}
}

// Views is how the screen is divided, valid until the next Advance.
func (s *Scene) Views() []View { return s.views }

// Draw adds the picture to c.
func (s *Scene) Draw(c *Canvas) {
	if s.in.Level == nil {
		return
	}
	for i := range s.views {
		v := &s.views[i]
		c.PushClip(v.Screen)
		s.drawBackground(c, v, s.terrain.cover(v))
		s.drawLevel(c, v)
		s.drawMotes(c, v)
		s.actors.drawViewHUD(c, s, v)
		c.Pop()
	}
	s.terrain.paintAhead(s.views)
	s.director.drawDividers(c)
	s.actors.drawScreenHUD(c, s)
}

// drawLevel draws all that is in the level itself, from back to front.
func (s *Scene) drawLevel(c *Canvas, v *View) {
	c.PushOffset(v.ToScreen(Vec{}))
	s.terrain.drawGround(c, v)
	s.drawProps(c, v)
	s.drawTiles(c, v)
	s.actors.drawWorld(c, s, v)
	s.drawHazards(c, v)
	s.terrain.drawFalseWalls(c, v)
	s.actors.drawEffects(c, s, v)
	c.Pop()
}
