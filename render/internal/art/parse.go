package art

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"strconv"
	"strings"
)

// The most that one sprite may have.
const (
	MaxSide   = 512
	MaxFrames = 256
)

// Sheet is one sprite as it is written: frames of palette letters, row by row.
type Sheet struct {
	Name   string
	Size   image.Point
	Origin image.Point
	Frames [][]byte
}

// Load reads every art/*.txt in files.
func Load(files fs.FS) (map[string]*Sheet, error) {
	paths, err := fs.Glob(files, "art/*.txt")
	if err != nil {
		return nil, err
	}
	all := map[string]*Sheet{}
	for _, path := range paths {
		text, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		sheets, err := Parse(string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, s := range sheets {
			if all[s.Name] != nil {
				return nil, fmt.Errorf("%s: there is already a sprite named %q", path, s.Name)
			}
			all[s.Name] = s
		}
	}
	return all, nil
}

// draft is a sprite whose rows are still being read.
type draft struct {
	Sheet
	line               int
	hasOrigin, outline bool
}

// Parse reads the sprites in one file.
func Parse(text string) ([]*Sheet, error) {
	var drafts []*draft
	for i, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		var err error
		switch {
		case len(words) == 0:
		case words[0] == "@":
			d := &draft{line: i + 1}
			drafts = append(drafts, d)
			err = d.readHeader(words[1:])
		case len(drafts) == 0:
			err = errors.New(`pixels come before any "@ name" line`)
		default:
			err = drafts[len(drafts)-1].readRow(words)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	sheets := make([]*Sheet, len(drafts))
	for i, d := range drafts {
		if d.Size.Y == 0 {
			return nil, fmt.Errorf("line %d: sprite %q has no rows", d.line, d.Name)
		}
		if !d.hasOrigin {
			d.Origin = image.Pt(d.Size.X/2, d.Size.Y)
		}
		if d.outline {
			d.addOutline()
		}
		sheets[i] = &d.Sheet
	}
	return sheets, nil
}

func (d *draft) readHeader(words []string) error {
	if len(words) == 0 {
		return errors.New(`"@" needs a name after it`)
	}
	d.Name = words[0]
	for _, word := range words[1:] {
		if word == "outline" {
			d.outline = true
			continue
		}
		place, ok := strings.CutPrefix(word, "origin=")
		xText, yText, _ := strings.Cut(place, ",")
		x, errX := strconv.ParseInt(xText, 10, 16)
		y, errY := strconv.ParseInt(yText, 10, 16)
		if !ok || errX != nil || errY != nil {
			return fmt.Errorf(`sprite %q: got %q, want "origin=X,Y" or "outline"`, d.Name, word)
		}
		d.Origin, d.hasOrigin = image.Pt(int(x), int(y)), true
	}
	return nil
}

func (d *draft) readRow(frames []string) error {
	if d.Size.Y == 0 {
		d.Size.X, d.Frames = len(frames[0]), make([][]byte, len(frames))
	}
	d.Size.Y++
	if d.Size.X > MaxSide || d.Size.Y > MaxSide || len(frames) > MaxFrames {
		return fmt.Errorf("sprite %q is over the limit of %d pixels a side and %d frames", d.Name, MaxSide, MaxFrames)
	}
	if len(frames) != len(d.Frames) {
		return fmt.Errorf("sprite %q: this row has %d frames, and the first has %d", d.Name, len(frames), len(d.Frames))
	}
	for i, row := range frames {
		if len(row) != d.Size.X {
			return fmt.Errorf("sprite %q: frame %d is %d pixels wide here, want %d", d.Name, i+1, len(row), d.Size.X)
		}
		for _, letter := range []byte(row) {
			if letter != Clear && palette[letter] == 0 && !inRamp(letter) {
				return fmt.Errorf("sprite %q: %q is not in the palette", d.Name, letter)
			}
		}
		d.Frames[i] = append(d.Frames[i], row...)
	}
	return nil
}

// addOutline grows the sheet by a pixel all round. The origin stays on the same pixel of the drawing.
func (s *Sheet) addOutline() {
	width := s.Size.X + 2
	for f, frame := range s.Frames {
		grown := bytes.Repeat([]byte{Clear}, width*(s.Size.Y+2))
		for i, letter := range frame {
			if letter == Clear {
				continue
			}
			at := (i/s.Size.X+1)*width + i%s.Size.X + 1
			grown[at] = letter
			for _, next := range [...]int{at - 1, at + 1, at - width, at + width} {
				if grown[next] == Clear {
					grown[next] = '0'
				}
			}
		}
		s.Frames[f] = grown
	}
	s.Size, s.Origin = s.Size.Add(image.Pt(2, 2)), s.Origin.Add(image.Pt(1, 1))
}
