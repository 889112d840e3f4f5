// Package deploy holds the configuration that ships with the shop, so that the
// tests and the benchmark run the very text that an operator does.
package deploy

import _ "embed" // for go:embed

//go:embed nginx.conf
var nginx string

// Nginx returns nginx.conf.
func Nginx() string { return nginx }
