package store

import (
	"slices"

	"driftless/game"
)

// MaxRecent is how many addresses are remembered.
const MaxRecent = 5

// Progress is progress.json.
type Progress struct {
	Version int `json:"version"`
	// Levels holds every level that was finished: a built-in one under its name,
	// any other under its hash.
	Levels map[string]Record `json:"levels"`
	Recent []string          `json:"recent"` // addresses joined, newest first
}

// Record is the best that was done in a level, each figure on its own.
type Record struct {
	Hash    string     `json:"hash"` // the edition of the level that the figures are from
	Best    game.Frame `json:"best"` // 0 if no run counted
	Coins   int        `json:"coins"`
	Secrets int        `json:"secrets"`
}

func newProgress() Progress {
	return Progress{Version: 1, Levels: map[string]Record{}, Recent: []string{}}
}

func (p *Progress) tidy() []string {
	if p.Levels == nil {
		p.Levels = map[string]Record{}
	}
	recent := []string{}
	for _, address := range p.Recent {
		if address = shortText(address); address != "" && len(recent) < MaxRecent && !slices.Contains(recent, address) {
			recent = append(recent, address)
		}
	}
	p.Recent = recent
	return nil
}

// Finished reports whether any edition of the level was finished.
func (p Progress) Finished(level string) bool {
	_, ok := p.Levels[level]
	return ok
}

// Record is the best done in this edition of the level, or zero.
func (p Progress) Record(level string, hash game.LevelHash) Record {
	if record := p.Levels[level]; record.Hash == hashText(hash) {
		return record
	}
	return Record{}
}

// Progress returns the progress. Its map and slice are for reading only.
func (s *Store) Progress() Progress {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.progress.value
}

// Finish notes a finished run, and reports whether its time is a new best. A
// run whose time does not count has a Best of 0.
func (s *Store) Finish(level string, hash game.LevelHash, run Record) (best bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.progress.change(s, func(p *Progress) {
		record := p.Record(level, hash)
		if best = run.Best > 0 && (record.Best <= 0 || run.Best < record.Best); best {
			record.Best = run.Best
		}
		record.Hash = hashText(hash)
		record.Coins = max(record.Coins, run.Coins)
		record.Secrets = max(record.Secrets, run.Secrets)
		p.Levels[level] = record
	})
	return best
}

// Visit puts an address at the head of the recent ones.
func (s *Store) Visit(address string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.progress.change(s, func(p *Progress) { p.Recent = append([]string{address}, p.Recent...) })
}
