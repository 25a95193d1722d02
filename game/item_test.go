package game_test

import (
	"testing"

	. "driftless/game"
)

func TestCoinIsCollectedOnceForTheWholeTeam(t *testing.T) {
	m := play(t, "P.oi. #####")
	mate := m.join(1)
	m.step(Command{Slot: 1, Move: Right})
	m.hold(Right, 600)
	equal(t, "coins", m.p.Score.Coins+mate.Score.Coins, 1)
	equal(t, "the coin", m.Items[0].Status, Spent)
	equal(t, "the sign", m.Items[1].Status, Idle)
}

func TestHealthIsLeftByTheWholeAndComesBack(t *testing.T) {
	m := play(t, "P.h.. #####")
	m.hold(Right, 30)
	equal(t, "the pack", m.Items[0].Status, Idle)
	m.p.Health = 1
	m.await(Left, EventCollect)
	equal(t, "health", m.p.Health, 3)
	between(t, "frames until it is back", m.await(Left, EventItemReturn), 890, 900)
}

func TestKeyOpensEachConnectedGroupOfItsColourAndIsThenSpent(t *testing.T) {
	m := play(t, "...LL.L.G. Pk.L..L.G. ##########")
	m.await(Right, EventUnlock)
	equal(t, "cells opened", m.seen[EventUnlock], 3)
	equal(t, "the next lock", m.tile(6, 1), TileLockRed)
	equal(t, "the key with a lock left", m.Items[0].Status, Carried)
	m.hold(Right, 60)
	equal(t, "the key with none left", m.Items[0].Status, Spent)
	equal(t, "the lock of another colour", m.tile(8, 1), TileLockGreen)
}

func TestKeyIsThrownToATeamMate(t *testing.T) {
	m := play(t, air(9, 3)+"P.k.....L ####.####")
	mate := m.join(1)
	m.move(mate, 6, 3)
	m.await(Right, EventPickUp)
	m.wait(10)
	m.tap(Down | Fire)
	m.await(0, EventPickUp)
	equal(t, "holder", m.Items[0].Holder, 1)
	equal(t, "shots", m.seen[EventShoot], 0)
}

func TestKeyStaysThroughDeathAndGoesHomeWhenLost(t *testing.T) {
	const pit = "........... ........... P.k.......L ####......#"
	m := play(t, pit)
	m.await(Right, EventDeath)
	m.await(0, EventSpawn)
	equal(t, "the key after a death", m.Items[0].Status, Carried)
	m.move(m.p, 3, 2)
	m.tap(Down | Fire)
	m.await(0, EventItemReturn)
	equal(t, "where a dropped key is", m.Items[0].X, feetAt(2, 2).X)

	m.await(Left, EventPickUp)
	m.step(Command{Kind: CommandLeave})
	m.wait(1)
	equal(t, "the key once its holder has left", m.Items[0], Start(m.lv, Settings{}).Items[0])
}

func TestKeyCarriedPastACheckpointReturnsThere(t *testing.T) {
	m := play(t, "....... Pk..c.L #######")
	m.await(Right, EventCheckpoint)
	m.step(Command{Kind: CommandLeave})
	m.wait(2)
	equal(t, "where it is", m.Items[0].X, feetAt(4, 1).X)
}

func TestCheckpointIsTheTeamsAndAStragglerDoesNotTakeItBack(t *testing.T) {
	m := play(t, "............ P..c....c... ############")
	mate := m.join(1)
	m.hold(Right, 60)
	equal(t, "checkpoint", m.Checkpoint, 2)
	m.move(mate, 3, 1)
	m.wait(2)
	equal(t, "checkpoint after the straggler", m.Checkpoint, 2)
	between(t, "where a late joiner is", m.join(2).X, feetAt(7, 1).X, feetAt(9, 1).X)
	m.step(Command{Slot: 1, Move: Up})
	equal(t, "checkpoint after pressing up", m.Checkpoint, 1)
	m.step(Command{Kind: CommandRecall})
	equal(t, "where a recall leads", m.p.X, feetAt(3, 1).X)
	equal(t, "deaths", m.p.Score.Deaths, 0)
}

func TestGuardedExitOpensWhenTheEnemiesAreCleared(t *testing.T) {
	m := play(t, ".........#. xP.....W.#B ###########", func(p *Plan) { p.Items[0].Guarded = true })
	m.hold(Left, 10)
	equal(t, "stance at the shut exit", m.p.Stance, Standing)
	m.hold(Right, 12)
	m.await(Fire, EventExitOpen)
	equal(t, "kills", m.p.Score.Kills, 1)
	m.await(Left, EventExit)
}

func TestDoorTakesAPlayerAndTheirLoadWhileItsSignalIsOn(t *testing.T) {
	m := play(t, ".....#.. /Pb.d#.d ########", func(p *Plan) {
		p.Items[2].Link, p.Items[3].Link, p.Items[2].When = 3, 2, wire
	})
	m.move(m.p, 2, 1)
	m.tap(Fire)
	m.move(m.p, 4, 1)
	m.tap(Up)
	equal(t, "x at the shut door", m.p.X, feetAt(4, 1).X)
	m.move(m.p, 0, 1)
	m.tap(Up)
	m.move(m.p, 4, 1)
	m.wait(2)
	m.hold(Up, 20)
	equal(t, "x through the door", m.p.X, feetAt(7, 1).X)
	equal(t, "the crate's x", m.Items[1].X, m.p.X)
}

func TestSpringThrowsPlayersSixTilesAndItemsToo(t *testing.T) {
	m := play(t, air(7, 12)+".....b. ....... Ps...s. #######")
	floor := m.p.Y
	m.await(Right, EventSpring)
	m.wait(1)
	start := floor - m.p.Y
	between(t, "height", start+m.rise(0, 30), 6*TileSize+4, 7*TileSize-5)
	between(t, "the crate's height", floor-m.Items[0].Y, 4*TileSize, 10*TileSize)
}

func TestSidewaysSpringThrowsAgainstTheSteering(t *testing.T) {
	m := play(t, air(14, 2)+"sP............ ##############", func(p *Plan) { p.Items[0].Facing = Rightward })
	m.await(Left, EventSpring)
	m.await(Left, EventLand)
	between(t, "x on landing", m.p.X, 8*TileSize, 11*TileSize)
}

func TestMineHurtsWhoeverTreadsOnItAndCanBeShot(t *testing.T) {
	const field = ".......... P....m.... ##########"
	m := play(t, field)
	m.await(Right, EventExplosion)
	equal(t, "health", m.p.Health, MaxHealth-2)
	m.await(Left, EventItemReturn)

	m = play(t, field)
	m.await(Fire, EventExplosion)
	equal(t, "health after shooting it", m.p.Health, MaxHealth)
}

func TestSwitchTogglesOnceForAStreamOfBolts(t *testing.T) {
	m := play(t, "P../ ####")
	m.hold(Fire, 200)
	equal(t, "flips", [2]int{m.seen[EventSwitchOn], m.seen[EventSwitchOff]}, [2]int{1, 0})
	equal(t, "signal", m.Signal(wire), true)
	m.hold(Right, 60)
	m.tap(Up)
	equal(t, "signal after pressing up", m.Signal(wire), false)
}

func TestTimedSwitchTurnsItselfOff(t *testing.T) {
	m := play(t, "P../ ####", func(p *Plan) { p.Items[0].Time = 100 })
	m.tap(Fire)
	m.await(0, EventSwitchOn)
	equal(t, "frames on", m.await(0, EventSwitchOff), 100)
}

func TestCrateHoldsAPlateForAsLongAsItIsLeftThere(t *testing.T) {
	m := play(t, "........ Pb.p.... ########")
	m.tap(Fire)
	equal(t, "carrying", m.p.Carrying, 1)
	m.await(Right, EventSwitchOn)
	m.wait(8)
	m.tap(Down | Fire)
	m.hold(Right, 60*FramesPerSecond)
	equal(t, "signal", m.Signal(wire), true)
	equal(t, "times that the plate came up", m.seen[EventSwitchOff], 0)
}

func TestCrateIsAStepAndCratesStack(t *testing.T) {
	m := play(t, air(5, 3)+"..b.. ..... P.b.. #####")
	m.wait(30)
	m.move(m.p, 2, 1)
	m.wait(30)
	equal(t, "feet", m.p.Y, 6*TileSize-2*14)
	m.hold(Down|Jump, 8)
	equal(t, "feet after dropping through one", m.p.Y, 6*TileSize-14)
}

func TestThrownCrateFliesFiveTilesAndKills(t *testing.T) {
	m := play(t, air(12, 3)+"Pb.......... ############")
	m.tap(Fire)
	m.tap(Fire)
	m.wait(60)
	between(t, "length of the throw", m.Items[0].X-m.p.X, 4*TileSize, 5*TileSize)

	m = play(t, air(12, 3)+"Pb..W....... ############", func(p *Plan) { p.Enemies[0].When = wire })
	m.tap(Fire)
	m.tap(Fire)
	m.await(0, EventEnemyDeath)
	equal(t, "kills", m.p.Score.Kills, 1)
}

func TestCrateComesHomeFromPitsLavaAndNeglect(t *testing.T) {
	for name, floor := range map[string]string{"a pit": "##......", "lava": "##!!!!!!", "neglect": "########"} {
		m := play(t, air(8, 3)+"Pb...... "+floor)
		m.tap(Fire)
		m.tap(Fire)
		m.await(0, EventItemReturn)
		equal(t, "x after "+name, m.Items[0].X, feetAt(1, 3).X)
	}
}

func TestLeaverAndRecalledDropWhatTheyCarry(t *testing.T) {
	for _, kind := range []CommandKind{CommandLeave, CommandRecall} {
		m := play(t, "........ Pb...... ########")
		m.tap(Fire)
		m.hold(Right, 60)
		m.step(Command{Kind: kind})
		m.wait(5)
		equal(t, "the crate", m.Items[0].Status, Idle)
		equal(t, "its x", m.Items[0].X, 8*TileSize-6)
	}
}

func TestBombSetsOffABombBreaksTilesHurtsEnemiesAndComesBack(t *testing.T) {
	m := play(t, air(14, 2)+"........&..... P*.....*&W.... ##############", func(p *Plan) { p.Enemies[0].When = wire })
	m.tap(Fire)
	m.wait(300)
	equal(t, "the fuse while it is carried", m.Items[0].Fuse, 0)
	m.tap(Fire)
	between(t, "the fuse", m.await(0, EventExplosion), 95, 100)
	between(t, "frames to the second blast", m.await(0, EventExplosion), 1, 10)
	equal(t, "the wall", m.tile(8, 3), TileEmpty)
	equal(t, "the floor", m.tile(7, 4), TileSolid)
	equal(t, "the walker", m.Enemies[0].Act, Gone)
	equal(t, "health out of range", m.p.Health, MaxHealth)
	m.wait(130)
	equal(t, "the bombs", [2]Status{m.Items[0].Status, m.Items[1].Status}, [2]Status{Idle, Idle})
	equal(t, "where the first is", m.Items[0].X, feetAt(1, 3).X)
}

func TestBombHurtsItsThrowerButNotATeamMate(t *testing.T) {
	m := play(t, "..... .P*.. #####")
	mate := m.join(1)
	m.tap(Fire)
	m.tap(Down | Fire)
	m.await(0, EventExplosion)
	equal(t, "healths", [2]uint8{m.p.Health, mate.Health}, [2]uint8{MaxHealth - 2, MaxHealth})
}

func TestRocketIsSteeredAndRamsAWallWithoutHurtingItsRider(t *testing.T) {
	m := play(t, "############ .&&&&&&&&&&. "+air(12, 10)+"Pr.......... ############")
	m.tap(Fire)
	equal(t, "stance", m.p.Stance, Riding)
	m.hold(Up, 30)
	equal(t, "heading", m.Items[0].Heading, 192)
	equal(t, "the rocket's body", m.Items[0].Body, m.p.Body)
	m.await(0, EventExplosion)
	equal(t, "the ceiling", m.tile(int(m.p.X/TileSize), 1), TileEmpty)
	equal(t, "health", m.p.Health, MaxHealth)
	m.await(0, EventItemReturn)
	equal(t, "the rocket at home", m.Items[0], Start(m.lv, Settings{}).Items[0])
}

func TestRocketFliesOnWhenItsRiderJumpsOrTheFuelEnds(t *testing.T) {
	const runway = "........................ ........................ Pr....................T. ########################"
	m := play(t, runway)
	m.tap(Fire)
	m.wait(20)
	m.tap(Jump)
	equal(t, "stance", m.p.Stance, Airborne)
	m.await(0, EventEnemyDeath)

	m = play(t, runway, func(p *Plan) { p.Items[0].Time = 30 })
	m.tap(Fire)
	m.wait(31)
	equal(t, "the rocket out of fuel", m.Items[0].Status, Active)
}
