package main

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

const healthcheckTimeout = 3 * time.Second

// healthcheckCommand serves a container image that has no curl.
type healthcheckCommand struct{}

func (healthcheckCommand) Run(ctx context.Context, s *settings) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, localURL(s.Listen)+"/readyz", nil)
	if err != nil {
		return err
	}
	answer, err := (&http.Client{Timeout: healthcheckTimeout}).Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return fmt.Errorf("the shop is not ready: %s", answer.Status)
	}
	return nil
}
