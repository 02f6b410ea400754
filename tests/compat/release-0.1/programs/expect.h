/* What the programs check with, in C and C++. Each exits with 1 at its first wrong value. */
#ifndef EXPECT_H
#define EXPECT_H

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define QUOTED(text) #text
#define STRING(text) QUOTED(text)
#define JOINED(first, second) first##second
#define JOIN(first, second) JOINED(first, second)

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, "", __FILE__, __LINE__)
#define EXPECT_TEXT(text, wanted) expect_text(text, wanted, 1, __FILE__, __LINE__)
#define EXPECT_PART(text, wanted) expect_text(text, wanted, 0, __FILE__, __LINE__)

/* A library is loaded only once, so each scenario gets a process of its own. */
#define SCENARIO(function) expect(status_of(function) == 0, #function, "", __FILE__, __LINE__)
#define ABORTING_SCENARIO(function) \
  expect(status_of(function) == 128 + SIGABRT, #function " aborts", "", __FILE__, __LINE__)

static inline void expect(int holds, const char* wanted, const char* got, const char* file,
                          int line) {
  if (holds) return;
  printf("%s:%d: expected %s\n%s\n", file, line, wanted, got);
  exit(1);
}

static inline void expect_text(const char* text, const char* wanted, int is_whole, const char* file,
                               int line) {
  if (text == NULL) text = "(NULL)";
  expect(is_whole ? strcmp(text, wanted) == 0 : strstr(text, wanted) != NULL, wanted, text, file,
         line);
}

static inline int status_of(void (*scenario)(void)) {
  int status = 0;
  const pid_t child = fork();
  if (child == 0) {
    const struct rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    scenario();
    exit(0);
  }
  if (waitpid(child, &status, 0) != child) return -1;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/* The path of a file that ../libraries builds. It lasts until the next call. */
static inline const char* stand_in(const char* name) {
  static char path[4096];
  const char* folder = getenv("STAND_INS");
  snprintf(path, sizeof path, "%s/%s", folder != NULL ? folder : "STAND_INS is not set", name);
  return path;
}

#endif
