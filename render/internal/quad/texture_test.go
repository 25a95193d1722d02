package quad

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheAtlasKeepsEveryPictureIntactAcrossPages(t *testing.T) {
	var atlas Atlas
	random := rand.New(rand.NewPCG(1, 2))
	regions, textures := map[color.RGBA]Region{}, map[*Texture]bool{}
	for i := range 1800 {
		colour := color.RGBA{uint8(i), uint8(i >> 8), 0, 255}
		img := image.NewRGBA(image.Rect(5, 5, 6+random.IntN(100), 6+random.IntN(100)))
		draw.Draw(img, img.Rect, image.NewUniform(colour), image.Point{}, draw.Src)
		r := atlas.Add(img)
		if r.Area.Size() != img.Rect.Size() {
			t.Fatalf("a picture of %v was given %v", img.Rect.Size(), r.Area)
		}
		regions[colour], textures[r.Texture] = r, true
	}
	if len(textures) < 2 || len(textures) > 3 {
		t.Errorf("used %d textures", len(textures))
	}
	for colour, r := range regions {
		for i := range r.Area.Dx() * r.Area.Dy() {
			if got := r.Texture.Image.RGBAAt(r.Area.Min.X+i%r.Area.Dx(), r.Area.Min.Y+i/r.Area.Dx()); got != colour {
				t.Fatalf("%v was overwritten", r.Area)
			}
		}
	}
}

func TestSyncReportsOnlyWhatChangedUnlessItIsFarBehind(t *testing.T) {
	texture, dot := NewTexture(image.NewRGBA(image.Rect(0, 0, 8, 8))), image.NewRGBA(image.Rect(0, 0, 1, 1))
	version := 0
	expect := func(want ...image.Rectangle) {
		t.Helper()
		var got []image.Rectangle
		version = texture.Sync(version, func(area image.Rectangle) { got = append(got, area) })
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	expect(texture.Image.Rect)
	expect()
	texture.Write(image.Pt(2, 3), dot)
	expect(image.Rect(2, 3, 3, 4))
	for range len(texture.recent) + 1 {
		texture.Write(image.Point{}, dot)
	}
	expect(texture.Image.Rect)
}
