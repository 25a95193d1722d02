//go:build !unix

package server

import "context"

// Detach has nothing to do where there is no job control.
func Detach(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithCancel(ctx)
}
