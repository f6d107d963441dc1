package main

func (a *app) wireMemory() error {
	return nil
}
