// Package quad is the display list that both the graphics card and the
// software rasteriser draw from: textured parallelograms, in order.
package quad

import (
	"image"
	"image/color"
	"math"
)

// Point is a place on the screen.
type Point struct{ X, Y float32 }

// Box is an upright area of the screen.
type Box struct{ Min, Max Point }

// Quad puts an area of a texture on the screen.
type Quad struct {
	Source image.Rectangle
	// Corner is where the source's top left goes; Across and Down are its top and left edges.
	Corner, Across, Down Point
	// Tint is premultiplied. With no alpha it adds light, so glows need no draw call of their own.
	Tint color.RGBA
}

// Batch is a run of quads that one call can draw.
type Batch struct {
	Texture    *Texture
	Clip       Box
	Start, End int
}

// List is everything in one frame, from back to front.
type List struct {
	Quads   []Quad
	Batches []Batch
}

// Reset empties the list and keeps its memory.
func (l *List) Reset() {
	clear(l.Batches)
	l.Quads, l.Batches = l.Quads[:0], l.Batches[:0]
}

// Add appends q, unless none of it would show.
func (l *List) Add(texture *Texture, clip Box, q Quad) {
	left, right := q.Corner.X+min(q.Across.X, 0)+min(q.Down.X, 0), q.Corner.X+max(q.Across.X, 0)+max(q.Down.X, 0)
	top, bottom := q.Corner.Y+min(q.Across.Y, 0)+min(q.Down.Y, 0), q.Corner.Y+max(q.Across.Y, 0)+max(q.Down.Y, 0)
	// Written so that a NaN or an infinity anywhere drops the quad.
	const largest = 1 << 24
	shows := left < clip.Max.X && right > clip.Min.X && top < clip.Max.Y && bottom > clip.Min.Y && right-left < largest && bottom-top < largest
	if !shows || q.Tint == (color.RGBA{}) || q.Source.Empty() {
		return
	}
	if n := len(l.Batches); n == 0 || l.Batches[n-1].Texture != texture || l.Batches[n-1].Clip != clip {
		l.Batches = append(l.Batches, Batch{Texture: texture, Clip: clip, Start: len(l.Quads)})
	}
	l.Quads = append(l.Quads, q)
	l.Batches[len(l.Batches)-1].End = len(l.Quads)
}

func snap(v float32) float32 { return float32(math.Floor(float64(v) + 0.5)) }

func (q *Quad) upright() bool { return q.Across.Y == 0 && q.Down.X == 0 }

// Scaled is q in device pixels. An upright quad's edges fall between pixels,
// which keeps its texels crisp and leaves no seam between neighbours.
func (q Quad) Scaled(scale float32) Quad {
	corner := Point{snap(q.Corner.X * scale), snap(q.Corner.Y * scale)}
	if q.upright() {
		q.Across.X, q.Down.Y = scaledSpan(q.Corner.X, q.Across.X, scale), scaledSpan(q.Corner.Y, q.Down.Y, scale)
	} else {
		q.Across, q.Down = Point{q.Across.X * scale, q.Across.Y * scale}, Point{q.Down.X * scale, q.Down.Y * scale}
	}
	q.Corner = corner
	return q
}

func scaledSpan(from, length, scale float32) float32 {
	if span := length * scale; span == snap(span) {
		return span // rounding the far edge separately could stretch it by a pixel
	}
	return snap((from+length)*scale) - snap(from*scale)
}

// Scaled is b in device pixels.
func (b Box) Scaled(scale float32) image.Rectangle {
	at := func(p Point) image.Point { return image.Pt(int(snap(p.X*scale)), int(snap(p.Y*scale))) }
	return image.Rectangle{at(b.Min), at(b.Max)}
}
