package render

// actors draws everything that is not scenery.
type actors struct{}

// advance follows s.in and its events; dt is in seconds.
func (a *actors) advance(s *Scene, dt float32) {}

// drawWorld draws lifts, items, enemies, players and shots, in level coordinates.
func (a *actors) drawWorld(c *Canvas, s *Scene, v *View) {}

// drawEffects draws in level coordinates, in front of lava and false walls.
func (a *actors) drawEffects(c *Canvas, s *Scene, v *View) {}

// drawViewHUD draws in screen coordinates, clipped to one view.
func (a *actors) drawViewHUD(c *Canvas, s *Scene, v *View) {}

// drawScreenHUD draws once, over all views.
func (a *actors) drawScreenHUD(c *Canvas, s *Scene) {}
