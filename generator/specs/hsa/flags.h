/* A set of flags is an array of bytes, with flag 0 in the lowest bit of the first. */
static inline void hsa_flag_set64(uint8_t* flags, uint32_t flag) {
  flags[flag >> 3] = (uint8_t)(flags[flag >> 3] | 1U << (flag & 7));
}

static inline bool hsa_flag_isset64(uint8_t* flags, uint32_t flag) {
  return (flags[flag >> 3] >> (flag & 7) & 1) != 0;
}
