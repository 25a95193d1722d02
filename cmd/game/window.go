package main

import (
	"context"
	"errors"

	"driftless/internal/session"
	"driftless/internal/store"
)

// window is what to open a window on. With only a store, it is the title screen.
type window struct {
	store   *store.Store
	session *session.Options
	search  bool // the session is a join that has no address yet
}

func openWindow(context.Context, window) error {
	return errors.New("this build has no window: use --headless")
}
