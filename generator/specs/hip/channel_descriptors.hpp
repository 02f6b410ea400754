#ifdef __cplusplus
extern "C++" {
namespace gpushim_detail {

template <typename T>
struct Channels {
  using Element = T;
  static constexpr unsigned count = 1;
};

#ifndef GPUSHIM_HIP_NO_VECTOR_TYPES
template <typename T, unsigned Length>
struct Channels<HIP_vector_type<T, Length>> {
  using Element = T;
  static constexpr unsigned count = Length;
};
#endif

static inline hipChannelFormatDesc channels(unsigned count, int bits, hipChannelFormatKind kind) {
  return GPUSHIM_DETAIL_SCOPE::hipCreateChannelDesc(
      count > 0 ? bits : 0, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind);
}

}  // namespace gpushim_detail

/* A texture holds one, two or four numbers of at most 32 bits. Plain char counts as signed. */
template <typename T>
static inline hipChannelFormatDesc hipCreateChannelDesc() {
  using Element = typename gpushim_detail::Channels<T>::Element;
  constexpr unsigned count = gpushim_detail::Channels<T>::count;
  if (!std::is_arithmetic<Element>::value || std::is_same<Element, bool>::value ||
      sizeof(Element) > 4 || count == 3) {
    return gpushim_detail::channels(0, 0, hipChannelFormatKindNone);
  }
  const bool is_signed = std::is_signed<Element>::value || std::is_same<Element, char>::value;
  const hipChannelFormatKind integer =
      is_signed ? hipChannelFormatKindSigned : hipChannelFormatKindUnsigned;
  return gpushim_detail::channels(
      count, static_cast<int>(8 * sizeof(Element)),
      std::is_floating_point<Element>::value ? hipChannelFormatKindFloat : integer);
}

static inline hipChannelFormatDesc hipCreateChannelDescHalf() {
  return gpushim_detail::channels(1, 16, hipChannelFormatKindFloat);
}

static inline hipChannelFormatDesc hipCreateChannelDescHalf1() {
  return gpushim_detail::channels(1, 16, hipChannelFormatKindFloat);
}

static inline hipChannelFormatDesc hipCreateChannelDescHalf2() {
  return gpushim_detail::channels(2, 16, hipChannelFormatKindFloat);
}

static inline hipChannelFormatDesc hipCreateChannelDescHalf4() {
  return gpushim_detail::channels(4, 16, hipChannelFormatKindFloat);
}
}
#endif
