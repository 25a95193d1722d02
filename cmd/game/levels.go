package main

import (
	"os"

	"driftless/internal/levelcheck"
)

type levelsCommand struct{}

func (levelsCommand) Run() error { return levelcheck.List(os.Stdout) }
