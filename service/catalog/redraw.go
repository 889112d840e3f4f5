package catalog

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"net/http"
	"slices"

	"github.com/disintegration/imaging"

	_ "golang.org/x/image/webp" // Adds WebP to the formats that imaging reads.

	"seckill/domain"
)

// Bounds on an upload, and on what it unpacks to.
const (
	MaxPictureBytes  = 10 << 20
	maxPictureSide   = 16_384
	maxPicturePixels = 51_000_000
	maxUnpackedBytes = 210_000_000
	// Each scan of a progressive JPEG is a pass over all its pixels. Encoders make about ten.
	maxScans = 100

	pictureQuality = 85
)

// checkPicture refuses, without decoding it, an upload that is no picture or would take too much to decode (a
// decompression bomb).
func checkPicture(upload []byte) error {
	notAPicture := domain.Invalid("picture", "not_a_picture", "must be a JPEG, PNG, WebP or GIF image")
	// The library would also read TIFF and BMP, whose use of memory bytesPerPixel does not know.
	if !slices.Contains([]string{"image/jpeg", "image/png", "image/webp", "image/gif"}, http.DetectContentType(upload)) {
		return notAPicture
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(upload))
	if err != nil || size.Width < 1 || size.Height < 1 {
		return notAPicture
	}
	if format == "webp" && isAnimated(upload) {
		return domain.Invalid("picture", "picture_animated", "is an animated WebP: save one frame of it as a still picture")
	}
	if max(size.Width, size.Height) > maxPictureSide || size.Width*size.Height > maxPicturePixels {
		return domain.Refuse(domain.TooLarge, "picture_too_large",
			"The picture has {width} by {height} pixels, and may have {most_side} a side and {most_pixels} in all.",
			size.Width, size.Height, maxPictureSide, maxPicturePixels)
	}
	if most := int(maxUnpackedBytes / bytesPerPixel(upload, format, size)); size.Width*size.Height > most {
		return domain.Refuse(domain.TooLarge, "picture_too_large_for_kind",
			"The picture has {width} by {height} pixels, and one of its kind may have {most_pixels} in all. Make it smaller, or save it as a baseline JPEG.",
			size.Width, size.Height, most)
	}
	if format == "jpeg" && bytes.Count(upload, []byte("\xFF\xDA\x00")) > maxScans {
		return domain.Refuse(domain.TooLarge, "picture_too_many_scans",
			"The picture has more than {most} scans. Save it as a baseline JPEG.", maxScans)
	}
	return nil
}

// isAnimated reads the flag in a WebP's extended header.
func isAnimated(webp []byte) bool {
	const header, flags, animation = 12, 20, 1 << 1
	return bytes.HasPrefix(webp[header:], []byte("VP8X")) && webp[flags]&animation != 0
}

// bytesPerPixel is the most memory that the decoder of a format takes.
func bytesPerPixel(upload []byte, format string, size image.Config) float64 {
	const rgba, pngDepth, pngInterlace = 4, 24, 28
	switch format {
	case "png":
		// Sixteen bits a colour take twice as much, and so do the passes of an interlaced picture.
		return rgba * math.Ceil(float64(upload[pngDepth])/8) * float64(1+upload[pngInterlace])
	case "jpeg":
		samples, converted := 3.0, 0.0
		if size.ColorModel == color.CMYKModel || size.ColorModel == color.RGBAModel {
			samples, converted = 4, rgba
		}
		if exact, found := progressiveSamples(upload, size); found {
			samples = max(samples, exact*5) // Each sample also has a coefficient of four bytes.
		}
		return samples + converted
	case "webp":
		return 7 // Its transparency is unpacked as a second picture.
	}
	return rgba
}

// progressiveSamples looks for the header of a progressive JPEG of this size, and returns its samples for each pixel.
func progressiveSamples(upload []byte, size image.Config) (most float64, found bool) {
	for _, components := range []int{1, 3, 4} {
		header := []byte{0xFF, 0xC2, 0, byte(8 + 3*components), 8}
		header = binary.BigEndian.AppendUint32(header, uint32(size.Height<<16|size.Width))
		for _, rest, more := bytes.Cut(upload, header); more && len(rest) > 3*components; _, rest, more = bytes.Cut(rest, header) {
			sum, densest := 0, 1
			for i := range components {
				factors := int(rest[2+3*i])
				blocks := (factors >> 4) * (factors & 15)
				sum, densest = sum+blocks, max(densest, blocks)
			}
			most, found = max(most, float64(sum)/float64(densest)), true
		}
	}
	return most, found
}

// redraw decodes a checked upload, scales it down and encodes it again. So only its pixels survive, and no
// metadata or hidden payload.
func redraw(upload []byte, side int, extension string) ([]byte, error) {
	decoded, err := imaging.Decode(bytes.NewReader(upload))
	if err != nil {
		return nil, domain.Invalid("picture", "picture_damaged", "is damaged ({cause})", err)
	}
	if decoded.Bounds().Empty() {
		return nil, domain.Invalid("picture", "picture_empty", "has no pixels")
	}
	fitted, err := shrink(decoded, upload, side)
	if err != nil {
		return nil, err
	}
	fitted = upright(fitted, upload)
	format := imaging.PNG
	if extension == ".jpg" {
		format = imaging.JPEG
		// JPEG has no transparency, so the picture goes on a white background.
		fitted = imaging.OverlayCenter(imaging.New(fitted.Rect.Dx(), fitted.Rect.Dy(), color.White), fitted, 1)
	}
	var out bytes.Buffer
	err = imaging.Encode(&out, fitted, format, imaging.JPEGQuality(pictureQuality))
	return out.Bytes(), err
}
