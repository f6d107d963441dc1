package main

func (a *app) wireMail() error {
	return nil
}
