package match

import (
	"bytes"
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"

	"driftless/game"
	"driftless/net/wire"
)

// servedLevel is a level that the host will send to those who lack it.
type servedLevel struct {
	level    *game.Level
	deflated []byte
}

func (s *servedLevel) note() *wire.LevelData {
	if s.deflated == nil {
		// Neither a valid compression level nor a bytes.Buffer can fail.
		var buffer bytes.Buffer
		writer, _ := flate.NewWriter(&buffer, flate.DefaultCompression)
		writer.Write(s.level.Bytes())
		writer.Close()
		s.deflated = buffer.Bytes()
	}
	return &wire.LevelData{Deflated: s.deflated}
}

func inflateLevel(note *wire.LevelData) (*game.Level, error) {
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(note.Deflated)), game.MaxLevelBytes+1))
	if err != nil {
		return nil, fmt.Errorf("inflating it: %w", err)
	}
	return game.ParseLevel(data)
}
