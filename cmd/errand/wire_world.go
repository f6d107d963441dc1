package main

func (a *app) wireWorld() error {
	return nil
}
