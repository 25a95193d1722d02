package levels

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"driftless/internal/atomicfile"
)

var updateIndex = flag.Bool("update-index", false, "rewrite index.txt")

func TestTheIndexIsCurrent(t *testing.T) {
	var want strings.Builder
	for _, name := range Names() {
		fmt.Fprintln(&want, mustLoad(t, name).Hash(), name)
	}
	if *updateIndex {
		if err := atomicfile.Write("index.txt", []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if index != want.String() {
		t.Error("index.txt is out of date: run go generate ./levels")
	}
}
