package art

import (
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"driftless/assets"
)

func parseOne(t *testing.T, text string) *Sheet {
	t.Helper()
	sheets, err := Parse(text)
	if err != nil || len(sheets) != 1 {
		t.Fatalf("got %d sprites and error %v", len(sheets), err)
	}
	return sheets[0]
}

func TestFramesAreReadSideBySide(t *testing.T) {
	s := parseOne(t, "\ufeff# from Notepad\r\n@ coin\r\n.y y. # top\r\n\r\nee AD\r\n")
	if s.Name != "coin" || s.Size != image.Pt(2, 2) || s.Origin != image.Pt(1, 2) || string(s.Frames[0]) != ".yee" || string(s.Frames[1]) != "y.AD" {
		t.Errorf("got %+v", s)
	}
}

func TestAnOutlineGrowsTheSpriteAndKeepsItsOrigin(t *testing.T) {
	s := parseOne(t, "@ dot origin=0,-2 outline\n7.\n")
	if want := ".0.." + "070." + ".0.."; string(s.Frames[0]) != want || s.Size != image.Pt(4, 3) || s.Origin != image.Pt(1, -1) {
		t.Errorf("got %q, size %v, origin %v", s.Frames[0], s.Size, s.Origin)
	}
}

func TestARampFillsInTheCapitals(t *testing.T) {
	img := parseOne(t, "@ suit\nAD7.\n").Image(0, "noqs")
	for x, letter := range []byte("ns7.") {
		if got := img.RGBAAt(x, 0); got != Colour(letter) {
			t.Errorf("pixel %d is %v, want %c", x, got, letter)
		}
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"77":                                     "line 1: pixels come before",
		"@":                                      "needs a name",
		"@ a\n@ b\n7":                            `line 1: sprite "a" has no rows`,
		"@ a origin=1\n7":                        `got "origin=1"`,
		"@ a 1,1\n7":                             `got "1,1"`,
		"@ a\n77\n7":                             `line 3: sprite "a": frame 1 is 1 pixels wide here, want 2`,
		"@ a\n7 7\n7":                            "has 1 frames, and the first has 2",
		"@ a\n7Z":                                "'Z' is not in the palette",
		"@ a\n" + strings.Repeat("7", MaxSide+1): "over the limit",
		"@ a\n" + strings.Repeat("7\n", MaxSide+1):  "over the limit",
		"@ a\n" + strings.Repeat("7 ", MaxFrames+1): "over the limit",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}

func TestTwoSpritesCannotShareAName(t *testing.T) {
	file := &fstest.MapFile{Data: []byte("@ coin\n7")}
	_, err := Load(fstest.MapFS{"art/a.txt": file, "art/b.txt": file})
	if err == nil || !strings.Contains(err.Error(), `art/b.txt: there is already a sprite named "coin"`) {
		t.Errorf("got %v", err)
	}
}

func TestTheShippedArtLoads(t *testing.T) {
	if sheets, err := Load(assets.Art); err != nil || sheets["tile-spikes"] == nil {
		t.Fatalf("got %d sprites and error %v", len(sheets), err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("@ a origin=1,-2 outline\n.7 A.\n0y .. # note\n@ b\n7")
	f.Fuzz(func(t *testing.T, text string) {
		sheets, _ := Parse(text)
		for _, s := range sheets {
			for i, frame := range s.Frames {
				if len(frame) == 0 || len(frame) != s.Size.X*s.Size.Y || max(s.Size.X, s.Size.Y) > MaxSide+2 {
					t.Fatalf("%q has %d pixels for a size of %v", s.Name, len(frame), s.Size)
				}
				img := s.Image(i, DefaultRamp)
				for at, letter := range frame {
					if clear := img.Pix[at*4+3] == 0; clear != (letter == Clear) {
						t.Fatalf("%q: the letter %q has no colour", s.Name, letter)
					}
				}
			}
		}
	})
}
