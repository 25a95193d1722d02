package scenery

import (
	"image/color"
	"math"
)

func dunesLayers() []Layer {
	clouds := paintLayer(layerWidth, 0.02, 8, 26, paintDuskClouds)
	clouds.Drift = 2
	return []Layer{
		paintLayer(screenWidth, 0, 0, 0, paintDusk),
		clouds,
		paintLayer(layerWidth, 0.06, 20, 52, paintFarMesas),
		paintLayer(layerWidth, 0.16, 46, 68, paintColony),
		paintLayer(layerWidth, 0.34, 90, 72, paintNearDunes),
	}
}

var duskSky = spread(30, blend('1', '2', 0.4), blend('2', 'v', 0.35), blend('v', '3', 0.2), mix(blend('v', 'm', 0.6), ink('4'), 0.15),
	mix(blend('m', 'd', 0.5), ink('4'), 0.12), mix(blend('d', 'p', 0.45), ink('e'), 0.25), blend('e', 'f', 0.55))

func paintDusk(b board) {
	const sunX, sunY = 470, 136
	b.all(func(x, y int) {
		fromSun := math.Hypot(float64(x-sunX)/2.4, float64(y-sunY))
		b.put(x, y, duskSky.shade(float64(y)/215+0.2*math.Exp(-fromSun/75), x, y))
	})
	d := &dice{seed: 3}
	for range 170 {
		x, y := d.roll(0, screenWidth), floor(math.Pow(d.between(0, 1), 1.4)*100)
		bright := d.between(0.15, 0.9) * (1 - float64(y)/110)
		b.wash(x, y, ink('7'), bright)
		if bright > 0.7 {
			for _, arm := range [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				b.wash(x+arm[0], y+arm[1], ink('6'), 0.3)
			}
		}
	}
	b.glow(sunX, sunY, 80, 70, ink('e'), 0.18)
	b.oval(sunX, sunY, 23, 23, func(x, y int, u, v float64) {
		b.put(x, y, mix(ink('g'), blend('f', 'e', 0.5), float64(band((v+1)*2, x, y))/5))
	})
	paintMoon(b, 128, 64, 40)
	paintMoon(b, 214, 30, 8)
}

// paintMoon paints a cratered moon lit from the low sun, with the sky showing through its night side.
func paintMoon(b board, centreX, centreY, radius int) {
	relief := map[[2]int]float64{}
	d := &dice{seed: radius}
	for range radius * 2 / 3 {
		size := 2 + floor(math.Pow(d.between(0, 1), 3)*float64(radius)/5)
		b.oval(centreX+d.roll(-radius, radius), centreY+d.roll(-radius, radius), size, size, func(x, y int, u, v float64) {
			relief[[2]int{x, y}] = -0.13
			if u*u+v*v > 0.5 {
				relief[[2]int{x, y}] = -(u + v) * 0.16
			}
		})
	}
	b.oval(centreX, centreY, radius, radius, func(x, y int, u, v float64) {
		day := u*0.78 + v*0.5 + math.Sqrt(1-u*u-v*v)*0.12 + relief[[2]int{x, y}] + (cloud(float64(x)/13, float64(y)/9, 99, 99, 1)-0.5)*0.3
		level := float64(band(unit(day+0.18)*5, x, y)) / 5
		b.put(x, y, mix(mix(duskSky.shade(float64(centreY)/215, 0, 0), ink('4'), 0.14+relief[[2]int{x, y}]*0.4), blend('p', 'g', level*0.6), level*0.66))
	})
}

func paintDuskClouds(b board) {
	d := &dice{seed: 21}
	for n := range 13 {
		x, y, length := n*layerWidth/13+d.roll(0, 60), 70+n*47%110, d.roll(50, 120)
		sky := duskSky.shade(float64(y-26)/215, 0, 0)
		body, belly := mix(sky, blend('v', '2', 0.3), 0.32), mix(sky, blend('p', 'f', float64(y-60)/130), 0.5)
		for range 9 {
			along := d.between(-1, 1)
			puffX, puffY := x+floor(along*float64(length)*0.7), y+d.roll(-4, 4)
			b.oval(puffX, puffY, d.roll(length/5, length/2), 2+floor((1-math.Abs(along))*d.between(2, 8)), func(x, y int, _, v float64) {
				if y < puffY+1 {
					b.put(x, y, body)
				} else if y < puffY+3 {
					b.put(x, y, belly)
				}
			})
		}
	}
}

// mesa paints a flat-topped rock whose cliffs give way to scree, lit from the right.
func (b board) mesa(x, top, half, foot int, shade, light color.RGBA) {
	cliff := float64(foot-top) * 0.5
	for y := top; y < foot+20; y++ {
		down := float64(y - top)
		flare := down*0.14 + math.Pow(max(down-cliff, 0), 1.25)*0.8 - 4/(down+1)
		left := x - half - floor(flare+math.Round(wave(down/11, x)*2)*1.5)
		right := x + half + floor(flare+math.Round(wave(down/13, x+1)*2)*1.5)
		for i := left; i < right; i++ {
			across := float64(i-left) / float64(right-left)
			// Gullies follow the outline, so they fan out over the scree.
			gully := wave(across*float64(half+8)/2.6+wave(down/14, x+2)*0.35, x+3)
			c := shade
			if across+gully*gully*min(14/float64(half+8), 0.45) > 0.8 || y == top {
				c = light
			} else if gully > 0.68 {
				c = mix(shade, light, 0.25)
			}
			if down < cliff+4 && wave(float64(y)/2.2, 7) > 0.72 {
				c = mix(c, ink('a'), 0.1)
			}
			b.put(i, y, c)
		}
	}
}

func (b board) land(level, height, size, seed int, c color.RGBA) {
	for x := range layerWidth {
		b.rect(x, level+floor(ridge(x, size, seed)*float64(height)), 1, b.Rect.Dy(), c)
	}
}

func paintFarMesas(b board) {
	haze := mix(blend('d', 'p', 0.4), ink('4'), 0.2)
	b.land(206, 26, 160, 1, mix(haze, ink('m'), 0.25))
	b.rim(1, -1, ink('f'), 0.3)
	b.land(214, 20, 80, 6, mix(haze, ink('v'), 0.2))
	shade := mix(haze, ink('v'), 0.36)
	for _, m := range [...][3]int{{40, 160, 44}, {130, 182, 14}, {290, 170, 7}, {322, 186, 16}, {600, 152, 30}, {668, 176, 20}, {830, 184, 50}, {1010, 146, 12}, {1060, 168, 34}, {1190, 188, 9}} {
		b.mesa(m[0], m[1], m[2], 226, shade, mix(haze, ink('e'), 0.3))
	}
	b.land(230, 6, 160, 2, shade)
	b.fog(188, 240, haze, 0.85)
}

func paintColony(b board) {
	shade, light := mix(blend('v', 'c', 0.42), ink('4'), 0.14), mix(blend('m', 'd', 0.6), ink('4'), 0.12)
	for _, m := range [...][3]int{{30, 168, 22}, {82, 204, 9}, {560, 190, 8}, {720, 158, 28}, {782, 200, 14}, {1180, 196, 18}} {
		b.mesa(m[0], m[1], m[2], 256, shade, light)
	}
	d := &dice{seed: 5}
	for _, x := range [...]int{270, 960} {
		b.mast(x+62, 178, 256, 2, 12, 1, shade)
		b.cable(x-70, 214, x+62, 190, 10, 1, shade)
		for _, at := range [...]int{-72, -50, 28, 84} {
			top, width := d.roll(200, 228), d.roll(8, 14)
			b.rect(x+at, top, width, 60, shade)
			b.rect(x+at+width-2, top, 2, 60, light)
			b.rect(x+at+2, top-7, 1, 7, shade)
			for y := top + 4; y < 246; y += 5 {
				b.rect(x+at+d.roll(1, width-5), y, 2, 1, blend('e', 'f', d.between(0, 1)))
			}
		}
		b.dome(x-14, 252, 38, shade, light)
		b.dome(x+48, 254, 20, shade, light)
		b.glow(x+62, 178, 6, 6, ink('p'), 0.7)
	}
	b.land(254, 9, 160, 4, shade)
	haze := mix(blend('m', 'd', 0.5), ink('4'), 0.25)
	b.fog(226, 272, haze, 0.7)
	// The plain, which shows from high up.
	for row, top := range [...]int{262, 276, 294} {
		near := float64(row) * 0.14
		for n := range 9 {
			b.dune(n*142+row*50+d.roll(0, 70), top+d.roll(0, 9), 46, mix(haze, shade, 0.55+near), mix(haze, light, 0.75-near))
		}
	}
}

func (b board) dome(centreX, foot, radius int, shade, light color.RGBA) {
	b.oval(centreX, foot, radius, radius*9/10, func(x, y int, u, v float64) {
		meridian := math.Asin(u/math.Sqrt(1.001-v*v)) * 2.6
		c := mix(shade, light, math.Round(unit(u*0.8-v*0.5+0.1)*3)/3)
		if math.Abs(meridian-math.Round(meridian)) < 0.07 || (foot-y)%8 == 0 {
			c = mix(shade, ink('a'), 0.18)
		} else if Chance(floor(meridian), (foot-y)/8, centreX) < 0.2 {
			c = mix(c, ink('f'), 0.4)
		}
		b.put(x, y, c)
	})
}

// dune paints a heap of sand with a winding crest between its lit and shaded faces.
func (b board) dune(x, top, height int, shade, light color.RGBA) {
	// The next row of dunes covers the foot of this one.
	for y := top; y < min(top+height, b.Rect.Max.Y); y++ {
		down := float64(y - top + 1)
		spread := 5*math.Sqrt(down) + down*down*0.03
		crest := x + floor(math.Sin(down/13+float64(x))*down*0.75+down*0.5)
		for i := x - floor(min(spread+down*1.7, 260)); i < x+floor(min(spread+down*2.4, 260)); i++ {
			c := shade
			if i > crest {
				c = mix(light, shade, float64(band(unit(float64(i-crest)/190+down/120)*4, i, y))/4)
			}
			if ripple := y + floor(wave(float64(i)/16, y/5)*4); ripple%5 == 0 && wave(float64(i)/11, ripple) > 0.55 {
				c = mix(c, mix(light, ink('e'), 0.1), 0.3)
			}
			b.put(i, y, c)
		}
	}
}

// paintWheel paints the bucket wheel of a digger that the sand has buried.
func paintWheel(b board, centreX, centreY int, shade, light color.RGBA) {
	b.line(centreX, centreY-2, centreX+110, centreY+14, 5, shade)
	b.line(centreX, centreY-2, centreX+62, centreY-52, 1, shade)
	b.line(centreX+62, centreY-52, centreX+130, centreY+14, 1, shade)
	b.mast(centreX+62, centreY-54, centreY+30, 3, 14, 2, shade)
	b.oval(centreX, centreY, 48, 48, func(x, y int, u, v float64) {
		r, turn := math.Hypot(u, v), math.Mod(math.Atan2(v, u)/math.Pi*7+14, 1)
		switch {
		case r > 0.8 && r < 0.84 && u > v:
			b.put(x, y, light)
		case r < 0.2, r > 0.7 && r < 0.84, r < 0.7 && turn*r < 0.08, r > 0.8 && turn < (1.08-r)*2.4:
			b.put(x, y, shade)
		}
	})
}

func paintNearDunes(b board) {
	shade, light := mix(blend('v', 'b', 0.5), ink('3'), 0.25), mix(blend('c', 'm', 0.35), ink('4'), 0.15)
	b.land(300, 6, 160, 3, shade)
	d := &dice{seed: 9}
	for n := range 6 {
		b.dune(n*213+d.roll(0, 90), d.roll(250, 272), 110, shade, light)
	}
	shade, light = mix(shade, ink('1'), 0.24), mix(light, ink('2'), 0.32)
	for n, x := range [...]int{150, 400, 650, 900} {
		top := 214 + n%2*12
		b.mast(x, top, 330, 3, 22, 1, shade)
		b.rect(x-11, top+5, 23, 2, shade)
		if n < 3 {
			b.cable(x+10, top+7, x+240, 221+(n+1)%2*12, 24, 1, shade)
		}
	}
	for n := range 5 {
		b.dune(n*256+d.roll(80, 180), d.roll(288, 312), 110, shade, light)
	}
	shade, light = mix(shade, ink('1'), 0.16), mix(light, ink('2'), 0.14)
	for _, x := range [...]int{90, 520, 780, 1130} {
		b.mesa(x, d.roll(305, 335), d.roll(5, 12), 385, mix(shade, ink('1'), 0.12), light)
	}
	paintWheel(b, 330, 372, mix(shade, ink('1'), 0.2), light)
	paintWheel(b, 980, 384, mix(shade, ink('1'), 0.2), light)
	for row, top := range [...]int{352, 402, 456} {
		for n := range 5 {
			b.dune(n*256+row*110+d.roll(0, 90), top+d.roll(0, 22), 110, shade, light)
		}
		shade, light = mix(shade, ink('1'), 0.14), mix(light, ink('1'), 0.16)
	}
	b.fog(330, 520, blend('a', '2', 0.4), 0.6)
}
