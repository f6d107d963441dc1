package main

func (a *app) wireKnowledge() error {
	return nil
}
