package main

func (a *app) wireMCP() error { return nil }
