package ui

// Press is a set of things asked of a menu in one frame.
type Press uint16

// The presses.
const (
	Up Press = 1 << iota
	Down
	Left
	Right
	Accept
	Back
	Previous // tab or page
	Next
	Erase // the character before the caret
	Delete
	Home
	End
	Menu // a gamepad's Start
)

// Input is what the player did in one frame, on any device.
type Input struct {
	// Presses come from keys that type nothing, and from gamepads. Loose are
	// those of the keys that play the game, which mean nothing while typing.
	Presses, Loose Press
	Text           []rune

	X, Y    float32 // the mouse or the first finger, on the canvas
	Moved   bool
	Pressed bool // it went down in this frame
	Held    bool
	Wheel   float32 // rows to scroll downward

	// Keyless is set while the device in use has no letters: a pad or a finger.
	Keyless bool
}
