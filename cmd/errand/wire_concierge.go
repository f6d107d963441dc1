package main

func (a *app) wireConcierge() error { return nil }
