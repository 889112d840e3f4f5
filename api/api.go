// Package api holds the OpenAPI reference of the shop's JSON routes.
package api

import _ "embed" // for go:embed

//go:embed openapi.yaml
var spec string

// Spec returns the reference as one OpenAPI 3.0 document in YAML.
func Spec() []byte { return []byte(spec) }
