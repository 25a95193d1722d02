package main

import (
	"context"
	"errors"
	"io"
	"os"

	"driftless/game"
	"driftless/internal/levelcheck"
	"driftless/levels"
)

type checkCommand struct {
	Levels []string `arg:"" name:"level" help:"Built-in names or Tiled files."`
	JSON   bool     `help:"Print a list of name, hash, ok and problems as JSON."`
	Image  string   `placeholder:"FILE" help:"Draw the whole level to a PNG file."`
	Marks  bool     `help:"With --image, mark zones, signals, lift paths, hints and tile coordinates."`

	solveOptions
}

func (c *checkCommand) Validate() error {
	switch {
	case c.Image != "" && len(c.Levels) > 1:
		return errors.New("--image draws one level at a time")
	case c.Marks && c.Image == "":
		return errors.New("--marks needs --image")
	case c.Image != "" && levelcheck.IsMapName(c.Image):
		return errors.New("--image takes the name of a PNG file to write, not a map")
	}
	return c.validate(len(c.Levels))
}

func (c *checkCommand) Run(ctx context.Context, global *globalFlags) error {
	var verdicts, progress io.Writer = os.Stdout, os.Stdout
	if c.JSON {
		verdicts, progress = io.Discard, os.Stderr
	}
	var reports []levels.Report
	for _, name := range c.Levels {
		report := levels.Check(name)
		if c.Image != "" && report.Level != nil {
			if err := levelcheck.WritePicture(c.Image, report, c.Marks); err != nil {
				return err
			}
		}
		levelcheck.PrintProblems(verdicts, report.Name, report.Problems...)
		if c.Solve && levelcheck.Passed(report) {
			if err := c.solve(ctx, global, name, report.Level, progress); err != nil {
				unsolved := levels.Problem{Severity: levels.Flaw, Text: game.Printable(err.Error())}
				report.Problems = append(report.Problems, unsolved)
				levelcheck.PrintProblems(verdicts, report.Name, unsolved)
			}
		}
		if levelcheck.Passed(report) {
			levelcheck.PrintSummary(verdicts, report)
		}
		reports = append(reports, report)
	}
	if c.JSON {
		if err := levelcheck.PrintJSON(os.Stdout, reports); err != nil {
			return err
		}
	}
	return levelcheck.Failure(reports)
}
