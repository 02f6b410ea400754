/* cuBLAS 13 and cuSOLVER 12 take these from the runtime's headers, and those of CUDA 12 lack them.
 */
#if defined(GPUSHIM_DETAIL_CUDART12_DECLARED) ||                                       \
    (!defined(GPUSHIM_DETAIL_HAS_A_MAJOR_OF_CUDART) && defined(GPUSHIM_CUDART_SHIM) && \
     GPUSHIM_CUDART_SHIM == 12)
typedef enum cudaEmulationStrategy_t {
  CUDA_EMULATION_STRATEGY_DEFAULT = 0,
  CUDA_EMULATION_STRATEGY_PERFORMANT = 1,
  CUDA_EMULATION_STRATEGY_EAGER = 2
} cudaEmulationStrategy,
    cudaEmulationStrategy_t;

typedef enum cudaEmulationMantissaControl_t {
  CUDA_EMULATION_MANTISSA_CONTROL_DYNAMIC = 0,
  CUDA_EMULATION_MANTISSA_CONTROL_FIXED = 1
} cudaEmulationMantissaControl,
    cudaEmulationMantissaControl_t;

typedef enum cudaEmulationSpecialValuesSupport_t {
  CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_NONE = 0,
  CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_INFINITY = 1,
  CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_NAN = 2,
  CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT = 0xffff
} cudaEmulationSpecialValuesSupport,
    cudaEmulationSpecialValuesSupport_t;
#endif
