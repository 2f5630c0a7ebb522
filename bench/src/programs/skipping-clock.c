// Preloaded into an agent: its time of day runs ahead by the seconds in the file that BENCH_CLOCK names.
// libfaketime does the same, but claude-agent-acp opened no session under its 0.9.10.
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static const volatile int *skipped;

__attribute__((constructor)) static void map_clock(void) {
  const char *path = getenv("BENCH_CLOCK");
  if (!path) return;
  int file = open(path, O_RDONLY);
  skipped = mmap(NULL, sizeof *skipped, PROT_READ, MAP_SHARED, file, 0);
  if (skipped == MAP_FAILED) abort();
  close(file);
}

int clock_gettime(clockid_t clock, struct timespec *now) {
  int status = syscall(SYS_clock_gettime, clock, now);
  if (skipped && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) now->tv_sec += *skipped;
  return status;
}

int gettimeofday(struct timeval *now, void *zone) {
  int status = syscall(SYS_gettimeofday, now, zone);
  if (skipped) now->tv_sec += *skipped;
  return status;
}
