package handler

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"seckill/domain"
	"seckill/internal/static"
)

const (
	// callTimeout bounds the work that one request may wait for.
	callTimeout     = 15 * time.Second
	transferTimeout = 30 * time.Minute
)

// Header values that many answers share, and that nothing may change.
var (
	jsonType = []string{"application/json"}
	noStore  = []string{"no-store"}
)

// call is one request that has passed its middleware.
type call struct {
	*gin.Context
	// caller is zero on a route that anyone may call.
	caller domain.Caller
	// actor depends on the route, not the role: on a shopper's route, staff act as shoppers.
	actor domain.Actor
	// action, if set, is the entry in the staff log that gets the body, less its privateField.
	action       *domain.Action
	privateField string
	cancel       context.CancelFunc
	// timed is the context that ctx makes.
	timed context.Context
}

// ctx ends when the client leaves or its time is up. It is made on demand, as
// the busiest routes need none.
func (c *call) ctx() context.Context {
	if c.timed == nil {
		c.timed, c.cancel = context.WithTimeout(c.Request.Context(), callTimeout)
	}
	return c.timed
}

func (c *call) release() {
	if c.cancel != nil {
		c.cancel()
	}
}

func (c *call) id() domain.ID { return domain.ParseID(c.Param("id")) }

func (c *call) orderID() domain.OrderID { return domain.ParseOrderID(c.Param("id")) }

// key returns the Idempotency-Key, which may be empty.
func (c *call) key() ([]byte, error) {
	key := c.Request.Header.Get("Idempotency-Key")
	if len(key) > domain.MaxKeyBytes {
		return nil, domain.Invalid("Idempotency-Key", "too_many_bytes", "must be at most {most} bytes", domain.MaxKeyBytes)
	}
	return []byte(key), nil
}

// page reads ?after= and ?limit=.
func (c *call) page() (page domain.Page, err error) {
	page.Limit = domain.DefaultPageLimit
	if text := c.Query("limit"); text != "" {
		page.Limit, err = strconv.Atoi(text)
		if err != nil || page.Limit < 1 || page.Limit > domain.MaxPageLimit {
			return page, domain.Invalid("limit", "not_whole_up_to", "must be a whole number from 1 to {most}", domain.MaxPageLimit)
		}
	}
	if text := c.Query("after"); text != "" {
		page.After, err = strconv.ParseInt(text, 10, 64)
		if err != nil || page.After < 0 {
			return page, domain.Invalid("after", "not_a_cursor", "must be the next cursor of an earlier page")
		}
	}
	return page, nil
}

// queryID reads an optional id from the query.
func (c *call) queryID(name string) (domain.ID, error) {
	text := c.Query(name)
	id := domain.ParseID(text)
	if id == 0 && text != "" {
		return 0, domain.Invalid(name, "not_an_id", "must be an id")
	}
	return id, nil
}

// ok, created and done answer with what a service returned, or pass its error on.
func (c *call) ok(value any, err error) error { return c.reply(http.StatusOK, value, err) }

func (c *call) created(value any, err error) error {
	return c.reply(http.StatusCreated, value, err)
}

func (c *call) done(err error) error {
	if err == nil {
		c.Writer.Header()["Cache-Control"] = noStore
		c.Status(http.StatusNoContent)
	}
	return err
}

func (c *call) reply(status int, value any, err error) error {
	if err != nil {
		return err
	}
	c.begin(status, jsonType)
	return json.NewEncoder(c.Writer).Encode(value)
}

// begin starts an answer that may be personal, and that no cache may store.
func (c *call) begin(status int, mediaType []string) {
	header := c.Writer.Header()
	header["Content-Type"], header["Cache-Control"] = mediaType, noStore
	c.Status(status)
}

// file sends a prepared public answer.
func (c *call) file(file *static.File, err error) error {
	if err == nil {
		file.Serve(c.Writer, c.Request, http.StatusOK)
	}
	return err
}

// download streams a file. An error before its first byte becomes a refusal.
func (c *call) download(name, mediaType string, write func(io.Writer) error) error {
	if err := http.NewResponseController(c.Writer).SetWriteDeadline(time.Now().Add(transferTimeout)); err != nil {
		return err
	}
	c.Header("Content-Type", mediaType)
	c.Header("Content-Disposition", `attachment; filename="`+name+`"`)
	c.Header("Cache-Control", "no-store")
	err := write(c.Writer)
	if err != nil {
		c.Header("Content-Disposition", "")
	}
	return err
}

// list answers with the page of a list that the query asks for.
func list[T any](c *call, fetch func(domain.Page) ([]T, error), cursor func(T) int64) error {
	page, err := c.page()
	if err != nil {
		return err
	}
	rows, err := fetch(page.Peek())
	return c.ok(domain.NewList(rows, page, cursor), err)
}

// whole answers with a list that has only one page.
func whole[T any](c *call, rows []T, err error) error { return c.ok(domain.List[T]{Data: rows}, err) }
