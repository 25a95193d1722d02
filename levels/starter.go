package levels

import "io/fs"

// StarterFile is the map in Starter.
const StarterFile = "starter.tmx"

// Starter is a small level to begin from, and beside it all that Tiled needs:
// the project, the object types, the tileset and its picture.
func Starter() fs.FS {
	files, _ := fs.Sub(embedded, "tiled") // only a bad path fails
	return files
}
