//go:build unix

package server

import (
	"context"
	"os/signal"
	"syscall"
)

// Detach makes the process fit to run with no terminal, in the background, or
// into a pipe that closes. The context ends if the terminal hangs up, unless
// that is being ignored, as under nohup.
func Detach(ctx context.Context) (context.Context, context.CancelFunc) {
	signal.Ignore(syscall.SIGTTIN, syscall.SIGTTOU, syscall.SIGPIPE)
	if signal.Ignored(syscall.SIGHUP) {
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}
