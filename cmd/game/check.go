package main

import (
	"os"

	"driftless/internal/levelcheck"
	"driftless/levels"
)

type checkCommand struct {
	Levels []string `arg:"" name:"level" help:"Built-in names or Tiled files."`
}

func (c *checkCommand) Run() error {
	var reports []levels.Report
	for _, name := range c.Levels {
		reports = append(reports, levels.Check(name))
		levelcheck.Print(os.Stdout, reports[len(reports)-1])
	}
	return levelcheck.Failure(reports)
}
