// Package spelling compares names the way people type them.
package spelling

import (
	"strings"
	"unicode"
)

// Key is the same for names that differ only in letter case, spaces, hyphens
// and underscores.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// longest is how much of a name is compared, which bounds the work.
const longest = 40

// Nearest returns the choice that name is most likely a slip for, or "" when
// none is close.
func Nearest(name string, choices []string) string {
	typed := letters(name)
	best, least := "", len(typed)/3+2
	for _, choice := range choices {
		right := letters(choice)
		edits := distance(typed, right)
		if min(len(typed), len(right)) >= 3 && (strings.Contains(string(typed), string(right)) || strings.HasPrefix(string(right), string(typed))) {
			edits = min(edits, 2)
		}
		if edits < least && edits < len(typed) {
			best, least = choice, edits
		}
	}
	return best
}

// Suggest is the end of a message about a wrong name: the nearest choice, or
// else all of them.
func Suggest(name string, choices []string) string {
	if nearest := Nearest(name, choices); nearest != "" {
		return `did you mean "` + nearest + `"?`
	}
	if len(choices) == 0 {
		return "there are none"
	}
	return "use one of " + strings.Join(choices, ", ")
}

func letters(name string) []rune {
	runes := []rune(Key(name[:min(len(name), 4*longest)]))
	return runes[:min(len(runes), longest)]
}

// distance counts the letters added, dropped, changed or swapped between a and b.
func distance(a, b []rune) int {
	var d [longest + 1][longest + 1]uint8
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			if i == 0 || j == 0 {
				d[i][j] = uint8(i + j)
				continue
			}
			d[i][j] = min(d[i-1][j], d[i][j-1], d[i-1][j-1]) + 1
			if a[i-1] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-1][j-1])
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return int(d[len(a)][len(b)])
}
