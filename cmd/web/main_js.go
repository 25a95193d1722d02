// Command web is Driftless in a browser. The page in internal/web loads it.
package main

import (
	"context"
	"encoding/json"
	"syscall/js"

	"driftless/internal/app"
	"driftless/internal/buildinfo"
	"driftless/internal/session"
	"driftless/internal/store"
)

func main() {
	page := js.Global().Get("driftless")
	config := app.Config{Store: store.Open(""), Version: buildinfo.Version(), Server: page.Get("server").String()}
	if config.Server != "" {
		config.Session = &session.Options{Role: session.Join, Address: config.Server, Started: func(s *session.Session) {
			// A page has no files, so this stands in for --stats.
			page.Set("stats", js.FuncOf(func(js.Value, []js.Value) any {
				text, _ := json.Marshal(s.Stats())
				return string(text)
			}))
		}}
	}
	if err := app.Run(context.Background(), config); err != nil {
		page.Call("fail", err.Error())
	}
}
