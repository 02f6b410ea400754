/* It gives the code's name, where the vendor's gives a sentence. */
static inline const char* cufileop_status_error(CUfileOpError status) {
  switch (status) {
    GPUSHIM_DETAIL_STATUS_CASES
    default:
      return "unknown CUfileOpError";
  }
}
