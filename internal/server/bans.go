package server

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"driftless/game"
	"driftless/net/link"
	"driftless/net/secure"
)

const maxBans = 4096

// ban keeps out a key, a range of addresses, or both.
type ban struct {
	Key       secure.PublicKey `json:"key,omitzero"`
	Addresses netip.Prefix     `json:"addresses,omitzero"`
	Name      string           `json:"name,omitzero"` // for the operator to know it by
}

func (b ban) covers(key secure.PublicKey, from link.Addr) bool {
	return b.Key == key && key != secure.PublicKey{} || b.Addresses.Contains(from.IP.Addr().Unmap().WithZone(""))
}

func (b ban) String() string {
	var parts []string
	if b.Name != "" {
		parts = append(parts, b.Name)
	}
	if b.Key != (secure.PublicKey{}) {
		parts = append(parts, "key "+shortKey(b.Key))
	}
	if b.Addresses.IsValid() {
		parts = append(parts, "address "+b.Addresses.String())
	}
	return strings.Join(parts, ", ")
}

type banFile struct {
	header
	Bans []ban `json:"bans"`
}

func (f *banFile) check() error {
	if len(f.Bans) > maxBans {
		return fmt.Errorf("the limit is %d bans", maxBans)
	}
	for i := range f.Bans {
		f.Bans[i].Name = game.NewName(f.Bans[i].Name).String()
	}
	return nil
}

// banList is the bans, which servers on one data folder share. Any goroutine may use it.
type banList struct {
	dir string
	log *slog.Logger

	inForce atomic.Pointer[[]ban] // the match reads this, and so never waits for the disk
	mu      sync.Mutex
	changed time.Time // of the file, when it was last read
}

func (l *banList) path() string { return filepath.Join(l.dir, "bans.json") }

func (l *banList) list() []ban {
	if bans := l.inForce.Load(); bans != nil {
		return *bans
	}
	return nil
}

// admit is the host's match.HostConfig.Admit.
func (l *banList) admit(key secure.PublicKey, from link.Addr) error {
	if slices.ContainsFunc(l.list(), func(b ban) bool { return b.covers(key, from) }) {
		return errors.New("you are banned from this server")
	}
	return nil
}

// refresh reads the file if it has changed.
func (l *banList) refresh() {
	l.mu.Lock()
	defer l.mu.Unlock()
	info, err := os.Stat(l.path())
	if err != nil || info.ModTime().Equal(l.changed) {
		return
	}
	l.changed = info.ModTime()
	if err := locked(l.dir, l.read); err != nil {
		l.log.Error("the bans cannot be read", "error", err)
	}
}

// read leaves the bans in force as they are if there is no good file.
func (l *banList) read() error {
	var file banFile
	switch err := readDocument(l.path(), &file); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case isDamage(err):
		if err := setAside(l.path(), err, l.log); err != nil {
			return err
		}
		return writeDocument(l.path(), &banFile{Bans: l.list()})
	case err != nil:
		return err
	}
	l.inForce.Store(&file.Bans)
	return nil
}

// change edits the bans as they are on the disk. Nothing changes if they cannot be written.
func (l *banList) change(edit func([]ban) []ban) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return locked(l.dir, func() error {
		if err := l.read(); err != nil {
			return err
		}
		file := banFile{Bans: edit(slices.Clone(l.list()))}
		if err := file.check(); err != nil {
			return err
		}
		if err := writeDocument(l.path(), &file); err != nil {
			return err
		}
		l.inForce.Store(&file.Bans)
		return nil
	})
}
