package main

func (a *app) wireEveryday() error {
	return nil
}
