package levels

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"driftless/game"
	"driftless/levels/internal/build"
	"driftless/levels/internal/tiled"
)

// Severity is how much a problem matters.
type Severity uint8

// The severities, worst first.
const (
	Error  = Severity(build.Error)  // the level cannot be played
	Flaw   = Severity(build.Flaw)   // it can, but not as its maker meant: a lock has no key
	Advice = Severity(build.Advice) // it may be meant: a key has no lock
)

// Problem is one thing wrong with a map.
type Problem struct {
	Severity Severity
	// Text is one printable line: the layer, object id and position, where the
	// problem has them, and then the cause.
	Text string
}

// Report is all that was found in a map.
type Report struct {
	Name     string      // of the built-in level, or the path as it was given
	Level    *game.Level // nil if any problem is an Error
	Origin   image.Point // the level's top left tile as Tiled counts; not 0,0 only in an infinite map
	Problems []Problem   // worst first
}

// Check reads a built-in level or a file, as Load does, and lists every problem.
func Check(nameOrPath string) Report {
	if e := builtins().find(nameOrPath); e != nil {
		report := e.report()
		report.Problems = slices.Clone(report.Problems)
		return report
	}
	if !strings.ContainsAny(nameOrPath, `./\`) && !isFile(nameOrPath) {
		fix := builtins().suggest(nameOrPath)
		if isFile(nameOrPath + ".tmx") {
			fix = fmt.Sprintf("did you mean %q?", nameOrPath+".tmx")
		}
		return refusal(nameOrPath, fmt.Errorf("there is no such level; %s", fix))
	}
	return read(nameOrPath, filepath.ToSlash(nameOrPath), openFile)
}

func read(name, path string, open tiled.Opener) Report {
	source, err := tiled.Read(path, game.TileSize, withTileset(open, path))
	if err != nil {
		return refusal(name, err)
	}
	result := build.Level(source)
	report := Report{Name: name, Level: result.Level, Origin: result.Origin}
	for _, p := range result.Problems {
		report.Problems = append(report.Problems, Problem{Severity(p.Severity), game.Printable(p.String())})
	}
	return report
}

func refusal(name string, err error) Report {
	return Report{Name: name, Problems: []Problem{{Error, game.Printable(err.Error())}}}
}

func (r Report) result() (*game.Level, error) {
	if r.Level != nil {
		return r.Level, nil
	}
	text := game.Printable(r.Name) + ": " + r.Problems[0].Text
	if more := len(r.Problems) - 1; more > 0 {
		text += fmt.Sprintf(" (and %d more; `driftless check` lists them)", more)
	}
	return nil, errors.New(text)
}
