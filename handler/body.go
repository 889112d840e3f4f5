package handler

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"seckill/domain"
)

// The largest JSON bodies: a shopper's, and staff's.
const (
	maxShopperBody = 4 << 10
	maxStaffBody   = 1 << 20
)

// maxLoggedBody is how many characters of a body the staff log keeps.
const maxLoggedBody = 2000

// byteOrderMark begins the files that some programs on Windows save.
const byteOrderMark = "\uFEFF"

// body reads the request's bytes, up to a bound.
func (c *call) body(most int64) ([]byte, error) {
	tooLarge := func() error {
		return domain.Refuse(domain.TooLarge, "body_too_large", "The body must be at most {most_bytes} bytes.", most)
	}
	if c.Request.ContentLength > most {
		return nil, tooLarge()
	}
	if most > maxStaffBody { // A file may come over a slow line.
		connection, deadline := http.NewResponseController(c.Writer), time.Now().Add(transferTimeout)
		if err := errors.Join(connection.SetReadDeadline(deadline), connection.SetWriteDeadline(deadline)); err != nil {
			return nil, err
		}
	}
	var content []byte
	var err error
	if size := c.Request.ContentLength; size >= 0 && size <= maxShopperBody {
		content = make([]byte, size)
		_, err = io.ReadFull(c.Request.Body, content)
	} else {
		content, err = io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, most))
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge()
	} else if err != nil {
		return nil, domain.Refuse(domain.InvalidRequest, "body_cut_short", "The body did not arrive whole.")
	}
	return content, nil
}

// bind reads the body as one JSON object. An empty body is an empty object. An
// unknown field is refused, so that a misspelt one is never ignored.
func (c *call) bind(into any) error {
	if c.Request.ContentLength == 0 {
		return nil
	}
	most := int64(maxShopperBody)
	if strings.HasPrefix(c.FullPath(), "/api/v1/admin/") {
		most = maxStaffBody
	}
	content, err := c.body(most)
	if err != nil {
		return err
	}
	content = bytes.TrimSpace(bytes.TrimPrefix(content, []byte(byteOrderMark)))
	if len(content) == 0 {
		return nil
	}
	if !utf8.Valid(content) { // The decoder would silently replace what it cannot read.
		return domain.Refuse(domain.InvalidRequest, "body_not_utf8",
			"The body must be in UTF-8, and is in another encoding, such as Latin-1 or UTF-16.")
	}
	if c.action != nil {
		c.action.Body = fmt.Sprintf("%.*s", maxLoggedBody, withoutField(content, c.privateField))
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return explainJSON(err)
	}
	if decoder.InputOffset() != int64(len(content)) {
		return domain.Refuse(domain.InvalidRequest, "body_has_more", "The body must hold one JSON object, and nothing after it.")
	}
	return nil
}

// withoutField removes a field from a JSON object, in any case of letters, since the decoder accepts any.
func withoutField(object []byte, name string) []byte {
	if name == "" {
		return object
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(object, &fields) != nil {
		return nil
	}
	maps.DeleteFunc(fields, func(key string, _ json.RawMessage) bool { return strings.EqualFold(key, name) })
	rest, _ := json.Marshal(fields) // What has just been decoded can be encoded.
	return rest
}

// with decodes the request's JSON body into work's input type, and then calls work.
func with[In any](c *call, work func(In) error) error {
	var input In
	if err := c.bind(&input); err != nil {
		return err
	}
	return work(input)
}

func explainJSON(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return domain.Refuse(domain.InvalidRequest, "body_not_object", "The body must be a JSON object.")
		}
		return domain.Invalid(jsonPath(wrong.Field), "wrong_type", "must be {wanted}, not {given:.60s}", describe(wrong.Type), wrong.Value)
	}
	if field, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		return domain.Invalid(strings.Trim(field, `"`), "unknown_field", "is not a field of this request")
	}
	return domain.Refuse(domain.InvalidRequest, "body_not_json", "The body is not valid JSON: {cause}.", err)
}

// jsonPath drops the Go names of embedded structs from a field's path.
func jsonPath(path string) string {
	steps := strings.Split(path, ".")
	field := strings.ToLower(steps[len(steps)-1])
	steps = slices.DeleteFunc(steps[:len(steps)-1], func(step string) bool { return step != strings.ToLower(step) })
	return strings.Join(append(steps, field), ".")
}

func describe(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case t == reflect.TypeFor[domain.Time]():
		return "a time with an offset, such as 2027-01-31T12:00:00Z"
	case t == reflect.TypeFor[domain.ID](), t == reflect.TypeFor[domain.OrderID]():
		return "an id, as a string"
	case t.Kind() == reflect.String:
		return "a string"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Slice:
		return "a list"
	case t.Kind() == reflect.Struct:
		return "an object"
	}
	return "a whole number within its range"
}
