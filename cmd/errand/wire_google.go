package main

func (a *app) wireGoogle() error {
	return nil
}
