package app

import (
	"fmt"
	"slices"

	"driftless/game"
	"driftless/internal/ui"
	"driftless/net/wire"
	"driftless/render"
)

const rosterRow = 12

// drawLobby shows who has gathered, and how others can come.
func (m *matchStage) drawLobby(a *app) {
	const width = 168
	people := m.people()
	shown := min(len(people), game.MaxPlayers)
	box := ui.Box(render.Width-width-5, 5, width, float32(shown*rosterRow)+27)
	if m.status.Planned != nil {
		box.H += rosterRow + 2
	}
	a.Slab(box, ui.Dark.Alpha(0.82))
	a.Label(box.X+7, box.Y+5, ui.Fit(m.status.Roster.Title, width-14), ui.Accent)
	y := box.Y + 20
	for _, p := range people[:shown] {
		m.drawPerson(a, p, ui.Box(box.X+7, y, width-14, rosterRow))
		y += rosterRow
	}
	if next := m.status.Planned; next != nil {
		a.Label(box.X+7, y+3, ui.Fit("Next: "+next.Title, width-14), ui.Dim)
	}
	if m.status.Host == nil {
		return
	}
	const widest = 160
	size := m.invitationSize(widest)
	room := ui.Box(11, 15+21*float32(max(len(m.local()), 1)), widest, size.Y)
	a.Slab(ui.Box(room.X-6, room.Y-6, size.X+12, size.Y+8), ui.Dark.Alpha(0.82))
	m.drawInvitation(a, room)
}

// person is a line of the player list: a player, or someone watching.
type person struct {
	member int // in the roster
	slot   game.Slot
}

func (m *matchStage) people() []person {
	var players, watchers []person
	for i, member := range m.status.Roster.Members {
		if member.Slots == wire.NoSlots() {
			watchers = append(watchers, person{i, game.Nobody})
		}
		for _, slot := range member.Slots {
			if slot != game.Nobody && m.view.Confirmed.Players[slot].Stance != game.Absent {
				players = append(players, person{i, slot})
			}
		}
	}
	return append(players, watchers...)
}

func (m *matchStage) drawPerson(a *app, p person, r render.Rect) {
	member := &m.status.Roster.Members[p.member]
	y := ui.Row{Rect: r}.TextY()
	name, colour, mark, markColour := member.Name.String()+" (watching)", ui.Dim, "", ui.Faint
	if p.slot != game.Nobody {
		player := &m.view.Confirmed.Players[p.slot]
		name, colour, mark = player.Name.String(), render.LookColour(player.Look), "●"
		switch wins := m.tally.wins[contender{member.Instance, slices.Index(member.Slots[:], p.slot)}]; {
		case m.inLobby() && player.Ready.Set():
			mark, markColour = "✓", ui.Good
		case player.Idle.Set():
			mark = "…"
		case m.inLobby():
			mark = "○"
		case wins > 0:
			name += fmt.Sprintf("  ★%d", wins)
			fallthrough
		default:
			markColour = colour
		}
	}
	a.Label(r.X, y, mark, markColour)
	a.Label(r.X+11, y, ui.Fit(name, r.W-52), colour)
	if ping := m.ping(p.member); ping > 0 {
		a.LabelRight(r.X+r.W, y, pingText(ping), pingColour(ping))
	} else if roster := &m.status.Roster; !roster.Dedicated && p.member == slices.IndexFunc(roster.Members, func(m wire.Member) bool { return m.Local }) {
		a.LabelRight(r.X+r.W, y, "host", ui.Dim)
	}
}

// invitationPart is one way for friends to come.
type invitationPart struct {
	caption string
	lines   []string
	colour  render.Colour
}

func (m *matchStage) invitation(width float32) (parts []invitationPart) {
	s := &m.status
	add := func(caption string, colour render.Colour, texts ...string) {
		part := invitationPart{caption: caption, colour: colour}
		for _, text := range texts {
			part.lines = append(part.lines, render.FontBody.Wrap(text, width)...)
		}
		parts = append(parts, part)
	}
	if len(s.Addresses) > 0 {
		add("Friends pick Join, or type", ui.Bright, s.Addresses[:min(len(s.Addresses), 2)]...)
	} else if s.Room == "" {
		add("Friends cannot join", ui.Bad, "This machine is not on a network.")
	}
	if s.RoomErr != nil {
		add("Relay", ui.Bad, sentence(s.RoomErr))
	} else if s.Room != "" {
		add("Room code on the relay", ui.Bright, s.Room)
	}
	if len(s.URLs) > 0 {
		add("In a browser", ui.Bright, s.URLs[0])
	}
	return parts
}

func (m *matchStage) invitationSize(widest float32) (size render.Vec) {
	for _, part := range m.invitation(widest) {
		size.X, size.Y = max(size.X, render.FontTiny.Width(part.caption)), size.Y+12
		for _, line := range part.lines {
			size.X, size.Y = max(size.X, render.FontBody.Width(line)), size.Y+ui.LineHeight
		}
	}
	if len(m.status.URLs) > 0 {
		size.Y += qrSide
	}
	return size
}

func (m *matchStage) drawInvitation(a *app, r render.Rect) {
	y := r.Y
	for _, part := range m.invitation(r.W) {
		a.Caption(r.X, y, part.caption, render.Ink('f'))
		y += 9
		for _, line := range part.lines {
			a.Label(r.X, y, line, part.colour)
			y += ui.LineHeight
		}
		y += 3
	}
	if len(m.status.URLs) > 0 {
		m.qr.draw(a, m.status.URLs[0], r.X, y)
	}
}
