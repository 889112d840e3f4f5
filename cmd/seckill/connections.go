package main

const (
	// spareFiles are kept from clients, for the database, Redis, mail, webhooks and the disk.
	spareFiles = 256
	// spareConnections are kept from streams, for those who buy.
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
