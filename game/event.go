package game

// EventKind is a sort of thing that happens in a Step.
type EventKind uint8

// The events. Where Subject and Index mean something, the comment says what.
const (
	EventJump EventKind = iota
	EventWallJump
	EventLand // Subject: the speed of the fall, in pixels a frame
	EventFootstep
	EventGrab // a ladder or a rope
	EventHeadBounce
	EventShoot // Subject: Direction
	EventHurt
	EventDeath // Index: the Slot of the killer, or Nobody
	EventSpawn
	EventLeave
	EventExit
	EventReady

	// Subject is the ItemKind and Index the item.
	EventCollect
	EventPickUp
	EventThrow
	EventItemLand
	EventItemReturn
	EventCheckpoint
	EventDoor
	EventSpring
	EventSwitchOn // also a plate
	EventSwitchOff
	EventFuse
	EventLaunch
	EventExplosion
	EventExitOpen

	// Subject is the EnemyKind and Index the enemy.
	EventEnemyTell
	EventEnemyAttack
	EventEnemyLand
	EventEnemyHit
	EventEnemyDeflect // a hit that did no harm
	EventEnemyDeath
	EventEnemySpawn
	EventBossStage

	// Subject is the Tile and Index the cell.
	EventTileBreak
	EventCrumble
	EventUnlock

	EventShotEnd   // Subject: ShotKind
	EventZoneOn    // Subject: ZoneKind; Index: the zone
	EventZoneOff   // Subject: ZoneKind; Index: the zone
	EventSecret    // Index: the zone
	EventLiftStart // Index: the lift
	EventLiftStop  // Index: the lift

	EventLevelStart
	EventCountdown // Index: seconds left
	EventRoundStart
	EventRoundEnd
	EventLevelEnd

	// EventKinds is how many kinds there are.
	EventKinds
)

// Certain reports whether events of this kind are too grave to guess at: they
// are shown only from confirmed frames.
func (k EventKind) Certain() bool {
	return k == EventDeath || k == EventExit || k == EventLeave || k >= EventLevelStart
}

// Event is one thing that happened, for sound and effects to follow.
type Event struct {
	Kind    EventKind
	Slot    Slot // the player it happened to or who caused it, or Nobody
	Subject uint8
	Index   uint16
	At      Point
}

// MaxEvents is the most events that one Step reports.
const MaxEvents = 256

// Events is what one Step reports.
type Events struct {
	count int
	list  [MaxEvents]Event
}

// List is the events in the order they happened, valid until the next Step.
func (e *Events) List() []Event { return e.list[:e.count] }
