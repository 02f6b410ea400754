#ifdef __cplusplus
extern "C++" {
namespace gpushim_detail {

static inline cudaChannelFormatDesc channels(int count, int bits, cudaChannelFormatKind kind) {
  return GPUSHIM_DETAIL_SCOPE::cudaCreateChannelDesc(
      count > 0 ? bits : 0, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind);
}

/* A texture holds one, two or four numbers of at most 32 bits. Any other type has no channels. */
template <typename T>
struct Channels {
  static constexpr int count = 0;
  static constexpr cudaChannelFormatKind kind = cudaChannelFormatKindNone;
};

/* clang-format off */
#define GPUSHIM_DETAIL_CHANNELS(T, number, name)                               \
  template <> struct Channels<T> {                                             \
    static constexpr int count = number;                                       \
    static constexpr cudaChannelFormatKind kind = name;                        \
  };
#define GPUSHIM_DETAIL_FAMILY(T, vector, name)                                 \
  GPUSHIM_DETAIL_CHANNELS(T, 1, name) GPUSHIM_DETAIL_CHANNELS(vector##1, 1, name) \
  GPUSHIM_DETAIL_CHANNELS(vector##2, 2, name) GPUSHIM_DETAIL_CHANNELS(vector##4, 4, name)

GPUSHIM_DETAIL_CHANNELS(char, 1, char(-1) < 0 ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned)
GPUSHIM_DETAIL_FAMILY(signed char, char, cudaChannelFormatKindSigned)
GPUSHIM_DETAIL_FAMILY(unsigned char, uchar, cudaChannelFormatKindUnsigned)
GPUSHIM_DETAIL_FAMILY(short, short, cudaChannelFormatKindSigned)
GPUSHIM_DETAIL_FAMILY(unsigned short, ushort, cudaChannelFormatKindUnsigned)
GPUSHIM_DETAIL_FAMILY(int, int, cudaChannelFormatKindSigned)
GPUSHIM_DETAIL_FAMILY(unsigned int, uint, cudaChannelFormatKindUnsigned)
GPUSHIM_DETAIL_FAMILY(float, float, cudaChannelFormatKindFloat)
#ifndef __LP64__
GPUSHIM_DETAIL_FAMILY(long, long, cudaChannelFormatKindSigned)
GPUSHIM_DETAIL_FAMILY(unsigned long, ulong, cudaChannelFormatKindUnsigned)
#endif
#undef GPUSHIM_DETAIL_FAMILY
#undef GPUSHIM_DETAIL_CHANNELS
/* clang-format on */

/* These kinds fix the number and the width of their channels. */
static inline cudaChannelFormatDesc channels_of(cudaChannelFormatKind kind) {
  switch (static_cast<int>(kind)) {
    case cudaChannelFormatKindSignedNormalized8X1:
    case cudaChannelFormatKindUnsignedNormalized8X1:
    case cudaChannelFormatKindSignedBlockCompressed4:
    case cudaChannelFormatKindUnsignedBlockCompressed4:
      return channels(1, 8, kind);
    case cudaChannelFormatKindSignedNormalized8X2:
    case cudaChannelFormatKindUnsignedNormalized8X2:
    case cudaChannelFormatKindSignedBlockCompressed5:
    case cudaChannelFormatKindUnsignedBlockCompressed5:
      return channels(2, 8, kind);
    case cudaChannelFormatKindNV12:
      return channels(3, 8, kind);
    case cudaChannelFormatKindSignedNormalized8X4:
    case cudaChannelFormatKindUnsignedNormalized8X4:
    case cudaChannelFormatKindUnsignedBlockCompressed1:
    case cudaChannelFormatKindUnsignedBlockCompressed1SRGB:
    case cudaChannelFormatKindUnsignedBlockCompressed2:
    case cudaChannelFormatKindUnsignedBlockCompressed2SRGB:
    case cudaChannelFormatKindUnsignedBlockCompressed3:
    case cudaChannelFormatKindUnsignedBlockCompressed3SRGB:
    case cudaChannelFormatKindUnsignedBlockCompressed7:
    case cudaChannelFormatKindUnsignedBlockCompressed7SRGB:
      return channels(4, 8, kind);
    case cudaChannelFormatKindSignedNormalized16X1:
    case cudaChannelFormatKindUnsignedNormalized16X1:
      return channels(1, 16, kind);
    case cudaChannelFormatKindSignedNormalized16X2:
    case cudaChannelFormatKindUnsignedNormalized16X2:
      return channels(2, 16, kind);
    case cudaChannelFormatKindSignedNormalized16X4:
    case cudaChannelFormatKindUnsignedNormalized16X4:
      return channels(4, 16, kind);
    case cudaChannelFormatKindSignedBlockCompressed6H:
    case cudaChannelFormatKindUnsignedBlockCompressed6H:
      return channels(3, 16, kind);
#if CUDART_VERSION >= 12090
    case cudaChannelFormatKindUnsignedNormalized1010102:
      return GPUSHIM_DETAIL_SCOPE::cudaCreateChannelDesc(10, 10, 10, 2, kind);
#endif
#if CUDART_VERSION >= 13050
    case cudaChannelFormatKindUnsigned8Packed422:
    case cudaChannelFormatKindUnsigned8Packed444:
      return channels(4, 8, kind);
    case cudaChannelFormatKindUnsigned8SemiPlanar420:
    case cudaChannelFormatKindUnsigned8SemiPlanar422:
    case cudaChannelFormatKindUnsigned8SemiPlanar444:
    case cudaChannelFormatKindUnsigned8Planar420:
    case cudaChannelFormatKindUnsigned8Planar422:
    case cudaChannelFormatKindUnsigned8Planar444:
      return channels(3, 8, kind);
    case cudaChannelFormatKindUnsigned16SemiPlanar420:
    case cudaChannelFormatKindUnsigned16SemiPlanar422:
    case cudaChannelFormatKindUnsigned16SemiPlanar444:
    case cudaChannelFormatKindUnsigned16Planar420:
    case cudaChannelFormatKindUnsigned16Planar422:
    case cudaChannelFormatKindUnsigned16Planar444:
      return channels(3, 16, kind);
#endif
    default:
      return channels(0, 0, cudaChannelFormatKindNone);
  }
}

}  // namespace gpushim_detail

template <typename T>
static inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  constexpr int count = gpushim_detail::Channels<T>::count;
  return gpushim_detail::channels(count, static_cast<int>(8 * sizeof(T)) / (count > 0 ? count : 1),
                                  gpushim_detail::Channels<T>::kind);
}

template <cudaChannelFormatKind Kind>
static inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  return gpushim_detail::channels_of(Kind);
}

static inline cudaChannelFormatDesc cudaCreateChannelDescNV12() {
  return gpushim_detail::channels_of(cudaChannelFormatKindNV12);
}

static inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return gpushim_detail::channels(1, 16, cudaChannelFormatKindFloat);
}

static inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() {
  return gpushim_detail::channels(1, 16, cudaChannelFormatKindFloat);
}

static inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return gpushim_detail::channels(2, 16, cudaChannelFormatKindFloat);
}

static inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return gpushim_detail::channels(4, 16, cudaChannelFormatKindFloat);
}
}
#endif
