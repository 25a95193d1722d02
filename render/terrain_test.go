package render

import (
	"bytes"
	"image"
	"testing"
	"time"

	"driftless/game"
)

const frameTime = time.Second / game.FramesPerSecond

func shoot(s *Scene) *image.RGBA {
	var c Canvas
	s.Draw(&c)
	img := image.NewRGBA(image.Rect(0, 0, Width, Height))
	c.Rasterize(img)
	return img
}

// unlike counts the pixels of an area that plainly differ between two pictures.
func unlike(a, b *image.RGBA, area image.Rectangle) (count int) {
	for p := range pointsIn(area) {
		x, y := a.RGBAAt(p.X, p.Y), b.RGBAAt(p.X, p.Y)
		if max(x.R, y.R)-min(x.R, y.R) > 8 || max(x.G, y.G)-min(x.G, y.G) > 8 || max(x.B, y.B)-min(x.B, y.B) > 8 {
			count++
		}
	}
	return count
}

func tilePicture(t *testing.T, world game.World, tile game.Tile) *image.RGBA {
	plan := planOf(world, "        \n        \n        \n        \n        \n        \nP       \n########")
	if tile == game.TileGate {
		plan.Signals = []string{"open"}
		plan.Zones = []game.ZonePlan{{Kind: game.ZoneGate, Box: game.Box{X: 48, Y: 48, W: 16, H: 16}, When: 1}}
	} else {
		plan.Tiles[3*8+3] = tile
	}
	return Picture(levelOf(t, plan))
}

func TestEveryKindOfTileLooksLikeNoOther(t *testing.T) {
	for world := range game.World(len(worlds)) {
		seen := map[game.Tile]*image.RGBA{}
		for _, tile := range game.Tiles() {
			img := tilePicture(t, world, tile)
			for other, otherImg := range seen {
				differing := unlike(img, otherImg, cellArea(image.Pt(3, 3)))
				if tile == game.TileFalseWall && other == game.TileSolid {
					if differing == 0 || differing > 40 {
						t.Errorf("%v: the tell of a false wall takes %d pixels", world, differing)
					}
				} else if differing < 24 {
					t.Errorf("%v: %v and %v differ in only %d pixels", world, tile, other, differing)
				}
			}
			seen[tile] = img
		}
	}
}

func TestAFalseWallFadesOnlyWhileSomeoneIsInIt(t *testing.T) {
	lv := samplerLevel(t, game.Mines)
	state, s := withPlayers(lv, 1), NewScene()
	wall := image.Pt(33, 16)
	lookFrom := func(x game.Pixel) *image.RGBA {
		state.Players[0].X, state.Players[0].Y = x, 18*16
		for range 90 {
			s.Advance(frameTime, Input{Level: lv, After: state})
		}
		return closeUp(s, cellArea(wall))
	}
	before, inside, after := lookFrom(40*16), lookFrom(36*16-4), lookFrom(40*16)
	if opened, left := unlike(before, inside, before.Rect), unlike(before, after, before.Rect); opened < 64 || left != 0 {
		t.Errorf("%d pixels changed on entering, and %d stayed changed after leaving", opened, left)
	}
}

func TestACrumblingTileShakesOnceItIsStoodOn(t *testing.T) {
	lv := samplerLevel(t, game.Dunes)
	state, s := withPlayers(lv, 0), NewScene()
	cell := image.Pt(43, 7)
	places := func() int {
		seen := map[float32]bool{}
		for range 12 {
			s.Advance(frameTime, Input{Level: lv, After: state})
			var c Canvas
			(&tileCell{s, cell.X, cell.Y, 50, 50, game.TileCrumbling}).drawCrumbling(&c)
			seen[c.list.Quads[0].Corner.X] = true
		}
		return len(seen)
	}
	still := places()
	state.Crumbling, state.Crumbles[0] = 1, game.Crumble{Cell: uint16(cell.Y*lv.Width + cell.X), Timer: 1}
	if shaking := places(); still != 1 || shaking < 2 {
		t.Errorf("it was in %d places at rest and %d when stood on", still, shaking)
	}
}

// closeUp draws one part of the level, with no background.
func closeUp(s *Scene, area image.Rectangle) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: area.Size()})
	var c Canvas
	s.drawLevel(&c, &View{Screen: pixelRect(img.Rect), World: pixelRect(area)})
	c.list.Rasterize(img, image.Point{}, 1)
	return img
}

func TestAGateSlidesOpenAndAFieldWarnsBeforeItHurts(t *testing.T) {
	lv := samplerLevel(t, game.Reactor)
	state, s := withPlayers(lv, 0), NewScene()
	look := func(zone int, dt time.Duration) *image.RGBA {
		s.Advance(dt, Input{Level: lv, After: state})
		return closeUp(s, boxRect(lv.Zones[zone].Box).covering())
	}
	allDiffer := func(what string, pictures ...*image.RGBA) {
		for i, a := range pictures {
			if b := pictures[(i+1)%len(pictures)]; unlike(a, b, a.Rect) < 100 {
				t.Errorf("%s: stages %d and %d look alike", what, i, (i+1)%len(pictures))
			}
		}
	}
	hurting := look(1, 0)
	state.Zones[1] = game.Zone{Timer: game.FieldWarning}
	warning := look(1, 0)
	state.Zones[1] = game.Zone{}
	allDiffer("field", hurting, warning, look(1, 0))

	shut := look(0, 0)
	state.Zones[2].Active, state.Signals[0] = 1, 1
	game.Step(state, lv, nil, nil)
	allDiffer("gate", shut, look(0, 4*frameTime), look(0, time.Second))
}

func TestTheBackgroundLeavesNoGapFromAnywhereInATallLevel(t *testing.T) {
	for world := range game.World(len(worlds)) {
		plan := meadow(t, 128, 256).Plan
		plan.World = world
		s := stillScene(levelOf(t, plan))
		for _, at := range []Vec{{-8, -8}, {777.25, 1900.5}, {1416, 3744}} {
			var c Canvas
			s.drawBackground(&c, &View{Screen: Rect{0, 0, Width, Height}, World: Rect{at.X, at.Y, Width, Height}}, cover{})
			img := image.NewRGBA(image.Rect(0, 0, Width, Height))
			c.list.Rasterize(img, image.Point{}, 1)
			if !img.Opaque() {
				t.Errorf("%v has a gap seen from %v", world, at)
			}
		}
	}
}

func TestLeavingOutHiddenBackgroundChangesNoPixel(t *testing.T) {
	s := stillScene(samplerLevel(t, game.Mines))
	for _, v := range []View{
		{Screen: Rect{0, 0, Width, Height}, World: Rect{127.25, 23.75, Width, Height}},
		{Screen: Rect{320, 180, 320, 180}, World: Rect{500.5, 201.125, 320, 180}},
	} {
		var pictures [2]*image.RGBA
		var filled [2]float32
		for i, hidden := range [...]cover{{}, s.terrain.cover(&v)} {
			var c Canvas
			c.PushClip(v.Screen)
			s.drawBackground(&c, &v, hidden)
			for _, q := range c.list.Quads {
				filled[i] += q.Across.X * q.Down.Y
			}
			s.drawLevel(&c, &v)
			pictures[i] = image.NewRGBA(image.Rect(0, 0, 2*Width, 2*Height))
			c.Rasterize(pictures[i])
		}
		if !bytes.Equal(pictures[0].Pix, pictures[1].Pix) || filled[1] > filled[0]*0.8 {
			t.Errorf("%v: %d pixels differ, and %v were filled instead of %v", v.World, unlike(pictures[0], pictures[1], pictures[0].Rect), filled[1], filled[0])
		}
	}
}

func TestGroundLooksTheSameAfterItsChunksHaveBeenReused(t *testing.T) {
	s := stillScene(samplerLevel(t, game.Reactor))
	before := shoot(s)
	for i := range len(s.terrain.slots) {
		s.terrain.chunk(chunkKey{at: image.Pt(i, -9)})
	}
	if _, kept := s.terrain.slotOf[chunkKey{at: image.Pt(1, 1)}]; kept || !bytes.Equal(before.Pix, shoot(s).Pix) {
		t.Errorf("the picture changed, or nothing was evicted (kept: %v)", kept)
	}
}

func TestPicturesAreOpaqueAndOfTheSizeAskedFor(t *testing.T) {
	lv := samplerLevel(t, game.Dunes)
	for want, img := range map[image.Point]*image.RGBA{
		{lv.Width * 16, lv.Height * 16}: Picture(lv),
		{160, 90}:                       Thumbnail(lv, 160, 90),
		{40, 100}:                       Thumbnail(lv, 40, 100),
		{}:                              Thumbnail(lv, -1, 0),
	} {
		if img.Rect.Size() != want || !img.Opaque() {
			t.Errorf("got %v, opaque %v; want %v", img.Rect.Size(), img.Opaque(), want)
		}
	}
}
