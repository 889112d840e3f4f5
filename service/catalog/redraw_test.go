package catalog

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"seckill/domain"
	"seckill/internal/bulky"
)

func pngHeader(width, height uint32, depth, interlace byte) []byte {
	chunk := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), width), height)
	chunk = append(chunk, depth, 6, 0, 0, interlace)
	return binary.BigEndian.AppendUint32(append([]byte("\x89PNG\r\n\x1A\n\x00\x00\x00\x0D"), chunk...), crc32.ChecksumIEEE(chunk))
}

// jpegHeader has three components, of which the first is sampled by the factors.
func jpegHeader(width, height uint16, kind, factors byte, scans int) []byte {
	header := binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16([]byte{0xFF, 0xD8, 0xFF, kind, 0, 17, 8}, height), width)
	return append(append(header, 3, 1, factors, 0, 2, 0x11, 0, 3, 0x11, 0), strings.Repeat("\xFF\xDA\x00\x0C", scans)...)
}

func encoded(t testing.TB, format imaging.Format) []byte {
	var file bytes.Buffer
	if err := imaging.Encode(&file, imaging.New(40, 9, image.Black), format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAPictureIsJudgedByItsHeader(t *testing.T) {
	const baseline, progressive = 0xC0, 0xC2
	for name, c := range map[string]struct {
		upload  []byte
		refusal string
	}{
		"a phone's photo":          {jpegHeader(8160, 6144, baseline, 0x22, 1), ""},
		"a progressive photo":      {jpegHeader(6000, 4000, progressive, 0x22, 10), ""},
		"one with full colour":     {jpegHeader(6000, 4000, progressive, 0x11, 10), "one of its kind"},
		"a large progressive one":  {jpegHeader(8160, 6144, progressive, 0x22, 10), "one of its kind"},
		"endless scans":            {jpegHeader(600, 400, progressive, 0x22, 101), "scans"},
		"a large PNG":              {pngHeader(8160, 6144, 8, 0), ""},
		"sixteen bits":             {pngHeader(7000, 7000, 16, 0), "one of its kind"},
		"sixteen bits, interlaced": {pngHeader(5000, 5000, 16, 1), "one of its kind"},
		"a wide line":              {pngHeader(49_000_000, 1, 8, 0), "16384 a side"},
		"a tall line":              {pngHeader(1, 16_385, 8, 0), "16384 a side"},
		"too many pixels":          {pngHeader(8000, 8000, 8, 0), "51000000 in all"},
		"TIFF":                     {encoded(t, imaging.TIFF), "must be a JPEG"},
	} {
		if err := checkPicture(c.upload); (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
	}
}

// turned is a JPEG with one red corner, and a camera's note of its orientation.
func turned(t testing.TB, order binary.AppendByteOrder, orientation uint16) []byte {
	var file bytes.Buffer
	red := imaging.New(16, 16, color.NRGBA{R: 255, A: 255})
	if err := imaging.Encode(&file, imaging.Paste(imaging.New(64, 32, image.Black), red, image.Point{}), imaging.JPEG); err != nil {
		t.Fatal(err)
	}
	note := []byte("\xFF\xD8\xFF\xE1\x00\x22Exif\x00\x00" + map[binary.AppendByteOrder]string{binary.BigEndian: "MM", binary.LittleEndian: "II"}[order])
	note = order.AppendUint16(order.AppendUint32(order.AppendUint16(note, 42), 8), 1)
	note = order.AppendUint16(order.AppendUint32(order.AppendUint16(order.AppendUint16(note, 0x0112), 3), 1), orientation)
	return slices.Concat(note, make([]byte, 6), file.Bytes()[2:])
}

func TestAPhotoIsTurnedAsTheLibraryWouldTurnIt(t *testing.T) {
	for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
		for orientation := range uint16(10) {
			upload := turned(t, order, orientation)
			want, wantErr := imaging.Decode(bytes.NewReader(upload), imaging.AutoOrientation(true))
			content, redrawErr := redraw(upload, logoSide, ".png")
			got, err := imaging.Decode(bytes.NewReader(content))
			if err := errors.Join(wantErr, redrawErr, err); err != nil || !reflect.DeepEqual(imaging.Clone(got), imaging.Clone(want)) {
				t.Errorf("orientation %d in %v is turned otherwise: %v", orientation, order, err)
			}
		}
	}
}

// An upload is refused as the sender's fault, or becomes a JPEG within the bounds.
func FuzzPicture(f *testing.F) {
	for _, format := range []imaging.Format{imaging.JPEG, imaging.PNG, imaging.GIF} {
		f.Add(encoded(f, format))
	}
	f.Add(turned(f, binary.BigEndian, 6))
	f.Add(bytes.Replace(encoded(f, imaging.JPEG), []byte{0xFF, 0xC0}, []byte{0xFF, 0xC2}, 1))
	f.Add([]byte("RIFF\x1A\x00\x00\x00WEBPVP8L\x0D\x00\x00\x00\x2F\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xFE\x07\x00"))
	f.Fuzz(func(t *testing.T, upload []byte) {
		var content []byte
		err := checkPicture(upload)
		if err == nil {
			bulky.Do(t.Context(), func() { content, err = redraw(upload, logoSide, ".jpg") })
		}
		if err != nil {
			if code := domain.CodeOf(err); code != domain.InvalidRequest && code != domain.TooLarge {
				t.Fatalf("got %v, want a refusal", err)
			}
			return
		}
		size, format, err := image.DecodeConfig(bytes.NewReader(content))
		if err != nil || format != "jpeg" || min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > logoSide {
			t.Fatalf("got a %s of %d by %d, %v", format, size.Width, size.Height, err)
		}
	})
}
