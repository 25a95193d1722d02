// Package gpu draws a render.Canvas with Ebitengine.
package gpu

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"driftless/render"
	"driftless/render/internal/quad"
)

// A texture that has not been drawn for this many frames leaves the graphics card.
const idleFrames = 600

// Renderer keeps the graphics card's copies of textures. The zero value is ready.
type Renderer struct {
	// Stretch fills the window even where that is not a whole multiple of the screen.
	Stretch bool

	textures  map[*quad.Texture]*texture
	frame     int
	drawnAt   time.Time
	pace      pace
	offscreen *ebiten.Image
	vertices  []ebiten.Vertex
	indices   []uint32
	pixels    []byte
}

type texture struct {
	image          *ebiten.Image
	version, drawn int
}

// Draw puts the canvas where render.Fit says on screen, which should be clear
// and have the size that Layout gave.
func (r *Renderer) Draw(screen *ebiten.Image, c *render.Canvas) {
	area := render.Fit(screen.Bounds().Size(), r.Stretch).Add(screen.Bounds().Min)
	if area.Empty() {
		return
	}
	scale := (area.Dx() + render.Width - 1) / render.Width
	if size := image.Pt(render.Width, render.Height).Mul(scale); size == area.Size() {
		r.drawList(screen, c.Quads(), area.Min, float32(scale))
	} else {
		// Shrinking from the next whole scale keeps every pixel the same width.
		r.clearOffscreen(size)
		r.drawList(r.offscreen, c.Quads(), image.Point{}, float32(scale))
		options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
		options.GeoM.Scale(float64(area.Dx())/float64(size.X), float64(area.Dy())/float64(size.Y))
		options.GeoM.Translate(float64(area.Min.X), float64(area.Min.Y))
		screen.DrawImage(r.offscreen, &options)
	}
	now := time.Now()
	r.pace.record(now.Sub(r.drawnAt))
	r.frame, r.drawnAt = r.frame+1, now
	for source, t := range r.textures {
		if r.frame-t.drawn > idleFrames {
			t.image.Deallocate()
			delete(r.textures, source)
		}
	}
}

func (r *Renderer) clearOffscreen(size image.Point) {
	if r.offscreen != nil && r.offscreen.Bounds().Size() == size {
		r.offscreen.Clear()
		return
	}
	if r.offscreen != nil {
		r.offscreen.Deallocate()
	}
	r.offscreen = newImage(size)
}

func newImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

func (r *Renderer) drawList(dst *ebiten.Image, list *quad.List, origin image.Point, scale float32) {
	options := ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, DisableMipmaps: true}
	for _, batch := range list.Batches {
		clip := batch.Clip.Scaled(scale).Add(origin)
		if clip.Empty() {
			continue
		}
		r.vertices, r.indices = r.vertices[:0], r.indices[:0]
		for _, q := range list.Quads[batch.Start:batch.End] {
			r.appendQuad(q.Scaled(scale), origin)
		}
		dst.SubImage(clip).(*ebiten.Image).DrawTriangles32(r.vertices, r.indices, r.upload(batch.Texture), &options)
	}
}

func (r *Renderer) appendQuad(q quad.Quad, origin image.Point) {
	n := uint32(len(r.vertices))
	r.indices = append(r.indices, n, n+1, n+2, n+1, n+3, n+2)
	for corner := range 4 {
		u, v := float32(corner&1), float32(corner>>1)
		r.vertices = append(r.vertices, ebiten.Vertex{
			DstX:   float32(origin.X) + q.Corner.X + u*q.Across.X + v*q.Down.X,
			DstY:   float32(origin.Y) + q.Corner.Y + u*q.Across.Y + v*q.Down.Y,
			SrcX:   float32(q.Source.Min.X) + u*float32(q.Source.Dx()),
			SrcY:   float32(q.Source.Min.Y) + v*float32(q.Source.Dy()),
			ColorR: float32(q.Tint.R) / 255, ColorG: float32(q.Tint.G) / 255,
			ColorB: float32(q.Tint.B) / 255, ColorA: float32(q.Tint.A) / 255,
		})
	}
}

// upload returns the graphics card's copy of source, sending only what has changed.
func (r *Renderer) upload(source *quad.Texture) *ebiten.Image {
	t := r.textures[source]
	if t == nil {
		if r.textures == nil {
			r.textures = map[*quad.Texture]*texture{}
		}
		t = &texture{image: newImage(source.Image.Rect.Size())}
		r.textures[source] = t
	}
	t.drawn = r.frame
	t.version = source.Sync(t.version, func(area image.Rectangle) {
		if area.Empty() {
			return
		}
		r.pixels = r.pixels[:0]
		for y := area.Min.Y; y < area.Max.Y; y++ {
			r.pixels = append(r.pixels, source.Image.Pix[source.Image.PixOffset(area.Min.X, y):][:area.Dx()*4]...)
		}
		t.image.SubImage(area).(*ebiten.Image).WritePixels(r.pixels)
	})
	return t.image
}
