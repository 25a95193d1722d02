package render

import (
	"time"

	"driftless/game"
)

// HUD is what the screen tells the players that is not in the State.
type HUD struct {
	Pings   [game.MaxPlayers]time.Duration // round trips, for the scoreboard; 0 shows none
	Wins    [game.MaxPlayers]int           // versus matches won so far, for the scoreboard
	Emotes  []Emote                        // each is given once
	Markers []Marker                       // each is given once

	Par      game.Frame // the time to beat; 0 is none
	Best     game.Frame // the best time before this run; 0 is none
	Unranked bool       // this run can set no record
	Prompt   string     // the last line of the results; {jump} and the like become key caps

	// Keys are one player's own key labels, where they differ from Options.KeyLabels.
	Keys [game.MaxPlayers]map[string]string
}

// EmoteKind is a picture that a player can show.
type EmoteKind uint8

// The emotes.
const (
	EmoteHello EmoteKind = iota
	EmoteLaugh
	EmoteLove
	EmoteQuestion
	EmoteWellDone
	EmoteSad

	// EmoteKinds is how many there are.
	EmoteKinds
)

// String is the emote's name in a menu.
func (k EmoteKind) String() string {
	return [EmoteKinds]string{"Hello", "Ha ha", "Love it", "What?", "Well done", "Oh no"}[k%EmoteKinds]
}

// Emote puts a bubble over a player for a moment.
type Emote struct {
	Slot game.Slot
	Kind EmoteKind
}

// Marker is a player's "come here". It stays for a few seconds, or until their next.
type Marker struct {
	Slot game.Slot
	At   game.Point
}
