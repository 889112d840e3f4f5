// Package static prepares an answer once, so that serving it costs a few map
// writes and a copy: its headers, its ETag and its compressed form.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// Immutable is the Cache-Control of a file whose address changes with its content.
const Immutable = "public, max-age=31536000, immutable"

// minCompressBytes is about one packet: below it, compression saves no time.
const minCompressBytes = 1200

// File is a prepared answer. It never changes, and is safe to share.
type File struct {
	// Plain is the content. Gzip is its compressed form, or nil.
	Plain, Gzip []byte

	etag                    string
	plainHeader, gzipHeader []field
}

type field struct {
	name  string
	value []string
}

// New prepares content of a media type, to be cached as cacheControl says.
func New(content []byte, mediaType, cacheControl string) *File {
	sum := sha256.Sum256(content)
	// The tag is weak because it stands for both encodings.
	f := &File{Plain: content, etag: `"` + base64.RawURLEncoding.EncodeToString(sum[:12]) + `"`}
	header := func(body []byte) []field {
		return []field{
			{"Etag", []string{"W/" + f.etag}},
			{"Cache-Control", []string{cacheControl}},
			{"Content-Type", []string{mediaType}},
			{"Content-Length", []string{strconv.Itoa(len(body))}},
			{"X-Content-Type-Options", []string{"nosniff"}},
		}
	}
	f.plainHeader = header(f.Plain)
	if len(content) >= minCompressBytes && mediaType != "image/jpeg" && mediaType != "image/png" {
		vary := field{"Vary", []string{"Accept-Encoding"}}
		f.Gzip = compress(content)
		f.gzipHeader = append(header(f.Gzip), vary, field{"Content-Encoding", []string{"gzip"}})
		f.plainHeader = append(f.plainHeader, vary)
	}
	return f
}

func compress(content []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(content) // A bytes.Buffer takes every write.
	_ = w.Close()
	return out.Bytes()
}

// Size is the memory that the file's content takes.
func (f *File) Size() int { return len(f.Plain) + len(f.Gzip) }

// Serve answers with the file under a status, or with 304 when the status is
// 200 and the client has the file already.
func (f *File) Serve(w http.ResponseWriter, r *http.Request, status int) {
	body, fields := f.Plain, f.plainHeader
	// This matches only a bare "gzip", as browsers send it. A client that adds a q-value gets the plain
	// form, which is right even for q=0.
	if f.Gzip != nil && httpguts.HeaderValuesContainsToken(r.Header["Accept-Encoding"], "gzip") {
		body, fields = f.Gzip, f.gzipHeader
	}
	header := w.Header()
	varies := header.Get("Vary")
	for _, field := range fields {
		header[field.name] = field.value
	}
	if varies != "" && f.Gzip != nil {
		header.Set("Vary", varies+", Accept-Encoding")
	}
	if status == http.StatusOK && strings.Contains(r.Header.Get("If-None-Match"), f.etag) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	w.WriteHeader(status)
	_, _ = w.Write(body) // A client that left needs no answer.
}
