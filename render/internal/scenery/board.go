package scenery

import (
	"image"
	"image/color"
	"math"
	"slices"
)

// board is a picture being painted. What goes off one side comes back on the other.
type board struct{ *image.RGBA }

func newBoard(width, top, bottom int) board {
	return board{image.NewRGBA(image.Rect(0, top, width, bottom))}
}

func (b board) put(x, y int, c color.RGBA) { b.SetRGBA(wrap(x, b.Rect.Max.X), y, c) }

func (b board) get(x, y int) color.RGBA { return b.RGBAAt(wrap(x, b.Rect.Max.X), y) }

// wash mixes a colour into a pixel that is already painted.
func (b board) wash(x, y int, c color.RGBA, share float64) {
	if under := b.get(x, y); under.A == 255 {
		b.put(x, y, mix(under, c, share))
	}
}

func (b board) rect(x, y, width, height int, c color.RGBA) {
	b.each(x, y, width, height, func(x, y int) { b.put(x, y, c) })
}

func (b board) each(x, y, width, height int, visit func(x, y int)) {
	for j := max(y, b.Rect.Min.Y); j < min(y+height, b.Rect.Max.Y); j++ {
		for i := x; i < x+width; i++ {
			visit(i, j)
		}
	}
}

func (b board) all(visit func(x, y int)) { b.each(0, b.Rect.Min.Y, b.Rect.Dx(), b.Rect.Dy(), visit) }

// oval visits the pixels of an ellipse, with their places in it from -1 to 1.
func (b board) oval(centreX, centreY, radiusX, radiusY int, visit func(x, y int, u, v float64)) {
	b.each(centreX-radiusX, centreY-radiusY, 2*radiusX, 2*radiusY, func(x, y int) {
		u, v := (float64(x-centreX)+0.5)/float64(radiusX), (float64(y-centreY)+0.5)/float64(radiusY)
		if u*u+v*v <= 1 {
			visit(x, y, u, v)
		}
	})
}

func (b board) line(x0, y0, x1, y1, width int, c color.RGBA) {
	steps := max(x1-x0, x0-x1, y1-y0, y0-y1, 1)
	for i := 0; i <= steps; i++ {
		b.rect(x0+floorDiv(2*(x1-x0)*i+steps, 2*steps), y0+floorDiv(2*(y1-y0)*i+steps, 2*steps), width, width, c)
	}
}

// cable hangs a line between two points.
func (b board) cable(x0, y0, x1, y1, sag, width int, c color.RGBA) {
	last := y0
	for x := x0; x <= x1; x++ {
		t := float64(x-x0) / float64(x1-x0)
		y := y0 + floor(float64(y1-y0)*t+4*float64(sag)*t*(1-t))
		b.line(max(x-1, x0), last, x, y, width, c)
		last = y
	}
}

type corner struct{ x, y float64 }

// polygon fills a convex shape.
func (b board) polygon(c color.RGBA, corners ...corner) {
	var crossings []float64
	for y := b.Rect.Min.Y; y < b.Rect.Max.Y; y++ {
		crossings = crossings[:0]
		for i, from := range corners {
			to, row := corners[(i+1)%len(corners)], float64(y)+0.5
			if from.y < row != (to.y < row) {
				crossings = append(crossings, from.x+(to.x-from.x)*(row-from.y)/(to.y-from.y))
			}
		}
		if len(crossings) > 0 {
			left := floor(slices.Min(crossings) + 0.5)
			b.rect(left, y, floor(slices.Max(crossings)+0.5)-left, 1, c)
		}
	}
}

// glow adds a round light, in bands.
func (b board) glow(centreX, centreY, radiusX, radiusY int, c color.RGBA, strength float64) {
	bands := 4 + math.Round(strength*16)
	b.oval(centreX, centreY, radiusX, radiusY, func(x, y int, u, v float64) {
		near := 1 - math.Sqrt(u*u+v*v)
		b.put(x, y, lit(b.get(x, y), c, float64(band(near*near*bands, x, y))/bands*strength))
	})
}

// fog fades what is painted towards a colour, from none at one height to most at another.
func (b board) fog(from, to int, c color.RGBA, most float64) {
	const bands = 8
	b.all(func(x, y int) {
		if t := float64(y-from) / float64(to-from); t > 0 && b.get(x, y).A != 0 {
			b.wash(x, y, c, float64(band(unit(t)*bands, x, y))/bands*most)
		}
	})
}

// rim lights the painted pixels that have a clear one at the given offset.
func (b board) rim(dx, dy int, c color.RGBA, share float64) {
	b.all(func(x, y int) {
		if y+dy >= b.Rect.Min.Y && y+dy < b.Rect.Max.Y && b.get(x, y).A != 0 && b.get(x+dx, y+dy).A == 0 {
			b.wash(x, y, c, share)
		}
	})
}

// roundness is how bright a cylinder is, from 0 to 1, a share of the way across it.
func roundness(across float64) float64 { return unit(1 - math.Abs(across-0.3)*1.45) }

// upPipe paints a standing cylinder.
func (b board) upPipe(left, top, width, height int, r ramp) {
	b.each(left, top, width, height, func(x, y int) {
		b.put(x, y, r.shade(roundness((float64(x-left)+0.5)/float64(width)), x, y))
	})
}

// flatPipe paints a lying cylinder.
func (b board) flatPipe(left, top, width, height int, r ramp) {
	b.each(left, top, width, height, func(x, y int) {
		b.put(x, y, r.at(floor(roundness((float64(y-top)+0.5)/float64(height))*float64(len(r)))))
	})
}

// mast paints a standing lattice that narrows from one width to another.
func (b board) mast(x, top, bottom, topWidth, bottomWidth, thick int, c color.RGBA) {
	half := func(y int) int { return (topWidth + (bottomWidth-topWidth)*(y-top)/(bottom-top)) / 2 }
	for y := top; y < bottom; {
		next := min(y+max(2*half(y), 6), bottom)
		for _, side := range [...]int{-1, 1} {
			b.line(x+side*half(y), y, x+side*half(next), next, thick, c)
			b.line(x+side*half(y), y, x-side*half(next), next, (thick+1)/2, c)
		}
		b.line(x-half(y), y, x+half(y), y, (thick+1)/2, c)
		y = next
	}
}

// truss paints a lying lattice.
func (b board) truss(left, top, width, height, thick int, c color.RGBA) {
	b.rect(left, top, width, thick, c)
	b.rect(left, top+height, width, thick, c)
	for x := left; x+2*height <= left+width; x += 2 * height {
		b.line(x, top+height, x+height, top, (thick+1)/2, c)
		b.line(x+height, top, x+2*height, top+height, (thick+1)/2, c)
	}
}

// crystal paints a prism that grows from x, y, leaning by an angle from upright.
// Its tip is point widths long, and r has four shades.
func (b board) crystal(x, y int, length, width, point, lean float64, r ramp) {
	sin, cos := math.Sincos(lean)
	at := func(across, along float64) corner {
		return corner{float64(x) + across*width/2*cos + along*sin, float64(y) + across*width/2*sin - along*cos}
	}
	shoulder, tip := length-width*point, at(0.1, length)
	b.polygon(r[1], at(-0.75, 0), at(-1, shoulder), tip, at(1, shoulder), at(0.75, 0))
	b.polygon(r[2], at(-0.75, 0), at(-1, shoulder), at(-0.35, shoulder-width/5), at(-0.3, 0))
	b.polygon(r[0], at(0.35, 0), at(0.45, shoulder-width/5), at(1, shoulder), at(0.75, 0))
	b.polygon(r[3], at(-1, shoulder), tip, at(-0.35, shoulder-width/5))
	b.polygon(r[2], at(-0.35, shoulder-width/5), tip, at(0.45, shoulder-width/5))
	from, to := at(-0.35, shoulder-width/5), at(-0.32, shoulder*0.45)
	b.line(floor(from.x), floor(from.y), floor(to.x), floor(to.y), 1, r[3])
}

// cluster paints a fan of crystals.
func (b board) cluster(x, y int, size, lean float64, r ramp, d *dice) {
	for _, place := range [...]float64{-1, 1, -0.5, 0.55, 0} {
		length := size * (1 - 0.55*math.Abs(place)) * d.between(0.8, 1.05)
		b.crystal(x+floor(place*size*0.16*math.Cos(lean)), y, length, 3+length*0.2, 0.8, lean+place*0.75+d.between(-0.12, 0.12), r)
	}
}
