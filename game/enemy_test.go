package game_test

import (
	"slices"
	"strings"
	"testing"

	. "driftless/game"
)

func withEnemy(edit func(*EnemyPlan)) func(*Plan) { return func(p *Plan) { edit(&p.Enemies[0]) } }

// unaware keeps the first enemy from noticing anyone.
var unaware = withEnemy(func(e *EnemyPlan) { e.Range = 1 })

func TestEveryEnemyWarnsBeforeItAttacksAndCanBeDestroyed(t *testing.T) {
	for char, kind := range enemyLegend {
		t.Run(kind.String(), func(t *testing.T) {
			m := play(t, air(20, 8)+"......P..."+string(char)+"......... "+strings.Repeat("#", 20),
				withEnemy(func(e *EnemyPlan) { e.Facing = Leftward }))
			m.await(0, EventEnemyTell)
			equal(t, "attacks before the warning", m.seen[EventEnemyAttack], 0)
			equal(t, "frames of warning", m.await(0, EventEnemyAttack), kind.TellFrames())
			between(t, "frames of warning", kind.TellFrames(), 20, 60)

			if kind.Boss() {
				return // each has a fight of its own
			}
			m = play(t, air(9, 3)+"P....*"+string(char)+".. #########", withEnemy(func(e *EnemyPlan) { e.When = wire }))
			m.await(Fire, EventEnemyDeath)
			equal(t, "kills", m.p.Score.Kills, 1)
		})
	}
}

// roamed is the box that the first enemy's feet stay in for some frames.
func (m *match) roamed(frames int) Box {
	e := &m.Enemies[0]
	low, high := Point{X: e.X, Y: e.Y}, Point{X: e.X, Y: e.Y}
	for range frames {
		m.step()
		low, high = Point{X: min(low.X, e.X), Y: min(low.Y, e.Y)}, Point{X: max(high.X, e.X), Y: max(high.Y, e.Y)}
	}
	return Box{X: low.X, Y: low.Y, W: high.X - low.X, H: high.Y - low.Y}
}

func TestWalkerTurnsAtWallsDropsAndSpikes(t *testing.T) {
	for _, text := range []string{"P#.W..# #######", "P..W... #.####.", "P^.W..^ #######"} {
		m := play(t, text, unaware)
		equal(t, "its beat in "+text, m.roamed(400), Box{X: 40, Y: 16, W: 48})
	}
}

func TestTouchingAnEnemyHurtsKnocksBackAndGivesAMomentsSafety(t *testing.T) {
	m := play(t, air(9, 2)+"....P..T. #########", unaware)
	m.await(Right, EventHurt)
	equal(t, "health", m.p.Health, MaxHealth-1)
	equal(t, "knocked back", m.p.VX < 0 && m.p.VY < 0, true)
	frames := m.until(0, "the next hurt", func() bool {
		m.move(m.p, 7, 2)
		return m.seen[EventHurt] == 2
	})
	equal(t, "frames of safety", frames, 75)
}

func TestSoftEnemiesCanBeStampedOnAndHardOnesCannot(t *testing.T) {
	for char, soft := range map[string]bool{"W": true, "J": true, "T": false, "C": false} {
		m := play(t, "#P# #.# #"+char+"# ###", unaware, withEnemy(func(e *EnemyPlan) { e.Speed = 1 }))
		m.wait(12)
		equal(t, char+" stamped on", m.seen[EventEnemyDeath] == 1, soft)
		equal(t, "hurt by "+char, m.seen[EventHurt] == 1, !soft)
	}
}

func TestArchersArrowHitsWhoeverStandsStillButNeedsASightLine(t *testing.T) {
	m := play(t, air(12, 4)+"..........A. ........#### P........... ############", withEnemy(func(e *EnemyPlan) { e.Speed = 1; e.At.X = 130 }))
	m.await(0, EventEnemyAttack)
	equal(t, "arrows", m.shots(ShotArrow), 1)
	between(t, "frames in flight", m.await(0, EventHurt), 20, 60)

	m = play(t, "..#... P.#.A. ######")
	m.wait(300)
	equal(t, "warnings through a wall", m.seen[EventEnemyTell], 0)
}

func TestBouncerReboundsOnTheDiagonalOrAlongItsLine(t *testing.T) {
	const cage = "P#..... ##..... .#..O.. .#..... .######"
	equal(t, "its room", play(t, cage).roamed(400), Box{X: 39, Y: 14, W: 66, H: 50})
	upright := withEnemy(func(e *EnemyPlan) { e.Facing = Downward })
	equal(t, "its line", play(t, cage, upright).roamed(400), Box{X: 72, Y: 14, H: 50})
}

func TestTurretClingsAndFiresTheWayItFacesOnABeat(t *testing.T) {
	m := play(t, "### .T. ... ... ... .P. ###", withEnemy(func(e *EnemyPlan) { e.Facing = Downward }))
	equal(t, "grip", m.Enemies[0].Grip, Upward)
	equal(t, "its top", m.Enemies[0].Box().Y, TileSize)
	m.await(0, EventHurt)
	m.await(0, EventEnemyAttack)
	equal(t, "frames between shots", m.await(0, EventEnemyAttack), 120)
}

func TestFlyerPatrolsDivesAndClimbsBack(t *testing.T) {
	sky := "............ ......F..... " + air(12, 3) + ".....P...... ############"
	equal(t, "its patrol", play(t, sky, unaware).roamed(400), Box{X: 56, Y: 32, W: 96})
	m := play(t, sky)
	m.await(0, EventHurt)
	m.step(Command{Kind: CommandLeave})
	m.wait(150)
	equal(t, "its height", m.Enemies[0].Y, 32)
}

func TestHopperPouncesOnAPlayerButStaysOutOfPits(t *testing.T) {
	m := play(t, air(9, 6)+".P...J... #########")
	m.await(0, EventHurt)

	m = play(t, air(14, 6)+"P......J...... #....#####....")
	beat := m.roamed(3000)
	equal(t, "deaths", m.seen[EventEnemyDeath], 0)
	between(t, "height of its hops", beat.H, TileSize, 5*TileSize)
}

func TestCrawlerGoesRightRoundAnIslandAndInsideARoom(t *testing.T) {
	for _, text := range []string{"P...... #..C... ..###.. ..###.. .......", "P##### ##...# .#...# .#.C.# .#####"} {
		m := play(t, text, unaware)
		var grips []Direction
		for range 400 {
			m.step()
			grips = append(grips, m.Enemies[0].Grip)
		}
		slices.Sort(grips)
		equal(t, "surfaces that it has been on", len(slices.Compact(grips)), 4)
		equal(t, "falls", m.seen[EventEnemyLand], 0)
	}
}

func TestCrawlerDropsOnAPlayerBelow(t *testing.T) {
	m := play(t, "######## .C...... ........ ........ ....P... ########")
	m.await(0, EventEnemyLand)
	equal(t, "grip", m.Enemies[0].Grip, Downward)
	between(t, "x", m.Enemies[0].X, 40, 100)
}

func TestVineIsSafeWhileHiddenAndLashesAwayFromItsSurface(t *testing.T) {
	m := play(t, air(12, 4)+"P........V.. ############")
	m.hold(Fire, 100)
	equal(t, "hits while it hides", m.seen[EventEnemyHit], 0)
	m.wait(40)
	m.move(m.p, 6, 4)
	m.await(0, EventEnemyAttack)
	m.wait(15)
	equal(t, "its box", m.Enemies[0].Box(), Box{X: 146, Y: 80 - 12 - VineReach, W: 12, H: 12 + VineReach})
	m.await(Fire, EventEnemyDeath)
}

func TestBlockerBecomesAStepAndAWeightAndWakesAgain(t *testing.T) {
	m := play(t, air(9, 4)+"P....B... #########", withEnemy(func(e *EnemyPlan) { e.Speed = 1 }),
		func(p *Plan) { p.Items = []ItemPlan{{Kind: ItemPlate, At: feetAt(5, 4), Sends: wire}} })
	m.await(Fire, EventEnemyHit)
	m.hold(Right, 40)
	equal(t, "the player's side", m.p.Box().X+12, m.Enemies[0].Box().X)
	equal(t, "signal", m.Signal(wire), true)
	m.move(m.p, 5, 2)
	m.wait(20)
	equal(t, "feet", m.p.Y, 4*TileSize)
	equal(t, "health", m.p.Health, MaxHealth)
	m.move(m.p, 0, 4)
	m.await(0, EventSwitchOff)
	equal(t, "act", m.Enemies[0].Act, Roaming)
}

func TestSpawnerStopsAtItsCapAndMakesUpLosses(t *testing.T) {
	m := play(t, "..#......... P.#....S.... ############", withEnemy(func(e *EnemyPlan) { e.Cap, e.Spawns = 2, EnemyHopper }))
	m.wait(1000)
	equal(t, "spawned", m.seen[EventEnemySpawn], 2)
	equal(t, "kind", m.Enemies[1].Kind, EnemyHopper)
	m.Enemies[1].Y = 5 * TileSize
	m.wait(1000)
	equal(t, "spawned after one fell", m.seen[EventEnemySpawn], 3)
	equal(t, "entries in use", m.EnemyCount, 3)
}

func TestEnemyWaitsForItsSignalSendsOneWhenDeadAndReturns(t *testing.T) {
	m := play(t, "p..P...W. #########", unaware, withEnemy(func(e *EnemyPlan) { e.When, e.Sends, e.Respawn = wire, 2, 200 }))
	equal(t, "its beat while switched off", m.roamed(50).W, 0)
	m.move(m.p, 0, 0)
	between(t, "its beat once on", m.roamed(50).W, 10, 40)
	m.await(Fire, EventEnemyDeath)
	equal(t, "signal", m.Signal(2), true)
	equal(t, "frames until it returns", m.await(0, EventEnemySpawn), 200)
	equal(t, "signal afterward", m.Signal(2), false)
	equal(t, "health", m.Enemies[0].Health, 2)
}
