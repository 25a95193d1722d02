package server

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"driftless/game"
	"driftless/net/match"
	"driftless/net/secure"
	"driftless/net/wire"
)

// maxWorlds is how many servers can save in one data folder.
const maxWorlds = 64

// world is a match as it stood, and the file that holds it.
type world struct {
	header
	Listen   string        `json:"listen"`
	Name     string        `json:"level_name"`
	Rotation []string      `json:"rotation,omitempty"` // as configured
	Settings game.Settings `json:"settings"`           // as configured
	Players  []savedPlayer `json:"players,omitempty"`
	Level    []byte        `json:"level"`
	State    []byte        `json:"state"`
	Checksum uint32        `json:"crc32"` // of Level and State

	saved *match.Saved
}

// savedPlayer is a member who gets their players back if they return in time.
type savedPlayer struct {
	Key   secure.PublicKey `json:"key"`
	Name  string           `json:"name"`
	Slots wire.Slots       `json:"slots"`
}

// snapshot copies the match. Encoding it is left until the lock is released.
func (k *keeper) snapshot() *world {
	return &world{Name: k.current.name, Rotation: k.rotation.listed, Settings: k.rotation.settings, saved: k.host.Save()}
}

func (w *world) encode() (err error) {
	for _, m := range w.saved.Members {
		if !m.Local && len(slotsOf(m)) > 0 {
			w.Players = append(w.Players, savedPlayer{m.Key, m.Name.String(), m.Slots})
		}
	}
	w.Level = w.saved.Level.Bytes()
	w.State, err = w.saved.State.MarshalBinary()
	w.Checksum = w.checksum()
	return err
}

func (w *world) checksum() uint32 {
	return crc32.Update(crc32.ChecksumIEEE(w.Level), crc32.IEEETable, w.State)
}

func (w *world) check() (err error) {
	if w.Checksum != w.checksum() {
		return errors.New("its checksum is wrong")
	}
	if len(w.Players) > game.MaxPlayers {
		return fmt.Errorf("it has more than %d players", game.MaxPlayers)
	}
	w.Name, w.saved = game.Printable(w.Name), new(match.Saved)
	for _, p := range w.Players {
		w.saved.Members = append(w.saved.Members, wire.Member{Key: p.Key, Name: game.NewName(p.Name), Slots: p.Slots})
	}
	if w.saved.Level, err = game.ParseLevel(w.Level); err != nil {
		return err
	}
	if err := w.saved.State.UnmarshalBinary(w.State); err != nil {
		return err
	}
	if rules := w.saved.State.Rules; rules > game.RulesVersion {
		return fmt.Errorf("it plays by rules %d and this release knows rules %d", rules, game.RulesVersion)
	}
	return w.saved.State.Check(w.saved.Level)
}

// carryOn chooses the first level, and the saved match to resume on it if there
// is one. What the operator has changed since it was saved wins over it.
func (k *keeper) carryOn(w *world) (*stage, *match.Saved) {
	r := k.rotation
	first := cmp.Or(r.asked, r.stages[0])
	if w == nil {
		return first, nil
	}
	afresh := func(s *stage, why string) (*stage, *match.Saved) {
		k.log.Info("not resuming the saved world", "why", why)
		return s, nil
	}
	state, hash := &w.saved.State, w.saved.Level.Hash()
	s := cmp.Or(r.withHash(hash), r.named(w.Name))
	switch {
	case r.asked != nil && s != r.asked:
		return afresh(first, "another level was asked for")
	case w.Settings != r.settings:
		return afresh(cmp.Or(s, first), "the settings have changed")
	case s == nil && len(r.listed) > 0 && !slices.Equal(w.Rotation, r.listed):
		return afresh(first, "the rotation has changed")
	case s == nil:
		s = &stage{name: tidyName(w.Name), level: w.saved.Level}
		r.nameApart(s)
	case s.level.Hash() != hash:
		return afresh(s, "the level has changed")
	}
	// Frame numbers end after more than a year of play, so they begin again well before.
	if state.Rules != game.RulesVersion || state.Frame > wire.MaxFrame/2 {
		return afresh(s, "it is too old")
	}
	k.log.Info("resuming the saved world", "level", s.name, "frame", state.Frame)
	return s, w.saved
}

// worldFile is where one server saves. Servers that share a data folder each
// hold a file of their own for as long as they run.
type worldFile struct {
	dir, listen string
	log         *slog.Logger

	path string
	lock *flock.Flock
	err  error // why nothing may be written
}

func (f *worldFile) numbered(n int) string {
	if n == 1 {
		return filepath.Join(f.dir, "world.json")
	}
	return filepath.Join(f.dir, fmt.Sprintf("world-%d.json", n))
}

// claim takes a file and returns the world in it, or nil.
func (f *worldFile) claim() *world {
	w := new(world)
	if f.err = f.take(); f.err == nil {
		switch f.err = readDocument(f.path, w); {
		case f.err == nil:
			return w
		case errors.Is(f.err, fs.ErrNotExist):
			f.err = nil
		case isDamage(f.err):
			f.err = setAside(f.path, f.err, f.log)
		}
	}
	if f.err != nil {
		f.log.Error("the world will not be saved: give --data a folder that can be written", "error", f.err)
	}
	return nil
}

// take locks the file that was last saved from this address, or else the first that is free.
func (f *worldFile) take() error {
	if err := os.MkdirAll(f.dir, 0o755); err != nil {
		return err
	}
	var own, others []string
	for n := 1; n <= maxWorlds; n++ {
		if w, path := new(world), f.numbered(n); readDocument(path, w) == nil && w.Listen == f.listen {
			own = append(own, path)
		} else {
			others = append(others, path)
		}
	}
	for _, path := range append(own, others...) {
		hidden := "." + filepath.Base(path)
		lock := flock.New(filepath.Join(f.dir, hidden+".lock"))
		// An error is a file system with no locks, where there is no telling.
		if free, err := lock.TryLock(); free || err != nil {
			f.path, f.lock = path, lock
			halfWritten, _ := fs.Glob(os.DirFS(f.dir), hidden+".*.tmp")
			for _, name := range halfWritten {
				os.Remove(filepath.Join(f.dir, name))
			}
			return nil
		}
	}
	return fmt.Errorf("%d servers are using %s already", maxWorlds, f.dir)
}

func (f *worldFile) write(w *world) error {
	if f.err != nil {
		return fmt.Errorf("cannot save the world: %w", f.err)
	}
	w.Listen = f.listen
	if err := w.encode(); err != nil {
		return fmt.Errorf("cannot save the world: %w", err)
	}
	return writeDocument(f.path, w)
}

func (f *worldFile) release() {
	if f.lock != nil {
		f.lock.Close()
	}
}
