/* Preloaded into a server, this delays each sync by DELAY_MS, and every STALL_EVERY-th by a second. */
#define _GNU_SOURCE
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
    static atomic_long count;
    usleep(++count % STALL_EVERY == 0 ? 999999 : DELAY_MS * 1000);
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) { return fsync(file); }
