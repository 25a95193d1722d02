package main

import (
	"os"

	"driftless/internal/levelcheck"
)

type newCommand struct {
	File string `arg:"" help:"The map to write, such as cave.tmx. No file is ever overwritten."`
}

func (c *newCommand) Run() error { return levelcheck.New(c.File, os.Stdout) }
