package solve

import (
	"slices"

	"driftless/game"
)

// A leg is a best-first search of the real simulation for one goal. It can be
// run again for another way there, when the first turns out to lead nowhere.
type leg struct {
	guide
	*bench
	beat, hold int // frames in an action, and the fewest that there may be
	fight      bool

	nodes     []node
	open      queue
	snapshots []snapshot
	stored    int // bytes in snapshots
	crowds    map[uint64]crowd
	reported  map[uint64]bool // views that have ended the leg by surprise

	nearest   int32 // the node with the least estimate
	nearestAt game.Point
	patience  int // expansions without getting nearer, before the leg gives way
}

// bench is the scratch space that all legs share.
type bench struct {
	parent, child game.State
	command       [1]game.Command
	list          []action
	packed        snapshot
	steps         int64
}

// A node is a state, kept only as the action that led to it.
type node struct {
	parent   int32
	snapshot int32 // 1 + its index, once the node has been expanded
	effort   int32
	estimate int32
	frames   uint16
	rest     uint16 // frames with no buttons held, after the action
	move     game.Move
	kind     nodeKind
}

type nodeKind uint8

const (
	onTheWay nodeKind = iota
	waiting           // has been expanded, and is queued again to try standing still
	astray            // the model knows no way on from it
	arrived
)

// A crowd is the nodes that are much alike.
type crowd struct{ count, best int32 }

// Efforts are in quarters of a frame of estimate. Time weighs less than
// distance, so the search is greedy; the rest makes runs look natural.
const (
	estimateWeight = 4
	timeEffort     = 1
	fightEffort    = -2 // a boss has to be outlasted, so there time is progress
	changeEffort   = 2
	jumpEffort     = 10
	waitEffort     = 16
	astrayCost     = 15

	coinReward       = 50
	killReward       = 60
	healReward       = 120
	checkpointReward = 240

	// Each node like an earlier one waits longer, so the search spreads out where it is stuck.
	twinPenalty      = 40
	neighbourPenalty = 3
	loiterPenalty    = 100
)

// hurtEffort is what a hit costs, by the health left after it.
var hurtEffort = [game.MaxHealth + 1]int32{1: 1100, 2: 700, 3: 450}

func newLeg(g guide, b *bench, hold int) *leg {
	g.forget()
	l := &leg{
		guide: g, bench: b, hold: hold, beat: hold * ((DefaultHold + hold - 1) / hold), patience: 2500,
		fight:  g.goal.verb == kill && g.start.Enemies[g.goal.index].Kind.Boss(),
		crowds: map[uint64]crowd{}, reported: map[uint64]bool{},
	}
	v := l.viewOf(g.start)
	l.reported[v.id] = true
	estimate := l.estimate(g.start, v).cost
	if estimate >= unreachable {
		estimate = mostCost
	}
	l.nodes, l.nearestAt = []node{{parent: -1, estimate: estimate}}, feet(&g.start.Players[0].Body)
	if l.done(g.goal, g.start, g.start) {
		l.nodes[0].kind = arrived
	}
	l.open.push(0, 0)
	return l
}

// An outcome is how a spell of searching ended.
type outcome uint8

const (
	reached   outcome = iota
	surprised         // the level changed for good, and the goal is cut off
	stalled
	exhausted
	interrupted
)

// search runs until something is worth telling. For reached and surprised it
// returns the node, whose state is then in l.parent.
func (l *leg) search(tired func() bool) (outcome, int32) {
	for idle := 0; len(l.open) > 0; idle++ {
		if idle > l.patience {
			l.patience += l.patience / 2
			return stalled, 0
		}
		if idle%16 == 0 && tired() {
			return interrupted, 0
		}
		priority, id := l.open.pop()
		l.restore(id)
		nearest := l.nodes[l.nearest].estimate
		switch n := &l.nodes[id]; {
		case n.kind == arrived:
			return reached, id
		case n.kind == waiting:
			l.wait(id)
		case n.kind == astray && l.surprising():
			l.open.push(priority, id)
			return surprised, id
		default:
			l.expand(id, priority)
		}
		if l.nodes[l.nearest].estimate < nearest {
			idle = 0
		}
	}
	return exhausted, 0
}

// surprising reports whether the state at hand is settled, and changed for good in a new way.
func (l *leg) surprising() bool {
	v, first := l.viewOf(&l.parent), l.factsOf(l.start)
	lasting := v.facts.latched != first.latched || v.facts.dead != first.dead || v.facts.keys != first.keys || v.facts.rubble != first.rubble
	if !lasting || l.reported[v.id] || l.parent.Players[0].Stance != game.Standing {
		return false
	}
	l.reported[v.id] = true
	return true
}

// restore puts a node's state in l.parent, by playing on from the nearest snapshot.
func (l *leg) restore(id int32) {
	var path []int32
	at := id
	for ; at > 0 && l.nodes[at].snapshot == 0; at = l.nodes[at].parent {
		path = append(path, at)
	}
	if at == 0 {
		l.parent = *l.start
	} else {
		l.snapshots[l.nodes[at].snapshot-1].restore(&l.parent, l.start)
	}
	for _, at := range slices.Backward(path) {
		n := &l.nodes[at]
		l.play(&l.parent, n.move, int(n.frames))
		l.play(&l.parent, 0, int(n.rest))
		l.packed = appendSnapshot(l.packed[:0], l.start, &l.parent)
		l.snapshots = append(l.snapshots, slices.Clone(l.packed))
		n.snapshot, l.stored = int32(len(l.snapshots)), l.stored+len(l.packed)
	}
}

// shed frees what can be worked out again.
func (l *leg) shed() {
	if l.stored > 0 {
		for i := range l.nodes {
			l.nodes[i].snapshot = 0
		}
	}
	l.snapshots, l.stored = nil, 0
	l.forget()
}

// maxStored is the most bytes of snapshots that a leg keeps.
const maxStored = 96 << 20

func (l *leg) play(s *game.State, move game.Move, frames int) {
	var commands []game.Command
	if move != s.Players[0].Move {
		l.command[0].Move, commands = move, l.command[:]
	}
	for range frames {
		game.Step(s, l.lv, commands, nil)
		commands = nil
	}
	l.steps += int64(frames)
}

// runTo is the moves from the start of the leg to a node.
func (l *leg) runTo(id int32) Run {
	var backward []Hold
	for ; id > 0; id = l.nodes[id].parent {
		n := &l.nodes[id]
		backward = append(backward, Hold{Frames: int(n.rest)}, Hold{Move: n.move, Frames: int(n.frames)})
	}
	slices.Reverse(backward)
	return Run{}.Then(slices.DeleteFunc(backward, func(h Hold) bool { return h.Frames == 0 })...)
}

func (l *leg) expand(id, priority int32) {
	if l.stored > maxStored {
		l.shed()
	}
	v := l.viewOf(&l.parent)
	at := v.field.locate(&l.parent, &l.scratch).spot
	l.list = l.actions(l.list[:0], &l.parent, v, at)
	for _, a := range l.list {
		l.attempt(id, a, l.beat)
		// Finer timing is costly, so it is kept for where the search has been stuck.
		if l.hold < l.beat && len(l.nodes)-int(l.nearest) > 2000 {
			l.attempt(id, a, l.hold*max(1, l.beat/l.hold/3))
		}
	}
	if p := &l.parent.Players[0]; !l.fight && p.Stance != game.Airborne && p.Stance != game.Sliding && p.Stance != game.Riding {
		if scene, moving := l.surroundings(&l.parent); moving {
			key := mix(mix(scene, v.id), uint64(l.cellOf(feet(&p.Body)))<<8|'w')
			c := l.crowds[key]
			l.crowds[key] = crowd{count: c.count + 1}
			l.nodes[id].kind = waiting
			l.open.push(priority+waitEffort+c.count*loiterPenalty, id)
		}
	}
}

func (l *leg) attempt(parent int32, a action, frames int) {
	l.child = l.parent
	l.play(&l.child, a.move, frames)
	n := node{parent: parent, move: a.move, frames: uint16(frames), effort: a.effort + timeEffort*int32(frames)}
	if l.fight {
		n.effort = a.effort + fightEffort*int32(frames)
	}
	// A belt may carry the load a long way.
	const longestRest = 15 * game.FramesPerSecond
	for a.throw && n.rest < longestRest && l.child.Players[0].InPlay() {
		it := &l.child.Items[l.load]
		was := feet(&it.Body)
		l.play(&l.child, 0, l.beat)
		if n.rest += uint16(l.beat); it.Status == game.Spent || it.Grounded.Set() && feet(&it.Body) == was || l.done(l.goal, l.start, &l.child) {
			break
		}
	}
	if was := l.parent.Players[0].Move; a.move != was {
		n.effort += changeEffort
		if a.move&^was&game.Jump != 0 {
			n.effort += jumpEffort
		}
	}
	l.consider(n)
}

// wait stands still, and makes a node of each moment when it may be time to go.
func (l *leg) wait(parent int32) {
	v := l.viewOf(&l.parent)
	longest, due := 4*game.FramesPerSecond, -1
	if stageIndex, travel, ok := v.field.boarding(v.field.locate(&l.parent, &l.scratch).spot); ok {
		due = int(l.due(&l.parent, stageIndex)-min(travel/2, 30)) - boardingLead
		longest = max(longest, min(due+l.beat, 1<<15))
	}
	l.child = l.parent
	gates, changes := l.gates(&l.child), 0
	// A gate may be on a slow cycle. That is costly to find out, so it is tried once in each area.
	p, slowest := &l.parent.Players[0], 0
	if l.gated(&l.parent, v) && l.join(mix(v.id, uint64(p.X>>6)<<32|uint64(p.Y>>6)<<8|'g'), 0) == 0 {
		slowest = 40 * game.FramesPerSecond
	}
	for frames, next := l.beat, 3*l.beat; frames <= longest || frames <= slowest && changes < 2; frames += l.beat {
		l.play(&l.child, 0, l.beat)
		if p := &l.child.Players[0]; !p.InPlay() || p.Health < l.parent.Players[0].Health {
			return
		}
		now := l.gates(&l.child)
		if now != gates && changes < 6 || frames >= next || frames >= due && frames < due+l.beat || l.done(l.goal, l.start, &l.child) {
			if now != gates {
				gates, changes = now, changes+1
			} else if frames >= next {
				next *= 2
			}
			l.consider(node{parent: parent, frames: uint16(frames), effort: waitEffort + int32(min(frames, 240))/8})
		}
	}
}

// consider queues l.child, which n leads to from l.parent.
func (l *leg) consider(n node) {
	s, before := &l.child, &l.nodes[n.parent]
	p := &s.Players[0]
	if p.Score.Deaths != l.start.Players[0].Score.Deaths || Finished(s) && l.mustNotFinish {
		return
	}
	n.effort += before.effort + l.consequences(&l.parent, s)
	id := int32(len(l.nodes))
	if Finished(s) || l.done(l.goal, l.start, s) {
		n.kind = arrived
		// Arrivals are spread out too, so that a second try is not the first again.
		twins := l.join(mix(l.likeness(s), 'a'), 0)
		l.nodes = append(l.nodes, n)
		l.open.push(n.effort+estimateWeight*min(0, before.estimate-2*astrayCost)+twins*4*twinPenalty, id)
		return
	}
	v := l.viewOf(s)
	if n.estimate = l.estimate(s, v).cost; n.estimate > 2*mostCost {
		n.kind, n.estimate = astray, before.estimate+astrayCost
	} else if n.estimate < l.nodes[l.nearest].estimate {
		l.nearest, l.nearestAt = id, feet(&p.Body)
	}
	priority := n.effort + estimateWeight*n.estimate
	scene, _ := l.surroundings(s)
	scene = mix(scene, v.id)
	area := mix(scene, uint64(p.X>>5)<<16|uint64(p.Y>>5))
	if l.fight {
		area = mix(uint64(s.Clock)/12, uint64(p.Health))
	}
	penalty := twinPenalty*l.join(mix(scene, l.likeness(s)), priority) + neighbourPenalty*l.join(area, priority)
	l.nodes = append(l.nodes, n)
	l.open.push(priority+penalty, id)
}

// join adds a node to a crowd and returns how many are ahead of it: none, if it is the best.
func (l *leg) join(key uint64, priority int32) int32 {
	c := l.crowds[key]
	if c.count == 0 || priority < c.best {
		l.crowds[key] = crowd{c.count + 1, priority}
		return 0
	}
	l.crowds[key] = crowd{c.count + 1, c.best}
	return c.count
}

// consequences is the effort of what happened to the player between two states.
func (l *leg) consequences(before, after *game.State) int32 {
	was, now := &before.Players[0], &after.Players[0]
	effort := -coinReward * int32(now.Score.Coins-was.Score.Coins)
	for health := was.Health; health > now.Health && health > 0; health-- {
		effort += hurtEffort[health-1]
	}
	if now.Health > was.Health {
		effort -= healReward * int32(now.Health-was.Health)
	}
	// A spawner must not be worth farming.
	if now.Score.Kills-l.start.Players[0].Score.Kills < 12 {
		effort -= killReward * int32(now.Score.Kills-was.Score.Kills)
	}
	if after.Checkpoint != before.Checkpoint && before.Items[after.Checkpoint-1].Holder == game.Nobody {
		effort -= checkpointReward
	}
	return effort
}
