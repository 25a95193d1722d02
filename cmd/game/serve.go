package main

import (
	"context"
	"os"

	"driftless/internal/headless"
	"driftless/internal/session"
	"driftless/internal/store"
)

type serveCommand struct {
	Level string    `arg:"" optional:"" help:"A built-in level or a Tiled map."`
	Name  string    `help:"The server's name."`
	Game  modeFlags `embed:"" group:"Game"`
	Host  hostFlags `embed:"" group:"Hosting"`
	Match runFlags  `embed:""`
}

func (c *serveCommand) Run(ctx context.Context, global *globalFlags) error {
	o := session.Options{Role: session.Serve, Level: c.Level, Store: store.Open(global.Data)}
	c.Game.apply(&o)
	c.Host.apply(&o)
	c.Match.apply(&o)
	o.Rules.Title = c.Name
	ctx, cancel := c.Match.limit(ctx)
	defer cancel()
	return headless.Run(ctx, o, os.Stdout)
}
