package main

const (
	// spareFiles are file descriptors that clients cannot take. They are for the database, Redis, mail and the disk.
	spareFiles = 256
	// spareConnections are connections that live streams cannot take, so that buyers can always connect.
	spareConnections = 512
)

// mostConnections stays below the limit on open files. Past that limit, the shop could not even dial its database.
func mostConnections() int {
	files := openFileLimit()
	return files - min(spareFiles, files/2)
}

func mostStreams(setting int) int {
	connections := mostConnections()
	return min(setting, connections-min(spareConnections, connections/2))
}
