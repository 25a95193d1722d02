package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"driftless/game"
	"driftless/net/wire"
)

// release is set by the linker in a packaged build.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); release == "" && ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	if release == "" {
		return "dev"
	}
	return release
}

type versionCommand struct{}

func (*versionCommand) Run() error {
	fmt.Printf("driftless %s (protocol %d, rules %d, %s/%s)\n", version(), wire.Protocol, game.RulesVersion, runtime.GOOS, runtime.GOARCH)
	return nil
}
