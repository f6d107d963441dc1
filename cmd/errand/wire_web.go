package main

func (a *app) wireWeb() error {
	return nil
}
