/* start PROGRAM: prints the nanoseconds from starting the program until it has exited. */
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

#include "clock.h"

extern char** environ;

int main(int argc, char** argv) {
  pid_t child = 0;
  int status = 1;
  nanoseconds();
  const double start = nanoseconds();
  if (argc != 2 || posix_spawn(&child, argv[1], NULL, NULL, argv + 1, environ) != 0) return 1;
  waitpid(child, &status, 0);
  const double time = nanoseconds() - start;
  printf("%.0f\n", time);
  return status != 0;
}
