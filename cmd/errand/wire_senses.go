package main

func (a *app) wireSenses() error { return nil }
