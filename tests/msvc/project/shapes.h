/* A user's own header, with what MSVC treats in its own way. */
#ifndef SHAPES_H
#define SHAPES_H

#ifdef __cplusplus
extern "C" {
#endif

struct extent {
  int width, height;
#ifdef __cplusplus
  constexpr explicit extent(int side = 1) : width(side), height(side) {}
#endif
};

struct message {
  union {
    struct {
      unsigned char kind : 4, flags : 4;
    };
    unsigned char head;
  };
  char text[]; /* NOLINT(modernize-avoid-c-arrays) */
};

enum limit { limit_lowest = -2147483647 - 1 };
enum mask { mask_all = 0xFFFFFFFF };

struct extent square(int side); /* NOLINT(clang-diagnostic-return-type-c-linkage) */
int (*pick(enum mask which))(int);
int total(int count, ...);

#ifdef __cplusplus
}
#endif

#endif
