package app

import (
	"cmp"

	"driftless/game"
	"driftless/internal/session"
	"driftless/internal/store"
	"driftless/internal/ui"
	"driftless/levels"
	"driftless/net/match"
)

// hostControls changes a match that is under way.
type hostControls struct {
	match *matchStage
	form  ui.Form
	// values is the match's own set-up, which may have come from the command line
	// or from a host who left, in the form that the Host screen's rows edit.
	values   store.Settings
	password string
}

func newHostControls(a *app, m *matchStage) *hostControls {
	c := &hostControls{match: m, values: a.settings, password: m.status.Roster.Password}
	h, roster, settings := &c.values.Host, &m.status.Roster, m.view.Confirmed.Settings
	h.Name, h.Players, h.NoAdvantage = roster.Title, cmp.Or(roster.Limit, game.MaxPlayers), roster.Fair
	h.Mode, h.FriendlyFire = store.Modes[settings.Mode], settings.FriendlyFire.Set()
	if settings.Mode == game.Versus {
		h.Teams, h.FragLimit, h.Minutes = settings.Teams.Set(), int(settings.FragLimit), (int(settings.TimeLimit)+59)/60
		h.Rounds, h.Bots, h.BotSkill = max(int(settings.Rounds), 1), m.status.Bots, m.status.BotSkill
	}
	return c
}

// apply sends the session whatever differs from before.
func (c *hostControls) apply(a *app, before store.Hosting) {
	h, s := c.values.Host, c.match.session
	if settings := gameSettings(h, modeOf(h)); settings != gameSettings(before, modeOf(before)) {
		a.check(s.SetSettings(settings))
	}
	c.applyBots(a, modeOf(h))
	if c.match.status.Role != session.Play {
		title := cmp.Or(h.Name, a.playerName()+"'s game")
		a.check(s.SetRules(match.HouseRules{Title: title, Password: c.password, Limit: h.Players, Fair: h.NoAdvantage, StdfEvery: c.match.status.Roster.StdfEvery}))
	}
}

func (c *hostControls) applyBots(a *app, mode game.Mode) {
	count, skill := c.values.Host.Bots, c.values.Host.BotSkill
	if mode != game.Versus {
		count = 0
	}
	if status := &c.match.status; count != status.Bots || count > 0 && skill != status.BotSkill {
		a.check(c.match.session.SetBots(count, skill))
	}
}

// check shows an error that changes nothing.
func (a *app) check(err error) {
	if err != nil {
		a.tell(sentence(err))
		a.Sound = ui.Refuse
	}
}

// pickLevel opens the levels at one of them. What is picked follows the lobby,
// or else starts at once; its kind decides the mode.
func (c *hostControls) pickLevel(a *app, at string) {
	m := c.match
	a.push(a.newLevelSelect("Choose a level", at, m.status.Role != session.Play, func(picked *card) {
		mode := game.Coop
		if picked.level.Kind == game.Arena {
			mode = game.Versus
		}
		c.values.Host.Mode = store.Modes[mode]
		settings := gameSettings(c.values.Host, mode)
		if m.inLobby() {
			a.check(m.session.SetSettings(settings))
			a.check(m.session.PlanLevel(picked.name, settings))
		} else {
			a.check(m.session.ChangeLevel(picked.name, settings))
		}
		c.applyBots(a, mode)
		a.popAll()
	}))
}

func (c *hostControls) show(a *app) {
	m := c.match
	if m.status.Host == nil {
		a.pop()
		return
	}
	a.page("Level and rules")
	f := bound{&c.form, a, &c.values, func(edit func(*store.Settings)) {
		before := c.values.Host
		edit(&c.values)
		a.change(edit)
		c.apply(a, before)
	}}
	level, caption := m.view.Level, "Now playing"
	if m.inLobby() && m.status.Planned != nil {
		level, caption = m.status.Planned, "Next level"
	}
	name, _ := levels.ByHash(level.Hash())
	mode := modeOf(c.values.Host)

	height := a.formPanel(f.Form, 384, levelPanelHeight)
	if f.Link("Level", level.Title) {
		c.pickLevel(a, name)
	}
	f.Explain("Everyone comes along. Nobody has to join again.")
	if f.Link("Mode", modeTitles[mode]) {
		c.pickLevel(a, a.firstLevel(game.Versus-mode))
	}
	f.Explain("Pick an arena for versus, or any other level for co-op.")
	if !m.inLobby() && m.status.Role != session.Play {
		if f.Button("Skip this level") {
			a.check(m.session.Skip())
			a.popAll()
		}
		if f.Button("Back to the lobby") {
			a.check(m.session.ChangeLevel(lobbyLevel, gameSettings(c.values.Host, mode)))
			a.popAll()
		}
	}
	ruleRows(f, mode, func(s *store.Settings) *int { return &s.Host.Bots })
	if m.status.Role != session.Play {
		fairnessRow(f, mode)
		f.Section("Who may join")
		houseRows(f, c.password, func(password string) {
			c.password, a.password = password, password
			c.apply(a, c.values.Host)
		})
	}
	f.End()
	a.levelPanel(height, &card{loaded: true, level: level}, caption, f.Help)
	a.footer("", chooseHint, backHint)
	a.leaveOnBack()
}
