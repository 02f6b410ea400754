/* The scan meets these first in cublas.h, but each of the vendor's files gives them. */
#ifndef CUBLASAPI
#define CUBLASAPI
#endif
#ifndef CUBLASWINAPI
#define CUBLASWINAPI
#endif
