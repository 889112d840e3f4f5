package handler

import (
	"net/http"

	"seckill/domain"
)

// getAddressFormat answers from the program's own table, which only a release changes.
func (*handlers) getAddressFormat(c *call) error {
	country, err := domain.NormalCountry("country", c.Param("country"))
	if err != nil {
		return domain.Missing("country")
	}
	c.Header("Cache-Control", "public, max-age=3600")
	c.Data(http.StatusOK, "application/json; charset=utf-8", domain.AddressFormatOf(country).JSON())
	return nil
}
