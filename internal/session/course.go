package session

import (
	"cmp"
	"time"

	"driftless/game"
	"driftless/levels"
	"driftless/net/match"
)

const (
	lobbyName  = "lobby"
	watchEvery = 200 * time.Millisecond
)

// DefaultVersus fills in the limits of a versus match that has none.
func DefaultVersus(settings game.Settings) game.Settings {
	if settings.Mode == game.Versus && settings.FragLimit == 0 && settings.TimeLimit == 0 {
		settings.FragLimit, settings.TimeLimit = 10, 5*60
	}
	return settings
}

// choice is a level that has been picked and read.
type choice struct {
	level    *game.Level
	settings game.Settings
	watcher  *levels.Watcher // of its file, if it has one
}

func choose(nameOrPath string, settings game.Settings) (*choice, error) {
	level, err := levels.Load(nameOrPath)
	if err != nil {
		return nil, err
	}
	if level.Kind == game.Arena {
		settings.Mode = game.Versus
	}
	c := &choice{level: level, settings: DefaultVersus(settings)}
	if _, err := levels.Builtin(nameOrPath); err != nil {
		c.watcher, _ = levels.Watch(nameOrPath)
	}
	return c, nil
}

// firstOf names the level that a mode begins with.
func firstOf(mode game.Mode) string {
	if arenas := levels.Arenas(); mode == game.Versus && len(arenas) > 0 {
		return arenas[0]
	}
	return levels.Names()[0]
}

// course is the host's way from one level to the next.
type course struct {
	first    *game.Level
	settings game.Settings // as the host last chose them
	planned  *choice       // what follows the lobby
	alone    bool          // there is no lobby to go back to

	watcher  *levels.Watcher
	watchAt  time.Duration
	problems []string // of the last save, if it was broken
}

func (c *course) begin(o Options) error {
	name := firstOf(o.Settings.Mode)
	if o.Role == Host {
		name = lobbyName
	}
	first, err := choose(cmp.Or(o.Level, name), o.Settings)
	if err != nil {
		return err
	}
	c.alone = o.Role == Play
	c.first, _ = c.enter(first)
	return nil
}

func (c *course) enter(to *choice) (*game.Level, game.Settings) {
	c.settings, c.watcher, c.problems = to.settings, to.watcher, nil
	return to.level, to.settings
}

// next is what follows a level. One that has no successor is played again,
// unless it ended the campaign.
func (c *course) next(state *game.State, level *game.Level) (*game.Level, game.Settings) {
	name, _ := levels.ByHash(level.Hash())
	following := levels.Next(name)
	switch world, _ := levels.Stage(name); {
	case level.Kind == game.Lobby && c.planned != nil:
		return c.enter(c.planned)
	case level.Kind == game.Lobby:
		following = firstOf(state.Settings.Mode)
	case following == "" && world > 0 && c.alone:
		following = firstOf(state.Settings.Mode)
	case following == "" && world > 0:
		following = lobbyName
	}
	if following != "" {
		if to, err := choose(following, state.Settings); err == nil {
			return c.enter(to)
		}
	}
	return level, state.Settings
}

// reloadIfSaved swaps in the level's file when it changes. A broken save leaves the last good one in play.
func (c *course) reloadIfSaved(now time.Duration, host *match.Host) {
	if c.watcher == nil || now < c.watchAt {
		return
	}
	c.watchAt = now + watchEvery
	report, changed := c.watcher.Poll()
	if !changed {
		return
	}
	c.problems = nil
	for _, problem := range report.Problems {
		if problem.Severity != levels.Advice {
			c.problems = append(c.problems, problem.Text)
		}
	}
	if _, current := host.State(); report.Level != nil && report.Level.Hash() != current.Hash() {
		host.ReloadLevel(report.Level)
		host.Announce("The level was reloaded.")
	}
}

// findLevel looks for a level among the built-in ones and those fetched before.
func (s *Session) findLevel(hash game.LevelHash) *game.Level {
	if host := s.peer.Host(); host != nil {
		if _, level := host.State(); level.Hash() == hash {
			return level
		}
	}
	if _, level := levels.ByHash(hash); level != nil {
		return level
	}
	// What is not a level is simply fetched again.
	level, _ := game.ParseLevel(s.options.Store.CachedLevel(hash))
	return level
}
