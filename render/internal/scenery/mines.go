package scenery

import (
	"image/color"
	"math"
)

var (
	amethyst = ramp{ink('v'), blend('v', 'u', 0.6), blend('u', 'p', 0.25), blend('p', '7', 0.45)}
	sapphire = ramp{ink('o'), blend('o', 'q', 0.7), blend('q', 's', 0.5), blend('s', '7', 0.5)}
)

func minesTheme(a Art) *theme {
	slate := stones(34, 38, 1, 0.7, 23)
	slate.bury(a("mines-ore"), 46, 6)
	// Crystals that grow from the floor are blunt and hazy, so that nobody takes them for spikes.
	geode := func(r ramp) func(board, *dice) {
		return func(b board, d *dice) {
			middle, foot := b.Rect.Dx()/2, b.Rect.Dy()
			for _, place := range [...]float64{-1, 1, 0} {
				length := float64(foot) * (1 - 0.42*math.Abs(place)) * d.between(0.8, 1)
				b.crystal(middle+floor(place*float64(foot)/5), foot+2, length, 5+length/4, 0.42, place*0.42+d.between(-0.15, 0.15), r)
			}
		}
	}
	return &theme{
		rock:    slate,
		shades:  ramp{blend('0', '1', 0.2), blend('0', '1', 0.5), blend('0', '1', 0.85), blend('1', '2', 0.3), blend('1', '2', 0.75), blend('2', '3', 0.3), blend('2', '3', 0.8), blend('3', '4', 0.35), blend('3', '4', 0.85), blend('4', '5', 0.35), blend('4', '5', 0.75)},
		surface: 8.9, outline: ink('0'), rough: true, crust: moss,
		wall: caveWall(), shadow: blend('1', 'n', 0.6),
		standing: []prop{
			{looks: variants(3, 46, 40, geode(amethyst)), rate: 0.045, haze: 0.52, light: 'u', lightAt: 22, radius: 62},
			{looks: variants(3, 40, 30, geode(sapphire)), rate: 0.04, haze: 0.6, light: 'q', lightAt: 16, radius: 50},
			{looks: variants(3, 40, 44, paintToadstool), rate: 0.04, haze: 0.25, light: 'j', lightAt: 12, radius: 48},
			{looks: a.looks("mines-cart"), rate: 0.035, haze: 0.35},
			{looks: a.looks("mines-caps"), rate: 0.1, haze: 0.42},
			a.plant("mines-fern", 0.36),
			{looks: a.looks("mines-rubble"), rate: 0.2},
		},
		hanging: []prop{
			{looks: a.looks("mines-lantern"), rate: 0.05, haze: 0.2, light: 'e', lightAt: 20, radius: 64},
			a.plant("mines-vine", 0.36),
		},
		mounted: []prop{
			{looks: a.looks("mines-seam"), rate: 0.005, haze: 0.55, light: 'u', lightAt: 8, radius: 44},
			{looks: a.looks("mines-sconce"), rate: 0.008, light: 'e', lightAt: 8, radius: 60},
		},
	}
}

func moss(x, depth, end int) (color.RGBA, bool) {
	thick := 2 + floor(wave(float64(x)/11, 1)*2.5+math.Pow(wave(float64(x)/1.7, 2), 3)*5) + max(5-end, 0)/2
	switch {
	case depth > thick:
		return color.RGBA{}, false
	case depth == 0:
		return blend('k', '7', math.Round(wave(float64(x)/4, 3))*0.35), true
	case depth == thick:
		return ink('i'), true
	case depth == 1 && Chance(x, 0, 4) < 0.6:
		return blend('j', 'k', 0.6), true
	}
	return ink('j'), true
}

// caveWall is rock shored up with timber, with gaps that show the cavern beyond.
func caveWall() wall {
	w := newWall(stones(36, 42, 0.8, 0.7, 31), spread(8, blend('0', '1', 0.8), blend('1', 'n', 0.5), mix(blend('n', 'o', 0.16), ink('2'), 0.2)), 7)
	gaps := stoneCloud{across: 4, down: 6, seed: 12}
	w.picture.all(func(x, y int) {
		g := w.at(x, y)
		if gaps.at(x+int(g.toX), y+int(g.toY)) > 0.66 {
			w.picture.put(x, y, color.RGBA{})
		}
	})
	w.picture.rim(0, -1, ink('o'), 0.45)
	w.picture.rim(0, 1, ink('0'), 0.4)
	wood := spread(4, blend('0', '1', 0.8), blend('a', '1', 0.6), mix(blend('b', '2', 0.75), ink('e'), 0.06))
	for n, left := range [...]int{40, 168, 296, 424} {
		for top := 30 + n/2*64; top < materialSide-20; top += 128 {
			if n%2 == 0 {
				w.picture.line(left+3, top+26, left+26, top+3, 3, wood[1])
				w.picture.line(left+128, top+26, left+105, top+3, 3, wood[1])
				w.picture.flatPipe(left-8, top, 151, 7, wood)
			}
		}
		w.picture.upPipe(left, 0, 7, materialSide, wood)
		for y := 32; y < materialSide; y += 64 {
			w.picture.rect(left, y, 7, 3, ink('2'))
			w.picture.put(left+2, y+1, ink('3'))
		}
	}
	return w
}

func paintToadstool(b board, d *dice) {
	stalk, flesh := ramp{ink('2'), ink('3'), ink('4')}, ramp{ink('h'), ink('i'), blend('i', 'j', 0.6), ink('j'), blend('j', 'k', 0.5)}
	for _, size := range [...]int{13, 7} {
		x, top, bend := 42-size*2, 44-size*d.roll(20, 26)/10, d.between(-4, 4)
		for y := top; y < 44; y++ {
			b.upPipe(x-size/5+floor(bend*math.Sin(float64(y-top)/9)), y, 2+size/4+max(y-40, 0), 1, stalk)
		}
		b.oval(x, top, size, size*5/6, func(x, y int, u, v float64) {
			switch {
			case v > 0.3:
			case v > 0.05:
				b.put(x, y, blend('j', 'k', float64(x&1)))
			case Chance(x/2, y/2, size) < 0.1:
				b.put(x, y, ink('k'))
			default:
				b.put(x, y, flesh.at(floor(1.3-u-v*2.6)))
			}
		})
	}
}
