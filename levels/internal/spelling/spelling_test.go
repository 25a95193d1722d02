package spelling

import (
	"strings"
	"testing"
)

func TestSlipsFindTheirNameAndStrangersFindNone(t *testing.T) {
	choices := []string{"key", "coin", "core", "walker", "checkpoint", "one-way"}
	for typed, want := range map[string]string{
		"wlaker": "walker", "walkers": "walker", "kye": "key", "coins": "coin", "CHECK": "checkpoint",
		"red key": "key", "One_Wy": "one-way", "dragon": "", "x": "", "": "", strings.Repeat("é", 1000): "",
	} {
		if got := Nearest(typed, choices); got != want {
			t.Errorf("%.20q is taken for %q, want %q", typed, got, want)
		}
	}
}
