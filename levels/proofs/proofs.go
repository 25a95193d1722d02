// Package proofs embeds the runs that show each campaign level can be finished.
package proofs

import "embed"

// Files holds NAME.replay and NAME.json for each level of the campaign.
//
//go:embed *.replay *.json
var Files embed.FS
