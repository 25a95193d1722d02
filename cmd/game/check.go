package main

import (
	"errors"
	"io"
	"os"

	"driftless/internal/levelcheck"
	"driftless/levels"
)

type checkCommand struct {
	Levels []string `arg:"" name:"level" help:"Built-in names or Tiled files."`
	JSON   bool     `help:"Print a list of name, hash, ok and problems as JSON."`
	Image  string   `placeholder:"FILE" help:"Draw the whole level to a PNG file."`
	Marks  bool     `help:"With --image, mark zones, signals, lift paths, hints and tile coordinates."`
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
	return nil
}

func (c *checkCommand) Run() error {
	var verdicts io.Writer = os.Stdout
	if c.JSON {
		verdicts = io.Discard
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
