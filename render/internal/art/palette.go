// Package art reads the sprite files and knows the palette.
package art

import (
	"image"
	"image/color"
)

// Clear is the letter of a pixel that is not drawn.
const Clear = '.'

// DefaultRamp stands in for the capitals A to D in a sprite that is not recoloured.
const DefaultRamp = "3456"

var palette = [256]uint32{
	'0': 0x0d0b1e, '1': 0x1d1a38, '2': 0x2f2a54, '3': 0x4a4173, '4': 0x6f6596, '5': 0xa39cc0, '6': 0xd9d4e8, '7': 0xfff9ee,
	'a': 0x3a1630, 'b': 0x64223a, 'c': 0x97343a, 'd': 0xc85438, 'e': 0xec8446, 'f': 0xfcb96a, 'g': 0xffe49c,
	'r': 0xe62e4d, 'p': 0xff7a9c, 'm': 0xb23a8f, 'v': 0x6b2d86, 'u': 0x9a5ce0,
	'n': 0x16305e, 'o': 0x2557a7, 'q': 0x3c94e0, 's': 0x7fe0f5,
	'h': 0x0f2f38, 'i': 0x14575a, 'j': 0x1e9482, 'k': 0x4fdca8,
	'w': 0x3f8f3a, 'x': 0x8fd94a, 'z': 0xe0fb7c, 'y': 0xffcf33,
}

// Colour is the palette's colour for a letter, and clear for any other byte.
func Colour(letter byte) color.RGBA {
	rgb := palette[letter]
	if rgb == 0 {
		return color.RGBA{}
	}
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}
}

func inRamp(letter byte) bool { return letter >= 'A' && letter <= 'D' }

// Image paints one frame, filling the capitals A to D from the four letters of ramp.
func (s *Sheet) Image(frame int, ramp string) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: s.Size})
	for i, letter := range s.Frames[frame] {
		if inRamp(letter) {
			letter = ramp[letter-'A']
		}
		img.SetRGBA(i%s.Size.X, i/s.Size.X, Colour(letter))
	}
	return img
}
