package catalog

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/disintegration/imaging"
)

// upright rotates a picture as the upload's Exif orientation says. The library can do so only while it decodes,
// and then copies the picture at its full size, which takes 200 MB for a phone's photo.
func upright(picture *image.NRGBA, upload []byte) *image.NRGBA {
	turns := map[uint16]func(image.Image) *image.NRGBA{
		2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV,
		5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
	}
	if turn, found := turns[orientation(upload)]; found {
		return turn(picture)
	}
	return picture
}

// orientation returns the value of that Exif tag in a JPEG, or 0.
func orientation(upload []byte) uint16 {
	const headerSize, entrySize, orientationTag = 8, 12, 0x0112
	_, exif, _ := bytes.Cut(upload, []byte("Exif\x00\x00"))
	if !bytes.HasPrefix(upload, []byte("\xFF\xD8")) || len(exif) < headerSize {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := exif[min(int64(order.Uint32(exif[4:])), int64(len(exif)-2)):]
	count, entries := order.Uint16(directory), directory[2:]
	for ; count > 0 && len(entries) >= entrySize; count, entries = count-1, entries[entrySize:] {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[8:])
		}
	}
	return 0
}
