package main

func (a *app) wireHost() error { return nil }
