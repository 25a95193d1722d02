package game

// Timings that the tests measure, but that the package does not promise.
const (
	CrumbleFrames = crumbleFrames
	RegrowFrames  = regrowFrames
	OpeningFrames = openingFrames
	ClosingFrames = closingFrames
	LobbyFrames   = lobbyFrames
	ResultsFrames = resultsFrames
)
