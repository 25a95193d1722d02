package levelcheck

import (
	"bytes"
	"fmt"
	"image/png"
	"path/filepath"
	"slices"
	"strings"

	"driftless/internal/atomicfile"
	"driftless/levels"
	"driftless/render"
)

// WritePicture draws the whole of a playable level to a PNG file. With marks, it
// also shows what players do not see.
func WritePicture(path string, r levels.Report, marks bool) error {
	picture := render.Picture(r.Level)
	if marks {
		drawMarks(picture, r)
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return fmt.Errorf("encoding the picture: %w", err)
	}
	return atomicfile.Write(path, encoded.Bytes(), 0o644)
}

// IsMapName reports whether a path is named like one of Tiled's files, which a
// picture must not replace when two arguments are swapped.
func IsMapName(path string) bool {
	return slices.Contains([]string{".tmx", ".tmj", ".json", ".tsx", ".tsj", ".tx", ".tj", ".xml"}, strings.ToLower(filepath.Ext(path)))
}
