// Package netns lets a test on Linux open sockets in a network namespace.
package netns
