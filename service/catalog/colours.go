package catalog

import (
	"bytes"
	"image"
	"image/color"
	"math"

	"github.com/disintegration/imaging"
	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"seckill/domain"
)

// shrink fits a decoded upload into a square, in sRGB, which is what a browser takes a picture without a profile
// for. Colours are converted after shrinking, when there are few pixels. It overwrites the decoded picture.
func shrink(decoded image.Image, upload []byte, side int) (*image.NRGBA, error) {
	fit := func(picture image.Image) *image.NRGBA { return imaging.Fit(picture, side, side, imaging.CatmullRom) }
	if isWebP(upload) {
		widenRange(decoded)
	}
	inks, isCMYK := decoded.(*image.CMYK)
	transform := printed
	if pipeline := transformToSRGB(embeddedProfile(upload), decoded.ColorModel()); pipeline != nil {
		transform = pipeline.TransformGeneral
	} else if !isCMYK {
		return fit(decoded), nil
	}
	var black *image.NRGBA
	if isCMYK {
		coloured, key := separate(inks)
		decoded, black = coloured, fit(key)
	}
	fitted := fit(decoded)
	return fitted, convert(fitted, black, transform)
}

func isWebP(upload []byte) bool { return bytes.HasPrefix(upload, []byte("RIFF")) }

// widenRange stretches a lossy WebP's samples from video's range, where black is 16 and white 235, to the full
// range that package image assumes.
func widenRange(decoded image.Image) {
	if transparent, is := decoded.(*image.NYCbCrA); is {
		decoded = &transparent.YCbCr
	}
	lossy, isLossy := decoded.(*image.YCbCr)
	if !isLossy {
		return
	}
	stretch := func(samples []uint8, from, to, span float64) {
		var widened [256]uint8
		for i := range widened {
			widened[i] = toByte((to + (float64(i)-from)*255/span) / 255)
		}
		for i, sample := range samples {
			samples[i] = widened[sample]
		}
	}
	stretch(lossy.Y, 16, 0, 219)
	stretch(lossy.Cb, 128, 128, 224)
	stretch(lossy.Cr, 128, 128, 224)
}

func toByte(share float64) uint8 { return uint8(math.Round(255 * min(max(share, 0), 1))) }

// transformToSRGB returns nil if there is nothing to convert. As in a browser, that includes a profile that is
// damaged or is for another kind of picture.
func transformToSRGB(content []byte, model color.Model) *icc.Pipeline {
	defer func() { _ = recover() }() // The library panics on some damaged profiles.
	space, channels := icc.ColorSpaceRGB, 3
	switch model {
	case color.CMYKModel:
		space, channels = icc.ColorSpaceCMYK, 4
	case color.GrayModel, color.Gray16Model:
		space, channels = icc.ColorSpaceGray, 1
	}
	profile, err := icc.NewProfileReader(bytes.NewReader(content)).ReadProfile()
	if err != nil || profile.Header.DataColorSpace != space || profile.IsSRGB() {
		return nil
	}
	// Colours that sRGB lacks are clipped, so that all others stay exact.
	const compensateBlack, clip, mapGamut, optimize = true, true, false, true
	transform, err := profile.CreateTransformerToSRGB(icc.RelativeColorimetricRenderingIntent, compensateBlack, channels, clip, mapGamut, optimize)
	if err != nil {
		return nil
	}
	return transform
}

// separate moves the black ink to a picture of its own, and leaves the other three where red, green and blue would
// be. So the inks can be shrunk as they are.
func separate(inks *image.CMYK) (coloured *image.NRGBA, black *image.Gray) {
	black = &image.Gray{Pix: make([]uint8, len(inks.Pix)/4), Stride: inks.Stride / 4, Rect: inks.Rect}
	for i := range black.Pix {
		black.Pix[i], inks.Pix[4*i+3] = inks.Pix[4*i+3], 255
	}
	return &image.NRGBA{Pix: inks.Pix, Stride: inks.Stride, Rect: inks.Rect}, black
}

// convert transforms a picture's colours in place. Black is nil unless the picture holds inks.
func convert(picture, black *image.NRGBA, transform func(out, in []float64)) (err error) {
	defer func() {
		if recover() != nil {
			err = domain.Invalid("picture", "picture_profile_damaged", "has a damaged colour profile: save it again in sRGB")
		}
	}()
	in, out := make([]float64, 4), make([]float64, 4)
	for i := 0; i < len(picture.Pix); i += 4 {
		pixel := picture.Pix[i : i+3]
		for channel, sample := range pixel {
			in[channel] = float64(sample) / 255
		}
		if black != nil {
			in[3] = float64(black.Pix[i]) / 255
		}
		transform(out, in)
		for channel := range pixel {
			pixel[channel] = toByte(out[channel])
		}
	}
	return nil
}
