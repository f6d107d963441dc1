package config

// Payments covers the cards that are made for mandates.
type Payments struct {
	Privacy Service `envPrefix:"PRIVACY_" service:"Privacy.com"`
}
