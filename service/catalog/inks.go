package catalog

// printed converts shares of cyan, magenta, yellow and black ink to shares of sRGB, as a press prints them on coated
// paper (SWOP). Design programs assume that of a CMYK picture without a profile. Taking each ink for the opposite of
// red, green or blue would give colours far brighter than any press prints.
//
// This is the Neugebauer model: a colour is the mean of the sixteen overprints, by the area that each one covers.
func printed(out, inks []float64) {
	// The bits of an overprint's index are its inks, with cyan highest. A colour outside sRGB has a value below 0.
	overprints := [3][16]float64{
		{255, 35, 255, 27, 236, 35, 237, 34, -113, -44, -31, -35, 46, -15, 54, -24},
		{255, 31, 242, 25, 0, -10, 28, -17, 174, 14, 166, 18, 48, -31, 54, -27},
		{255, 32, 0, -9, 140, 0, 36, -21, 239, 35, 80, -14, 146, 1, 57, -22},
	}
	// Dot gain is how much more a tint seems to cover than its share of ink, for each channel and ink.
	gains := [3][4]float64{{-0.31, 0.37, 0.34, -0.12}, {0.52, -0.32, 1, -0.21}, {1, 0.28, -0.2, -0.24}}
	for channel := range overprints {
		colours := overprints[channel][:]
		for ink, share := range inks {
			area, half := share+gains[channel][ink]*share*(1-share), len(colours)/2
			for i := range half {
				colours[i] += (colours[half+i] - colours[i]) * area
			}
			colours = colours[:half]
		}
		out[channel] = colours[0] / 255
	}
}
