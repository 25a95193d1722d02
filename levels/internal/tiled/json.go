package tiled

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

// tmxNames are the TMX elements that JSON's lists and layer types stand for.
var tmxNames = map[string]string{
	"chunks":     "chunk",
	"objects":    "object",
	"properties": "property",
	"tilelayer":  "layer",
	"tiles":      "tile",
	"tilesets":   "tileset",
}

type jsonParser struct {
	*json.Decoder
	budget
}

func parseJSON(data []byte) (*element, error) {
	// The decoder would quietly replace what it cannot read.
	if !utf8.Valid(data) {
		return nil, errors.New("the file is not UTF-8; save it as UTF-8")
	}
	p := jsonParser{Decoder: json.NewDecoder(bytes.NewReader(data))}
	p.UseNumber()
	var file element
	err := p.value(&file, "map", 0)
	if err == io.EOF || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errCutShort
	} else if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:p.InputOffset()], []byte("\n"))
		return nil, fmt.Errorf("line %d is not valid JSON: %w", line, err)
	} else if err != nil {
		return nil, err
	}
	root := file.children[0]
	switch {
	case root.get("type") != "":
		root.name = root.keyword("type")
	case root.get("tilecount") != "":
		root.name = "tileset"
	case root.get("tilewidth") == "":
		root.name = ""
	}
	return root, nil
}

// value reads what follows a key into parent: an object as a child, a list as
// one child for each member, and anything else as an attribute.
func (p *jsonParser) value(parent *element, key string, depth int) error {
	if key == "data" {
		return p.data(parent)
	}
	token, err := p.Token()
	if err != nil {
		return err
	}
	switch token := token.(type) {
	case string:
		parent.set(key, token)
	case json.Number:
		parent.set(key, token.String())
	case bool:
		parent.set(key, strconv.FormatBool(token))
	case json.Delim:
		e, err := p.element(key, depth)
		if err != nil {
			return err
		}
		if token == '{' {
			err = p.members(e, depth)
			adopt(parent, e)
		} else {
			for err == nil && p.More() {
				err = p.value(parent, tmxName(key), depth+1)
			}
		}
		if err == nil {
			_, err = p.Token()
		}
		return err
	}
	return nil
}

func (p *jsonParser) members(e *element, depth int) error {
	for p.More() {
		token, err := p.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		if err := p.value(e, strings.ToLower(key), depth+1); err != nil {
			return err
		}
	}
	return nil
}

// data keeps a layer's cells as text: a string is base64, and a list is CSV.
func (p *jsonParser) data(layer *element) error {
	var raw json.RawMessage
	if err := p.Decode(&raw); err != nil {
		return err
	}
	var text string
	if json.Unmarshal(raw, &text) == nil {
		layer.text = []byte(text)
	} else {
		layer.text = bytes.Trim(raw, "[]")
	}
	return nil
}

func tmxName(name string) string {
	if tmx, ok := tmxNames[name]; ok {
		return tmx
	}
	return name
}

// adopt adds e to parent in the form that TMX gives it.
func adopt(parent, e *element) {
	switch e.name {
	case "layers":
		e.name = tmxName(e.keyword("type"))
	case "polyline", "polygon":
		// JSON lists the points one by one; they gather in the line's text.
		point := []byte(e.get("x") + "," + e.get("y") + " ")
		if last := len(parent.children) - 1; last >= 0 && parent.children[last].name == e.name {
			parent.children[last].text = append(parent.children[last].text, point...)
			return
		}
		e.text = point
	}
	parent.children = append(parent.children, e)
}
