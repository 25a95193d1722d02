package netns

import (
	"fmt"
	"os"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"

	"driftless/internal/testenv"
)

// Do runs work on a thread inside the namespace. A socket that it opens stays
// there, whichever goroutine uses it later. Goroutines that it starts are outside.
func Do(t testing.TB, n *testenv.Namespace, work func() error) {
	t.Helper()
	// The namespace's name is the last argument before the program's.
	args := n.Command("true").Args
	file, err := os.Open("/var/run/netns/" + args[len(args)-2])
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	result := make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		if err := unix.Setns(int(file.Fd()), unix.CLONE_NEWNET); err != nil {
			result <- fmt.Errorf("entering the namespace: %w", err)
			return
		}
		result <- work()
	}()
	if err := <-result; err != nil {
		t.Fatal(err)
	}
}
