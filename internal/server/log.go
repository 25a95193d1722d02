package server

import (
	"bytes"
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

const (
	queuedLogLines = 1024
	logPatience    = 2 * time.Second
)

// logWriter writes from a goroutine of its own, so that a paused terminal or a
// full pipe costs lines of the log and never frames of the match.
type logWriter struct {
	lines chan []byte // nil ends it
	done  chan struct{}
	lost  atomic.Int64
}

func newLogWriter(out io.Writer) *logWriter {
	w := &logWriter{lines: make(chan []byte, queuedLogLines), done: make(chan struct{})}
	go func() {
		defer close(w.done)
		for line := <-w.lines; line != nil; line = <-w.lines {
			// There is nowhere to report a log that cannot be written.
			_, _ = out.Write(line)
			if w.lost.Load() > 0 {
				fmt.Fprintf(out, "level=WARN msg=\"the log could not keep up\" lost=%d\n", w.lost.Swap(0))
			}
		}
	}()
	return w
}

func (w *logWriter) Write(line []byte) (int, error) {
	select {
	case w.lines <- bytes.Clone(line):
	default:
		w.lost.Add(1)
	}
	return len(line), nil
}

func (w *logWriter) close() {
	giveUp := time.After(logPatience)
	select {
	case w.lines <- nil:
	case <-giveUp:
		return
	}
	select {
	case <-w.done:
	case <-giveUp:
	}
}
