package main

type levelsCommand struct{}
