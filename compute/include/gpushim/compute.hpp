// One C++ interface to CUDA, HIP and OpenCL. It declares none of their types, so it can be included
// together with any of their headers.
#ifndef GPUSHIM_COMPUTE_HPP
#define GPUSHIM_COMPUTE_HPP

#include <gpushim/error.hpp>

#include "detail/compute/array.hpp"
#include "detail/compute/buffer.hpp"
#include "detail/compute/device.hpp"
#include "detail/compute/pinned_array.hpp"
#include "detail/compute/pool.hpp"
#include "detail/compute/program.hpp"
#include "detail/compute/queue.hpp"
#include "detail/compute/shape.hpp"
#include "detail/compute/split.hpp"
#include "detail/compute/view.hpp"

#endif
