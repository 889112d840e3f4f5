package static

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOnlyAClientThatTakesGzipGetsIt(t *testing.T) {
	file := New(make([]byte, minCompressBytes), "text/plain", Immutable)
	for accepted, want := range map[string]string{
		"gzip, deflate, br, zstd": "gzip", "br,GZIP": "gzip", "": "", "identity": "", "gzip;q=0": "", "gzip; Q=0.0, br": "", "notgzip": "",
	} {
		request, answer := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Header.Set("Accept-Encoding", accepted)
		file.Serve(answer, request, http.StatusOK)
		if got := answer.Header().Get("Content-Encoding"); got != want {
			t.Errorf("Accept-Encoding %q gets the encoding %q, want %q", accepted, got, want)
		}
	}
}
