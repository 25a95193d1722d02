package render

import (
	"fmt"
	"image"
	"testing"

	"driftless/game"
)

// centreStage is the middle of the floor of a set.
var centreStage = game.Point{X: 320, Y: 288}

// A set is a bare room of one screen, whose state a test arranges by hand. It
// draws the actors and the HUD without the scenery.
type set struct {
	Input
	scene *Scene
}

func newSet(t testing.TB, players int, furnish func(*game.Plan)) *set {
	plan := game.Plan{Title: "Set", Width: 40, Height: 22, Tiles: make([]game.Tile, 40*22), Starts: []game.Entrance{{At: game.Point{X: 100, Y: centreStage.Y}}}}
	for i := 18 * 40; i < len(plan.Tiles); i++ {
		plan.Tiles[i] = game.TileSolid
	}
	if furnish != nil {
		furnish(&plan)
	}
	lv := levelOf(t, plan)
	s := &set{Input{Level: lv, After: withPlayers(lv, players), Blend: 1, Follow: []game.Slot{0}, Local: []game.Slot{0}}, NewScene()}
	for i := range players {
		s.After.Players[i].Safe, s.After.Players[i].Stance = 0, game.Standing
	}
	return s
}

// show advances the scene by some frames, giving it the events on the first.
func (s *set) show(frames int, events ...game.Event) *set {
	s.Events = events
	for range frames {
		s.scene.Advance(frameTime, s.Input)
		s.Events, s.HUD.Emotes, s.HUD.Markers = nil, nil, nil
	}
	return s
}

func (s *set) world() *Canvas {
	var c Canvas
	s.scene.actors.drawWorld(&c, s.scene, &s.scene.views[0])
	s.scene.actors.drawEffects(&c, s.scene, &s.scene.views[0])
	return &c
}

func (s *set) hud() *Canvas {
	var c Canvas
	for i := range s.scene.views {
		s.scene.actors.drawViewHUD(&c, s.scene, &s.scene.views[i])
	}
	s.scene.actors.drawScreenHUD(&c, s.scene)
	return &c
}

// likeness is equal for two canvases that describe the same picture.
func likeness(c *Canvas) string { return fmt.Sprint(c.list.Quads) }

// pixels is what a canvas shows round centre stage.
func pixels(c *Canvas) string {
	img := image.NewRGBA(image.Rect(0, 0, 128, 128))
	c.list.Rasterize(img, image.Pt(64-int(centreStage.X), 96-int(centreStage.Y)), 1)
	return string(img.Pix)
}

// shapeOf is which pixels of a frame are solid, whatever their colour.
func shapeOf(s *Sprite, frame int) string {
	r := s.region(frame)
	shape := []byte(fmt.Sprint(r.Area.Size()))
	for p := range pointsIn(r.Area) {
		shape = append(shape, r.Texture.Image.RGBAAt(p.X, p.Y).A)
	}
	return string(shape)
}

// places is the middle of each quad that is cut from a sprite.
func places(c *Canvas, s *Sprite) (at []Vec) {
	for _, q := range c.list.Quads {
		for frame := range s.Frames() {
			if q.Source == s.region(frame).Area {
				at = append(at, Vec(q.Corner).Add(Vec(q.Across).Add(Vec(q.Down)).Mul(0.5)))
			}
		}
	}
	return at
}

// A lineup fails the test when two of its members look the same.
type lineup map[string]string

func (l lineup) add(t *testing.T, name, picture string) {
	t.Helper()
	if other, taken := l[picture]; taken {
		t.Errorf("%s looks the same as %s", name, other)
	}
	l[picture] = name
}
