package quad

import (
	"image"
	"image/color"
	"math"
)

// Rasterize draws the list over dst, enlarged by scale, with the screen's top left corner at origin.
func (l *List) Rasterize(dst *image.RGBA, origin image.Point, scale float32) {
	for _, batch := range l.Batches {
		clip := batch.Clip.Scaled(scale).Add(origin).Intersect(dst.Rect)
		for _, q := range l.Quads[batch.Start:batch.End] {
			q = q.Scaled(scale)
			q.Corner.X += float32(origin.X)
			q.Corner.Y += float32(origin.Y)
			q.rasterize(dst, batch.Texture.Image, clip)
		}
	}
}

func (q *Quad) rasterize(dst, src *image.RGBA, clip image.Rectangle) {
	x0, y0 := float64(q.Corner.X), float64(q.Corner.Y)
	ax, ay, dx, dy := float64(q.Across.X), float64(q.Across.Y), float64(q.Down.X), float64(q.Down.Y)
	area := ax*dy - ay*dx
	if math.Abs(area) < 1e-3 {
		return
	}
	box := image.Rect(
		int(math.Floor(x0+min(ax, 0)+min(dx, 0))), int(math.Floor(y0+min(ay, 0)+min(dy, 0))),
		int(math.Ceil(x0+max(ax, 0)+max(dx, 0))), int(math.Ceil(y0+max(ay, 0)+max(dy, 0))),
	).Intersect(clip)

	// Source coordinates are stepped along each row in 32.32 fixed point.
	const one = 1 << 32
	width, height := float64(q.Source.Dx())*one, float64(q.Source.Dy())*one
	uEnd, vEnd := uint64(width), uint64(height)
	uStep, vStep := uint64(int64(math.Ceil(dy/area*width))), uint64(int64(-ay/area*height))
	texels := src.Pix[src.PixOffset(q.Source.Min.X, q.Source.Min.Y):]
	plain := q.Tint == color.RGBA{255, 255, 255, 255}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		px, py := float64(box.Min.X)+0.5-x0, float64(y)+0.5-y0
		u, v := uint64(int64((px*dy-py*dx)/area*width)), uint64(int64((py*ax-px*ay)/area*height))
		row := dst.Pix[dst.PixOffset(box.Min.X, y):][:box.Dx()*4]
		for ; len(row) >= 4; row, u, v = row[4:], u+uStep, v+vStep {
			if u >= uEnd || v >= vEnd {
				continue
			}
			texel := (*[4]uint8)(texels[int(v>>32)*src.Stride+int(u>>32)*4:])
			switch {
			case plain && texel[3] == 255:
				*(*[4]uint8)(row) = *texel
			case *texel != [4]uint8{}:
				blend((*[4]uint8)(row), texel, q.Tint)
			}
		}
	}
}

func blend(dst, src *[4]uint8, tint color.RGBA) {
	keep := 255 - (uint32(src[3])*uint32(tint.A)+127)/255
	mix := func(under, over, tint uint8) uint8 {
		return uint8(min((uint32(over)*uint32(tint)+uint32(under)*keep+127)/255, 255))
	}
	*dst = [4]uint8{mix(dst[0], src[0], tint.R), mix(dst[1], src[1], tint.G), mix(dst[2], src[2], tint.B), mix(dst[3], src[3], tint.A)}
}
