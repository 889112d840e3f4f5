// This library is preloaded into MariaDB or MySQL. For as long as the file named
// by STALL_WHILE exists, a write to InnoDB's redo log blocks before it reaches the
// kernel. So killing the server loses that write, as a failing disk would.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static ssize_t (*real_pwrite64)(int, const void *, size_t, off64_t);
static const char *stall_while;

__attribute__((constructor)) static void load(void) {
	real_pwrite64 = dlsym(RTLD_NEXT, "pwrite64");
	stall_while = getenv("STALL_WHILE");
}

// MariaDB's redo log is ib_logfile0, and MySQL's files are named #ib_redo1 and so on.
static int is_redo_log(int fd) {
	char link[32], path[PATH_MAX] = "";
	snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
	return readlink(link, path, sizeof path - 1) > 0 && (strstr(path, "/ib_logfile") || strstr(path, "/#ib_redo"));
}

// Both servers write their redo log through this call.
ssize_t pwrite64(int fd, const void *bytes, size_t count, off64_t offset) {
	while (access(stall_while, F_OK) == 0 && is_redo_log(fd))
		usleep(10000);
	return real_pwrite64(fd, bytes, count, offset);
}
