#ifdef __cplusplus
extern "C++" {
namespace gpushim_detail {

/* Finds the block size that keeps the most threads resident. Of equal ones, it takes the largest.
 */
struct BlockSizeSearch {
  int warp;
  int processors;

  /* count_resident(&blocks, size) asks the runtime. A caller's limit of 0 is no limit. */
  template <typename Status, typename CountResident>
  Status run(int* blocks, int* threads, int kernels_limit, int callers_limit, Status success,
             CountResident count_resident) const {
    int size = callers_limit != 0 && callers_limit < kernels_limit ? callers_limit : kernels_limit;
    int best_size = 0;
    int best_resident = 0;
    for (; size > 0; size = (size - 1) / warp * warp) {
      int resident = 0;
      const Status status = count_resident(&resident, size);
      if (status != success) return status;
      if (resident * size <= best_resident * best_size) continue;
      best_size = size;
      best_resident = resident;
    }
    *blocks = best_resident * processors;
    *threads = best_size;
    return success;
  }
};

}  // namespace gpushim_detail
}
#endif
