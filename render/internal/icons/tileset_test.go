package main

import (
	"image"
	"testing"

	"driftless/game"
	"driftless/render/internal/scenery"
)

func TestEverythingThatAMapCanHoldHasAnIcon(t *testing.T) {
	sheet, err := tileset()
	if err != nil {
		t.Fatal(err)
	}
	names := map[int]string{backdropID: "backdrop", startID: "start", hintID: "hint", greenKeyID: "green key", greenKeyID + 2: "gold key"}
	for tile := game.TileSolid; tile < game.TileGate; tile++ {
		names[int(tile)] = tile.String()
	}
	for _, kind := range game.ItemKinds() {
		names[firstItemID+int(kind)] = kind.String()
	}
	for _, kind := range game.EnemyKinds() {
		names[firstEnemyID+int(kind)] = kind.String()
	}
	for id := range columns * rows {
		if blank := scenery.Painted(sheet, cellOf(id)) == (image.Rectangle{}); blank && names[id] != "" {
			t.Errorf("%s has no icon", names[id])
		}
	}
}
