package scenery

import (
	"image/color"
	"math"
)

var (
	steel  = ramp{ink('1'), ink('2'), ink('3'), ink('4')}
	copper = ramp{ink('a'), ink('b'), ink('c'), blend('c', 'e', 0.5)}
)

func reactorTheme(a Art) *theme {
	cold := func(a, b byte, share float64) color.RGBA { return mix(blend(a, b, share), ink('o'), share*0.04+0.07) }
	return &theme{
		rock:    plates(panels(plate{3, 5, materialSide, materialSide}, 6, 44, &dice{seed: 1}), 2, dressPlate),
		shades:  ramp{blend('0', '1', 0.1), blend('0', '1', 0.45), blend('0', '1', 0.85), cold('1', '2', 0.15), cold('1', '2', 0.65), cold('2', '3', 0.25), cold('2', '3', 0.8), cold('3', '4', 0.4), cold('3', '4', 0.95), cold('4', '5', 0.45), cold('4', '5', 0.9)},
		surface: 9.2, outline: ink('0'), crust: deck,
		frame: ramp{blend('0', 'h', 0.5), blend('h', 'i', 0.9), blend('h', 'i', 0.55), blend('h', 'i', 0.4), blend('0', 'h', 0.5)},
		wall:  bulkhead(), shadow: blend('h', '1', 0.3),
		standing: []prop{
			{looks: variants(2, 30, 56, paintVat), rate: 0.06, haze: 0.3, light: 'j', lightAt: 28, radius: 56},
			{looks: variants(2, 46, 40, paintManifold), rate: 0.03, haze: 0.55},
			{looks: a.looks("reactor-console"), rate: 0.05, haze: 0.25, light: 'j', lightAt: 5, radius: 30},
			{looks: variants(2, 48, 12, paintRailing), rate: 0.14, haze: 0.3},
			{looks: a.looks("reactor-junk"), rate: 0.2, haze: 0.2},
		},
		hanging: []prop{
			{looks: a.looks("reactor-lamp"), rate: 0.11, light: 'f', lightAt: 9, radius: 60},
			{looks: variants(3, 48, 22, paintLoom), rate: 0.14, haze: 0.2},
			a.plant("reactor-wire", 0.18),
		},
		mounted: []prop{
			{looks: variants(1, 32, 32, paintFan), rate: 0.007, haze: 0.45},
			{looks: a.looks("reactor-screen"), rate: 0.008, haze: 0.45, light: 'j', lightAt: 6, radius: 36},
			{looks: a.looks("reactor-notice"), rate: 0.004, haze: 0.72},
		},
	}
}

// dressPlate gives a plate rivets, louvres, a recess or a light.
func dressPlate(m *material, p plate, d *dice) {
	m.carve(p.x, p.y+1, 1, p.height-3, 1)
	switch kind := d.between(0, 1); {
	case kind < 0.2:
		for y := p.y + 3; y < p.y+p.height-5; y += 3 {
			m.carve(p.x+3, y, p.width-7, 1, -3)
			m.carve(p.x+3, y+1, p.width-7, 1, 1)
		}
	case kind < 0.36:
		m.carve(p.x+3, p.y+3, p.width-7, p.height-7, -1)
		m.carve(p.x+3, p.y+3, p.width-7, 1, -2)
		m.carve(p.x+3, p.y+p.height-4, p.width-7, 1, 1)
	case kind < 0.46:
		m.carve(p.x+2, p.y+3, 9, 4, -3)
		letter := "kkes"[d.roll(0, 3)]
		for i := range 2 * d.roll(1, 3) {
			m.at(p.x+3+i/2*3, p.y+4+i%2).accent = letter
		}
	case kind < 0.56:
		for y := range p.height - 1 {
			m.carve(p.x, p.y+y, p.width-1, 1, [...]int8{-3, 0, 2, 1, 0, -1}[y%6])
		}
	default:
		for i := range 4 {
			x, y := p.x+2+i%2*(p.width-7), p.y+2+i/2*(p.height-7)
			m.carve(x, y, 1, 1, 2)
			m.carve(x+1, y+1, 1, 1, -2)
		}
	}
}

func deck(x, depth, end int) (color.RGBA, bool) {
	switch {
	case depth > 5:
		return color.RGBA{}, false
	case depth == 0:
		return blend('6', '7', 0.4), true
	case depth == 1:
		return ink('5'), true
	case depth == 5:
		return ink('3'), true
	case end < tile-1 && (x+depth)&7 < 4:
		return blend('y', 'e', 0.35), true
	case end < tile || depth == 3 && wrap(x, 7) < 3:
		return ink('2'), true
	}
	return blend('4', '5', 0.35), true
}

// bulkhead is plating with pipe runs, and windows on to the core.
func bulkhead() wall {
	shades := spread(8, blend('0', 'h', 0.55), blend('h', '1', 0.08), blend('h', 'i', 0.8))
	w := newWall(plates(courses(32, 36, 64, 4), 5, func(m *material, p plate, d *dice) {
		dressPlate(m, p, d)
		m.carve(p.x+d.roll(4, p.width-8), p.y+1, 2, d.roll(4, 20), -1)
	}), shades, 6)
	b := w.picture
	for _, at := range [...][2]int{{30, 40}, {290, 168}, {90, 296}, {350, 424}} {
		b.rect(at[0]-3, at[1]-3, 138, 60, shades[6])
		b.rect(at[0]-2, at[1]-2, 137, 59, shades[1])
		b.each(at[0], at[1], 132, 54, func(x, y int) {
			u, v := (x-at[0])%45, y-at[1]
			if u < 42 && min(u, 41-u)+min(v, 53-v) > 3 {
				glare := 0.0
				if streak := (x + y) % 60; streak < 7 || streak == 10 {
					glare = 0.07
				}
				b.put(x, y, lit(color.RGBA{A: 50}, ink('k'), glare))
			}
		})
	}
	pipe := shades[1:]
	for _, left := range [...]int{236, 249, 496} {
		b.rect(left+1, 0, 10, materialSide, shades[0])
		b.upPipe(left, 0, 9, materialSide, pipe)
		for y := left % 40; y < materialSide; y += 64 {
			b.upPipe(left-1, y, 11, 4, pipe[1:])
		}
	}
	for _, top := range [...]int{120, 252, 259, 380} {
		b.rect(0, top+2, materialSide, 6, shades[0])
		b.flatPipe(0, top, materialSide, 6, pipe)
		for x := top % 50; x < materialSide; x += 64 {
			b.flatPipe(x, top-1, 3, 8, pipe[1:])
		}
	}
	return w
}

func paintVat(b board, d *dice) {
	b.upPipe(3, 8, 24, 40, ramp{ink('h'), ink('i'), ink('j'), blend('j', 'k', 0.6)})
	b.upPipe(3, 8, 24, d.roll(4, 14), ramp{ink('1'), ink('h'), ink('i')})
	for range 9 {
		size := d.roll(1, 2)
		b.rect(d.roll(6, 22), d.roll(22, 44), size, size, ink('k'))
	}
	b.rect(7, 10, 1, 30, blend('k', '7', 0.4))
	b.upPipe(10, 0, 10, 4, steel)
	for _, hoop := range [...][2]int{{3, 6}, {46, 10}} {
		b.upPipe(1, hoop[0], 28, hoop[1], steel)
		b.rect(1, hoop[0]+hoop[1]-4, 28, 1, ink('1'))
	}
}

func paintManifold(b board, d *dice) {
	top := d.roll(4, 12)
	b.flatPipe(8, top+1, 30, 7, copper)
	b.flatPipe(8, 27, 30, 4, steel)
	for _, left := range [...]int{4, 34} {
		b.upPipe(left, top, 8, 40, copper)
		for _, y := range [...]int{top - 1, top + 9, 37} {
			b.upPipe(left-1, y, 10, 3, steel)
		}
	}
	b.oval(23, top+4, 6, 6, func(x, y int, u, v float64) {
		if u*u+v*v > 0.5 || min(math.Abs(u), math.Abs(v)) < 0.15 {
			b.put(x, y, blend('4', '5', -v))
		}
	})
}

func paintRailing(b board, d *dice) {
	b.rect(1, 6, d.roll(2, 3)*15, 1, ink('2'))
	for x := 1; x < 48; x += 15 {
		b.rect(x, 1, 1, 11, ink('3'))
	}
	b.rect(1, 1, 46, 1, ink('3'))
}

func paintLoom(b board, d *dice) {
	for _, c := range [...]color.RGBA{ink('1'), ink('b'), ink('3')} {
		b.cable(d.roll(0, 10), 0, d.roll(32, 45), 0, d.roll(8, 19), d.roll(1, 2), c)
	}
}

func paintFan(b board, _ *dice) {
	b.oval(16, 16, 16, 16, func(x, y int, u, v float64) {
		switch r := math.Hypot(u, v); {
		case r > 0.84 || r < 0.2:
			b.put(x, y, blend('h', 'j', math.Round(1.4-u-v)/6))
		case r < 0.76 && math.Mod(math.Atan2(v, u)/math.Pi*2.5+r*0.7+10, 1) < 0.55:
			b.put(x, y, blend('h', 'i', 0.7))
		default:
			b.put(x, y, ink('0'))
		}
	})
}
