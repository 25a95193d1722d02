package levelcheck

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"driftless/game"
	"driftless/internal/atomicfile"
	"driftless/levels"
)

// New writes a starter map at path, and beside it whichever of Tiled's files are
// missing. It changes no file that exists.
func New(path string, out io.Writer) error {
	switch ext := filepath.Ext(path); {
	case path == "" || os.IsPathSeparator(path[len(path)-1]):
		return fmt.Errorf("%q is not the name of a file; try %s", path, filepath.Join(path, "level.tmx"))
	case ext == "":
		path += ".tmx"
	case !strings.EqualFold(ext, ".tmx"):
		return fmt.Errorf("the starter is a TMX map, so name it %s; Tiled can then save it in another format", strings.TrimSuffix(path, ext)+".tmx")
	}
	starter := levels.Starter()
	entries, err := fs.ReadDir(starter, ".")
	if err != nil {
		return err
	}
	taken := fmt.Errorf("%s already exists; pick another name", game.Printable(path))
	if _, err := os.Lstat(path); err == nil {
		return taken
	}
	// The map goes last, so that a failed attempt can be repeated.
	for _, entry := range entries {
		if entry.Name() == levels.StarterFile {
			continue
		}
		target := filepath.Join(filepath.Dir(path), entry.Name())
		if err := copyNew(starter, entry.Name(), target, out); errors.Is(err, fs.ErrExist) {
			if !sameFile(starter, entry.Name(), target) {
				fmt.Fprintf(out, "kept %s, which differs from this release's\n", game.Printable(target))
			}
		} else if err != nil {
			return err
		}
	}
	if err := copyNew(starter, levels.StarterFile, path, out); errors.Is(err, fs.ErrExist) {
		return taken
	} else if err != nil {
		return err
	}
	fmt.Fprintf(out, "Open driftless.tiled-project in Tiled to edit it, and run: driftless play %s\n", game.Printable(path))
	return nil
}

// copyNew claims the name before it writes, and fails with fs.ErrExist if it is taken.
func copyNew(files fs.FS, name, target string, out io.Writer) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return fmt.Errorf("cannot make a folder for the level: %v", err)
	}
	claim, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return fmt.Errorf("cannot write the level: %w", err)
	}
	claim.Close()
	if err := atomicfile.Write(target, data, 0o644); err != nil {
		os.Remove(target)
		return err
	}
	fmt.Fprintf(out, "wrote %s\n", game.Printable(target))
	return nil
}

func sameFile(files fs.FS, name, target string) bool {
	ours, _ := fs.ReadFile(files, name)
	if info, err := os.Stat(target); err != nil || info.Size() != int64(len(ours)) {
		return false
	}
	theirs, err := os.ReadFile(target)
	return err == nil && bytes.Equal(ours, theirs)
}
