package quad

import (
	"image"
	"image/draw"
	"sync"
)

// Texture is a picture that quads are cut from. It remembers where it was last
// written, so that a copy on a graphics card can be kept up to date cheaply.
type Texture struct {
	Image *image.RGBA // change it only through Write

	mu      sync.Mutex
	version int
	recent  [256]image.Rectangle
}

// NewTexture makes a texture of img, whose corner must be at 0,0.
func NewTexture(img *image.RGBA) *Texture { return &Texture{Image: img, version: 1} }

// Write copies src into the texture with its corner at the given point.
func (t *Texture) Write(at image.Point, src image.Image) Region {
	t.mu.Lock()
	defer t.mu.Unlock()
	area := image.Rectangle{at, at.Add(src.Bounds().Size())}
	draw.Draw(t.Image, area, src, src.Bounds().Min, draw.Src)
	t.recent[t.version%len(t.recent)] = area
	t.version++
	return Region{t, area}
}

// Sync calls update for each area written since an earlier Sync returned
// version, or for the whole texture if that is 0 or too long ago.
func (t *Texture) Sync(version int, update func(area image.Rectangle)) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	if version == 0 || t.version-version > len(t.recent) {
		update(t.Image.Rect)
		return t.version
	}
	for ; version < t.version; version++ {
		update(t.recent[version%len(t.recent)])
	}
	return version
}

// Region is a part of a texture.
type Region struct {
	Texture *Texture
	Area    image.Rectangle
}

// Whole makes a texture of img and returns all of it.
func Whole(img *image.RGBA) Region { return Region{NewTexture(img), img.Rect} }

// Part is the part of r given relative to r's own corner.
func (r Region) Part(part image.Rectangle) Region {
	return Region{r.Texture, part.Add(r.Area.Min).Intersect(r.Area)}
}

const (
	pageSide = 2048
	// Anything larger gets a texture of its own, which is freed when it is no longer used.
	largestPacked = 160 * 64
)

// Atlas packs small pictures into shared textures, so that they draw in one
// call. The zero value is ready, and is safe for concurrent use.
type Atlas struct {
	mu      sync.Mutex
	page    *Texture
	shelves []image.Rectangle // the room left on each
	used    int               // rows of the page that shelves take
}

// Add copies img into the atlas.
func (a *Atlas) Add(img image.Image) Region {
	size := img.Bounds().Size()
	if size.X*size.Y > largestPacked || max(size.X, size.Y) > pageSide/2 {
		return NewTexture(image.NewRGBA(image.Rectangle{Max: size})).Write(image.Point{}, img)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	// A clear gutter keeps neighbours out of the edges of rotated quads.
	shelf := a.shelfFor(size.X+1, (size.Y+4)&^3)
	at := shelf.Min
	shelf.Min.X += size.X + 1
	return a.page.Write(at, img)
}

func (a *Atlas) shelfFor(width, height int) *image.Rectangle {
	for i := range a.shelves {
		if s := &a.shelves[i]; s.Dy() == height && s.Dx() >= width {
			return s
		}
	}
	if a.page == nil || a.used+height > pageSide {
		a.page, a.shelves, a.used = NewTexture(image.NewRGBA(image.Rect(0, 0, pageSide, pageSide))), nil, 0
	}
	a.shelves = append(a.shelves, image.Rect(0, a.used, pageSide, a.used+height))
	a.used += height
	return &a.shelves[len(a.shelves)-1]
}
