package game

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxNameRunes is the most characters in a player's name.
const maxNameRunes = 16

// Name is a player's name: UTF-8, padded with zeros.
type Name [32]byte

// NewName makes a Name from the printable characters of text, as many as fit.
func NewName(text string) Name {
	var name Name
	size, runes := 0, 0
	for _, r := range strings.TrimSpace(Printable(text)) {
		if runes++; runes > maxNameRunes || size+utf8.RuneLen(r) > len(name) {
			break
		}
		size += utf8.EncodeRune(name[size:], r)
	}
	return name
}

// String is the name as printable text, whatever bytes it holds.
func (n Name) String() string {
	text, _, _ := bytes.Cut(n[:], []byte{0})
	return Printable(string(text))
}

// Printable drops from text whatever could steer a terminal or reorder a line:
// control and format characters, and bytes that are not UTF-8.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == utf8.RuneError || !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, text)
}
