// Package solve searches the real simulation for a way that one player can
// finish a level.
//
// It works at three heights. A model of movement (moves.go) gives the cost of
// getting anywhere. A planner (plan.go) uses the model to pick deeds: take this
// key, flip that switch. A leg (leg.go) then searches game.Step for the buttons
// that do one deed, with the model as its guide. Only the legs produce the run,
// so a mistake in the model or the plan can cost time but never proves a level
// falsely. The search depends on nothing but the level and the options.
package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"driftless/game"
)

// DefaultHold is slow enough for a person: ten changes of buttons a second.
const DefaultHold = 6

// MaxHold is the slowest play that can be asked for.
const MaxHold = game.FramesPerSecond

// Options steer a search.
type Options struct {
	Hold  int           // buttons change only every this many frames; 0 is DefaultHold
	Limit time.Duration // for each run that is searched for; 0 is none
	// Progress, if set, is called as each deed is done or given up, and a few times a second.
	Progress func(Progress)
}

// Progress is where a search has got to.
type Progress struct {
	Goal    string
	Outcome string // "" while the search for Goal goes on
	At      game.Point
	Clock   game.Frame
	Steps   int64 // frames simulated so far
}

// Place is At as Tiled's status bar shows it.
func (p Progress) Place() string { return tileName(p.At) }

// Solution is a run that finishes a level.
type Solution struct {
	Run   Run
	Time  game.Frame // on the level's clock
	Hurts int
	Steps int64 // frames simulated to find it

	level *game.Level
	marks []milestone
}

// A milestone is a moment of a run, and how many hints were behind it by then.
type milestone struct{ frame, hint int }

// Failure says how far a search got. It is never a proof that there is no way.
type Failure struct {
	Goal     string
	Reason   string
	At       game.Point // the nearest that it came
	Run      Run        // to there
	TimedOut bool
}

func (f *Failure) Error() string {
	ending := "found no way"
	if f.TimedOut {
		ending = "ran out of time, which does not mean that there is no way"
	}
	return fmt.Sprintf("the solver %s: it got to %s at best, trying to %s; %s", ending, tileName(f.At), f.Goal, f.Reason)
}

// Solve searches for a run from the start of a level to its end, with no deaths.
// When it finds none the error is a *Failure, unless ctx ended first.
func Solve(ctx context.Context, lv *game.Level, options Options) (*Solution, error) {
	s, err := newSolver(ctx, lv, options)
	if err != nil {
		return nil, err
	}
	return s.solve(nil, 0, goal{verb: leave})
}

// solver keeps a tree of attempts, and always works on the most promising.
type solver struct {
	*atlas
	ctx     context.Context
	options Options
	bench   bench
	flood   flood

	final    goal
	deadline time.Time
	told     time.Time
	tasks    []task
	agenda   queue
	visits   map[uint64]int32
	nodes    int
	working  *leg
	furthest *setback
}

// An attempt is a state that some legs have led to.
type attempt struct {
	state *game.State
	run   Run
	marks []milestone
	hint  int    // the next to follow
	deeds []goal // what is left of the plan that led here
	outlook
	banned []goal
}

// A task is to plan from an attempt, or once it has a leg, to search on.
type task struct {
	from  *attempt
	leg   *leg
	deeds []goal
	tries int

	doubted  *doubt // the last that its leg gave rise to
	doubting bool   // it is the first with a new doubt
}

// Each deed done moves a task up the agenda and each setback moves it down, so
// the solver backs up a little further each time that it is stuck.
const (
	deedCredit   = 4
	retryDebit   = 3
	doubtDebit   = 4
	replanDebit  = 5
	stallDebit   = 8
	revisitDebit = 6

	maxNodes = 8 << 20
)

func newSolver(ctx context.Context, lv *game.Level, options Options) (*solver, error) {
	if options.Hold == 0 {
		options.Hold = DefaultHold
	}
	switch {
	case options.Hold < 1 || options.Hold > MaxHold:
		return nil, fmt.Errorf("buttons can be held for 1 to %d frames, not %d", MaxHold, options.Hold)
	case lv.Kind != game.Mission || !slices.ContainsFunc(lv.Items, func(it game.ItemPlan) bool { return it.Kind == game.ItemExit }):
		return nil, errors.New("only a mission with an exit can be solved")
	}
	a, err := newAtlas(lv)
	return &solver{atlas: a, ctx: ctx, options: options}, err
}

// solve searches on from the end of a run, following the hints from one on.
func (s *solver) solve(run Run, hint int, final goal) (*Solution, error) {
	s.final, s.tasks, s.agenda, s.visits, s.nodes, s.furthest = final, nil, nil, map[uint64]int32{}, 0, nil
	s.deadline, s.told = time.Now().Add(s.options.Limit), time.Now()
	root := &attempt{state: run.Play(s.lv, nil), run: run, hint: hint}
	s.schedule(0, task{from: root})
	for len(s.agenda) > 0 && !s.tired() && s.nodes < maxNodes {
		rank, i := s.agenda.pop()
		t := s.tasks[i]
		s.tasks[i] = task{}
		if t.leg == nil {
			s.plan(rank, t)
		} else if end := s.advance(rank, t); end != nil {
			return s.solution(end), nil
		}
	}
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	return nil, s.failure(root)
}

func (s *solver) schedule(rank int32, t task) {
	s.tasks = append(s.tasks, t)
	s.agenda.push(rank, int32(len(s.tasks)-1))
}

func (s *solver) tired() bool {
	now := time.Now()
	if s.working != nil && now.Sub(s.told) > time.Second/4 {
		s.told = now
		s.tell(s.working, "")
	}
	return s.ctx.Err() != nil || s.options.Limit > 0 && now.After(s.deadline)
}

func (s *solver) tell(l *leg, outcome string) {
	if s.options.Progress != nil {
		s.options.Progress(Progress{Goal: s.describe(l.goal), Outcome: outcome, At: l.nearestAt, Clock: s.bench.parent.Clock, Steps: s.bench.steps})
	}
}

// aim is the hint that an attempt should follow next, or after those the final goal.
func (s *solver) aim(from *attempt) goal {
	for ; s.final.verb == leave && from.hint < len(s.lv.Hints); from.hint++ {
		g := s.hintGoal(s.lv.Hints[from.hint])
		if load := from.state.Players[0].Carrying; g.verb == press && load != 0 && s.items[load-1].Kind == game.ItemCrate {
			g.verb = weigh
		}
		if len(from.deeds) > 0 || !s.done(g, from.state, from.state) {
			return g
		}
	}
	return s.final
}

// plan picks the next deed from an attempt, and queues a leg for it.
func (s *solver) plan(rank int32, t task) {
	from := t.from
	target := s.aim(from)
	p := planner{atlas: s.atlas, flood: &s.flood, state: from.state, banned: from.banned, outlook: from.outlook, tired: s.tired}
	deeds, loose := from.deeds, from.loose
	if len(deeds) == 0 || len(from.banned) > 0 || p.rehearse(p.start(), deeds[:1]) == nil {
		for _, p.loose = range [2]bool{false, true} {
			p.floods = 200 << min(t.tries, 4)
			if deeds, loose = p.plan(target), p.loose; deeds != nil || p.floods <= 0 && t.tries < 2 || t.doubting {
				break
			}
		}
	}
	if deeds == nil {
		if len(from.banned) == 0 && !t.doubting && !s.tired() {
			s.note(setback{from: from, goal: target, reason: noPlan})
		}
		if t.tries++; p.floods <= 0 {
			s.schedule(rank+retryDebit, t)
		}
		return
	}
	if first := p.guardFirst(deeds[0]); first.verb == clearOut {
		return
	} else if first != deeds[0] {
		deeds = append([]goal{first}, deeds...)
	}
	// A plan may have to be loose in only one of its deeds.
	if p.loose = false; loose && (len(from.banned) > 0 && len(deeds) == 1 || p.rehearse(p.start(), deeds[:1]) == nil) {
		p.loose = true
		rank += stallDebit / 2
	}
	from.loose = loose
	g := guide{
		atlas: s.atlas, goal: deeds[0], start: from.state, outlook: p.outlook,
		load: p.start().load, mustNotFinish: s.final.verb != leave,
	}
	g.keep = g.load >= 0 && s.wantsLoad(deeds, from.hint)
	s.schedule(rank, task{from: from, leg: newLeg(g, &s.bench, s.options.Hold), deeds: deeds})
}

// wantsLoad reports whether what is in hand has a use after the first of some deeds.
func (s *solver) wantsLoad(deeds []goal, hint int) bool {
	later := slices.Clone(deeds)
	for _, at := range s.lv.Hints[min(hint+1, len(s.lv.Hints)):] {
		g := s.hintGoal(at)
		if g.verb == press {
			g.verb = weigh
		}
		later = append(later, g)
	}
	for _, g := range later {
		if g.verb == weigh || g.verb == bomb {
			return true
		} else if g.verb == take && s.items[g.index].Kind != game.ItemKey {
			break
		}
	}
	return false
}

// advance searches a leg for a while. It returns the attempt that ends the run, if it gets there.
func (s *solver) advance(rank int32, t task) *attempt {
	l, from := t.leg, t.from
	before := len(l.nodes)
	s.working = l
	result, id := l.search(s.tired)
	s.nodes += len(l.nodes) - before
	defer func() {
		s.working = nil
		l.shed()
	}()
	if result != reached && result != surprised {
		s.tell(l, [...]string{stalled: "stuck", exhausted: "dead end", interrupted: "stopped"}[result])
		s.note(setback{from: from, goal: l.goal, leg: l, reason: result.reason(l)})
		if d := l.doubtful(); d != nil && result == stalled && (t.doubted == nil || *d != *t.doubted) {
			other := *from
			other.doubt, other.deeds, other.banned, t.doubted = d, nil, nil, d
			s.schedule(rank+doubtDebit, task{from: &other, doubting: true})
		}
		if result != exhausted {
			t.tries++
			s.schedule(rank+stallDebit, t)
		}
		if t.tries <= 1 && !slices.Contains(from.banned, l.goal) {
			from.banned = append(from.banned, l.goal)
			s.schedule(rank+replanDebit, task{from: from})
		}
		return nil
	}
	next := &attempt{state: new(s.bench.parent), run: from.run.Then(l.runTo(id)...), hint: from.hint}
	next.doubt = from.doubt
	l.nearestAt = feet(&next.state.Players[0].Body)
	if result == surprised {
		s.tell(l, "the level changed")
	} else if s.tell(l, "done"); len(t.deeds) > 1 {
		next.deeds, next.loose = t.deeds[1:], from.loose
	} else if s.final.verb == leave && from.hint < len(s.lv.Hints) && l.goal.verb != leave {
		next.hint++
	} else {
		return next
	}
	next.marks = append(slices.Clip(from.marks), milestone{next.run.Frames(), next.hint})
	if Finished(next.state) {
		return next
	}
	// Coming round to the same place again is no progress.
	key := mix(mix(l.viewOf(next.state).id, uint64(next.hint)), uint64(l.goal.verb)<<32|uint64(l.goal.index))
	s.schedule(rank+retryDebit+revisitDebit*s.visits[key], t)
	s.schedule(rank-deedCredit+min(s.visits[key], 4)*revisitDebit/2, task{from: next})
	s.visits[key]++
	return nil
}

func (s *solver) solution(end *attempt) *Solution {
	solution := &Solution{Steps: s.bench.steps, level: s.lv, marks: end.marks}
	health, frames := uint8(game.MaxHealth), -1
	solution.Time = end.run.Play(s.lv, func(_ []game.Command, after *game.State) {
		if frames++; after.Players[0].Health < health {
			solution.Hurts++
		}
		health = after.Players[0].Health
	}).Clock
	solution.Run = end.run.Upto(frames)
	return solution
}
