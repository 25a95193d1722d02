package main

type relayCommand struct{}
