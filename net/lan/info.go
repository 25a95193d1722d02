package lan

// An Info, as a LAN answer and a relay's listing carry it. Numbers are
// big-endian. A reader ignores what follows, so later versions can add fields.
//
//	| id 8 | protocol 4 | port 2 | mode 1 | players 1 | limit 1 | flags 1 |
//	| length 1 | name | length 1 | level |
//
//	flags: 1 locked

import (
	"encoding/binary"
	"errors"
	"strings"

	"driftless/game"
)

const (
	maxText    = 48 // bytes of a name or level
	infoFixed  = 18
	flagLocked = 1
)

// Info is what a list of games shows about one of them. Anyone can claim
// anything here: it is the handshake that proves who a host is.
type Info struct {
	ID       uint64 // tells one host's answers from another's
	Name     string // cut to 48 bytes of printable text
	Level    string // likewise
	Mode     game.Mode
	Players  int
	Limit    int
	Locked   bool   // joining takes a password
	Port     uint16 // the game's UDP port
	Protocol uint32 // a player whose own differs cannot join
}

var errBadInfo = errors.New("a game's description is cut short or malformed")

// AppendBinary implements encoding.BinaryAppender. It never fails.
func (i Info) AppendBinary(b []byte) ([]byte, error) {
	b = binary.BigEndian.AppendUint64(b, i.ID)
	b = binary.BigEndian.AppendUint32(b, i.Protocol)
	b = binary.BigEndian.AppendUint16(b, i.Port)
	var flags byte
	if i.Locked {
		flags |= flagLocked
	}
	b = append(b, byte(i.Mode), clampByte(i.Players), clampByte(i.Limit), flags)
	return appendText(appendText(b, i.Name), i.Level), nil
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler. It leaves only
// printable characters in Name and Level.
func (i *Info) UnmarshalBinary(b []byte) error {
	if len(b) < infoFixed {
		return errBadInfo
	}
	name, rest, nameOK := cutText(b[infoFixed:])
	level, _, levelOK := cutText(rest)
	if !nameOK || !levelOK {
		return errBadInfo
	}
	*i = Info{
		ID:       binary.BigEndian.Uint64(b),
		Protocol: binary.BigEndian.Uint32(b[8:]),
		Port:     binary.BigEndian.Uint16(b[12:]),
		Mode:     game.Mode(b[14]),
		Players:  int(b[15]),
		Limit:    int(b[16]),
		Locked:   b[17]&flagLocked != 0,
		Name:     name,
		Level:    level,
	}
	return nil
}

func clampByte(n int) byte { return byte(min(max(n, 0), 255)) }

func appendText(b []byte, text string) []byte {
	text = game.Printable(text)
	text = strings.ToValidUTF8(text[:min(len(text), maxText)], "")
	return append(append(b, byte(len(text))), text...)
}

func cutText(b []byte) (text string, rest []byte, ok bool) {
	if len(b) == 0 || b[0] > maxText || len(b) <= int(b[0]) {
		return "", nil, false
	}
	return game.Printable(string(b[1 : 1+b[0]])), b[1+b[0]:], true
}
