package main

func (a *app) wireCalendar() error {
	return nil
}
