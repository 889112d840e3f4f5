package domain

// Observation is the last time that something happened which a set-up check asks about.
type Observation struct {
	Name   string
	At     Time
	Detail string
}
