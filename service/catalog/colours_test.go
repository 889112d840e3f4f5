package catalog

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
)

// These are flat pictures, made by libwebp and libjpeg.
const (
	whiteWebP = "UklGRiYAAABXRUJQVlA4IBoAAAAwAQCdASoIAAgAAIAIJaQAA3AA/v+j3gAAAA=="
	// redWebP is (200, 60, 40), and half transparent.
	redWebP = "UklGRmIAAABXRUJQVlA4WAoAAAAQAAAABwAABwAAQUxQSAoAAAABB1DAiAhERP8DVlA4IDIAAAAQAgCdASoIAAgAAIAIJaACdLoB+AH6AAPIAP74X3//lPY4" +
		"r6P/Kfv/6PkU8g1P/0bQAA=="
	// inkedJPEG has all of the magenta and black inks, and none of the others.
	inkedJPEG = "/9j/7gAOQWRvYmUAZAAAAAAA/9sAQwABAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB/8AA" +
		"FAgACAAIBEMRAE0RAFkRAEsRAP/EABUAAQEAAAAAAAAAAAAAAAAAAAoL/8QAFBABAAAAAAAAAAAAAAAAAAAAAP/aAA4EQwBNAFkASwAAPwB/Cf8An8J/7//Z"
)

func unpacked(t *testing.T, text string) []byte {
	file, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func words(numbers ...uint32) []byte {
	packed, _ := binary.Append(nil, binary.BigEndian, numbers) // Numbers always pack.
	return packed
}

// profileOf builds an ICC profile. The spaces are the picture's and the one that the tags lead to.
func profileOf(spaces string, tags map[string][]byte) []byte {
	header := make([]byte, 128)
	copy(header[8:], "\x02\x10\x00\x00mntr"+spaces)
	copy(header[36:], "acsp")
	copy(header[68:], words(0xF6D6, 0x10000, 0xD32D)) // This is the white of daylight, D50.
	table, content := words(uint32(len(tags))), []byte{}
	for name, tag := range tags {
		table = slices.Concat(table, []byte(name), words(uint32(132+12*len(tags)+len(content)), uint32(len(tag))))
		content = append(content, tag...)
	}
	return slices.Concat(header, table, content)
}

func adobeRGB(points uint32) []byte {
	xyz := func(x, y, z uint32) []byte { return append([]byte("XYZ "), words(0, x, y, z)...) }
	gamma := append([]byte("curv"), words(0, points, 563<<16)...)
	return profileOf("RGB XYZ ", map[string][]byte{
		"rXYZ": xyz(39960, 20389, 1276), "gXYZ": xyz(13453, 41004, 3989), "bXYZ": xyz(9777, 4143, 48796),
		"rTRC": gamma, "gTRC": gamma, "bTRC": gamma,
	})
}

// press is the profile of a press that prints white, but for magenta with black, which is half as light, and all
// four inks, which are black.
func press() []byte {
	ramp := make([]byte, 256)
	for i := range ramp {
		ramp[i] = byte(i)
	}
	corners := bytes.Repeat([]byte{255, 128, 128}, 16)
	corners[3*0b0101], corners[3*0b1111] = 128, 0
	return profileOf("CMYKLab ", map[string][]byte{"A2B0": slices.Concat([]byte("mft1\x00\x00\x00\x00\x04\x03\x02\x00"),
		words(1<<16, 0, 0, 0, 1<<16, 0, 0, 0, 1<<16), bytes.Repeat(ramp, 4), corners, bytes.Repeat(ramp, 3))})
}

// jpegWith puts a profile into a JPEG, in two pieces.
func jpegWith(profile, file []byte) []byte {
	piece := func(number byte, content []byte) []byte {
		return slices.Concat(words(0xFFE2<<16|uint32(16+len(content))), []byte("ICC_PROFILE\x00"), []byte{number, 2}, content)
	}
	return slices.Concat(file[:2], piece(1, profile[:100]), piece(2, profile[100:]), file[2:])
}

func pngWith(t *testing.T, profile, file []byte) []byte {
	const afterHeader = 33
	chunk := bytes.NewBufferString("iCCPname\x00\x00")
	packer := zlib.NewWriter(chunk)
	_, err := packer.Write(profile)
	if err := errors.Join(err, packer.Close()); err != nil {
		t.Fatal(err)
	}
	return slices.Concat(file[:afterHeader], words(uint32(chunk.Len()-4)), chunk.Bytes(), words(crc32.ChecksumIEEE(chunk.Bytes())), file[afterHeader:])
}

// webpWith gives a simple WebP of 8 by 8 pixels an extended header and a profile.
func webpWith(flags byte, profile, file []byte) []byte {
	sized := func(name string, content ...[]byte) []byte {
		all := slices.Concat(content...)
		return append(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(all))), all...)
	}
	return sized("RIFF", []byte("WEBP"), sized("VP8X", []byte{flags, 0, 0, 0, 7, 0, 0, 7, 0, 0}), sized("ICCP", profile), file[12:])
}

func TestAPictureKeepsItsColours(t *testing.T) {
	// This is sRGB's (200, 40, 40) in Adobe RGB.
	flat := func(format imaging.Format) []byte {
		var file bytes.Buffer
		if err := imaging.Encode(&file, imaging.New(400, 8, color.NRGBA{172, 44, 44, 255}), format); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	red, unconverted := color.NRGBA{200, 40, 40, 255}, color.NRGBA{172, 44, 44, 255}
	for name, c := range map[string]struct {
		upload []byte
		want   color.NRGBA
	}{
		"a lossy WebP":              {unpacked(t, whiteWebP), color.NRGBA{255, 255, 255, 255}},
		"one with transparency":     {unpacked(t, redWebP), color.NRGBA{200, 60, 40, 128}},
		"a JPEG in Adobe RGB":       {jpegWith(adobeRGB(1), flat(imaging.JPEG)), red},
		"a PNG in Adobe RGB":        {pngWith(t, adobeRGB(1), flat(imaging.PNG)), red},
		"a WebP in Adobe RGB":       {webpWith(1<<5, adobeRGB(1), unpacked(t, "UklGRh4AAABXRUJQVlA4TBEAAAAvB8ABAAdQlrKWpf+BiOh/AAA=")), red},
		"inks":                      {jpegWith(press(), unpacked(t, inkedJPEG)), color.NRGBA{119, 119, 119, 255}},
		"inks and no profile":       {unpacked(t, inkedJPEG), color.NRGBA{35, 0, 0, 255}},
		"no profile":                {flat(imaging.JPEG), unconverted},
		"a profile for other kinds": {jpegWith(press(), flat(imaging.JPEG)), unconverted},
		"a profile cut short":       {jpegWith(adobeRGB(1)[:220], flat(imaging.JPEG)), unconverted},
		"a curve cut short":         {jpegWith(adobeRGB(1000), flat(imaging.JPEG)), unconverted},
	} {
		content, redrawErr := redraw(c.upload, logoSide, ".png")
		picture, _, err := image.Decode(bytes.NewReader(content))
		if err := errors.Join(checkPicture(c.upload), redrawErr, err); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := imaging.Clone(picture).NRGBAAt(4, 4)
		apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
		if max(apart(got.R, c.want.R), apart(got.G, c.want.G), apart(got.B, c.want.B), apart(got.A, c.want.A)) > 3 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
	if err := checkPicture(webpWith(1<<1, nil, unpacked(t, whiteWebP))); err == nil || !strings.Contains(err.Error(), "animated") {
		t.Errorf("an animated WebP: got %v, want a refusal that says so", err)
	}
}

// The colours are those that a SWOP profile gives.
func TestInksWithoutAProfileLookPrinted(t *testing.T) {
	for inks, want := range map[[4]float64][3]float64{
		{}: {255, 255, 255}, {1, 0, 0, 0}: {0, 174, 239}, {0, 1, 1, 0}: {237, 28, 36},
		{0, 0, 0, 0.5}: {147, 149, 152}, {0.2, 0.6, 0.7, 0.1}: {186, 113, 82},
	} {
		got := make([]float64, 3)
		printed(got, inks[:])
		for channel, share := range got {
			if math.Abs(float64(toByte(share))-want[channel]) > 8 {
				t.Errorf("%v: channel %d is %d, want %v", inks, channel, toByte(share), want[channel])
			}
		}
	}
}
