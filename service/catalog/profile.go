package catalog

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
)

// maxProfileBytes is more than a printer's colour profile takes.
const maxProfileBytes = 4 << 20

// embeddedProfile returns an upload's ICC colour profile, or nil if it has none that is whole and within bounds.
// The library allocates whatever size a file claims, so the claims are checked here first.
func embeddedProfile(upload []byte) []byte {
	var profile []byte
	switch {
	case bytes.HasPrefix(upload, []byte("\xFF\xD8")):
		profile = jpegProfile(upload[2:])
	case bytes.HasPrefix(upload, []byte("\x89PNG")):
		profile = pngProfile(upload[8:])
	case isWebP(upload):
		profile = webpProfile(upload)
	}
	if len(profile) > maxProfileBytes || !holdsItsTags(profile) || !holdsItsCurves(profile) {
		return nil
	}
	// The library would make a copy of the text for each language that a tag lists, and no text is needed.
	return bytes.ReplaceAll(profile, []byte("mluc"), []byte("none"))
}

// jpegProfile joins the pieces of a profile, each of which is a segment before the first scan.
func jpegProfile(segments []byte) []byte {
	const app2, startOfScan = 0xE2, 0xDA
	var pieces [256][]byte
	for len(segments) >= 4 && segments[0] == 0xFF && segments[1] != startOfScan {
		end := 2 + int(binary.BigEndian.Uint16(segments[2:]))
		if end < 4 || end > len(segments) {
			break
		}
		// A piece begins with its own number and the number of pieces.
		if piece, found := bytes.CutPrefix(segments[4:end], []byte("ICC_PROFILE\x00")); found && segments[1] == app2 && len(piece) > 2 {
			pieces[piece[0]] = piece[2:]
		}
		segments = segments[end:]
	}
	return bytes.Join(pieces[:], nil)
}

func pngProfile(chunks []byte) []byte {
	const framing = 12 // A chunk has a length, a type and a checksum.
	for len(chunks) >= framing {
		length := int64(binary.BigEndian.Uint32(chunks))
		if length > int64(len(chunks)-framing) {
			break
		}
		if string(chunks[4:8]) == "iCCP" {
			_, packed, _ := bytes.Cut(chunks[8:8+length], []byte{0, 0}) // These end its name, and stand for zlib.
			unpacker, err := zlib.NewReader(bytes.NewReader(packed))
			if err != nil {
				return nil
			}
			profile, _ := io.ReadAll(io.LimitReader(unpacker, maxProfileBytes+1)) // One that is cut short lacks its tags.
			return profile
		}
		chunks = chunks[framing+length:]
	}
	return nil
}

// webpProfile reads the chunk after the extended header, which is the only place for a profile.
func webpProfile(upload []byte) []byte {
	const chunk, content = 30, 38
	if len(upload) < content || string(upload[chunk:chunk+4]) != "ICCP" {
		return nil
	}
	length := int64(binary.LittleEndian.Uint32(upload[chunk+4:]))
	return upload[content:min(content+length, int64(len(upload)))]
}

// holdsItsTags reports whether every entry in a profile's table of tags lies within the profile.
func holdsItsTags(profile []byte) bool {
	const table, entrySize, mostTags = 132, 12, 100
	if len(profile) < table {
		return false
	}
	number := func(at int64) int64 { return int64(binary.BigEndian.Uint32(profile[at:])) }
	size, tags := int64(len(profile)), number(table-4)
	if tags > mostTags || table+tags*entrySize > size {
		return false
	}
	for i := range tags {
		if entry := table + i*entrySize; number(entry+4)+number(entry+8) > size {
			return false
		}
	}
	return true
}

// holdsItsCurves reports whether every curve, which may lie inside another tag, has room for its points.
func holdsItsCurves(profile []byte) bool {
	for _, rest, more := bytes.Cut(profile, []byte("curv")); more && len(rest) >= 8; _, rest, more = bytes.Cut(rest, []byte("curv")) {
		if 2*int64(binary.BigEndian.Uint32(rest[4:])) > int64(len(rest)) {
			return false
		}
	}
	return true
}
