"""Squares four numbers through the shared OpenCL shim: opencl_ctypes.py [libgpushim_opencl3.so]"""

import sys
from ctypes import CDLL, byref, c_char_p, c_int, c_size_t, c_uint64, c_void_p, sizeof

DEVICE_TYPE_ALL = c_uint64(0xFFFFFFFF)
MEM_COPY_HOST_PTR = c_uint64(1 << 5)
SOURCE = b"kernel void square(global int* n) { n[get_global_id(0)] *= n[get_global_id(0)]; }"

# The shim loads on any machine. It opens the real library at the first call.
cl = CDLL(sys.argv[1] if len(sys.argv) > 1 else "libgpushim_opencl3.so.0")
cl.gpushim_lib_opencl3.restype = c_void_p
cl.gpushim_error.restype = c_char_p


def check(name: str, status: int) -> None:
    if status != 0:
        reason = cl.gpushim_error(c_void_p(cl.gpushim_lib_opencl3())).decode()
        sys.exit(reason or f"{name} returned {status}")


def call(name: str, *arguments: object) -> None:
    check(name, cl[name](*arguments))


def create(name: str, *arguments: object) -> c_void_p:
    """Calls a function that returns a handle, and takes a pointer to its status last."""
    function = cl[name]
    function.restype = c_void_p
    status = c_int()
    handle = c_void_p(function(*arguments, byref(status)))
    check(name, status.value)
    return handle


platform, device = c_void_p(), c_void_p()
call("clGetPlatformIDs", 1, byref(platform), None)
call("clGetDeviceIDs", platform, DEVICE_TYPE_ALL, 1, byref(device), None)
context = create("clCreateContext", None, 1, byref(device), None, None)
queue = create("clCreateCommandQueue", context, device, c_uint64(0))
program = create("clCreateProgramWithSource", context, 1, byref(c_char_p(SOURCE)), None)
call("clBuildProgram", program, 0, None, None, None, None)
kernel = create("clCreateKernel", program, b"square")

numbers = (c_int * 4)(1, 2, 3, 4)
size, count = c_size_t(sizeof(numbers)), c_size_t(len(numbers))
buffer = create("clCreateBuffer", context, MEM_COPY_HOST_PTR, size, numbers)
call("clSetKernelArg", kernel, 0, c_size_t(sizeof(buffer)), byref(buffer))
call("clEnqueueNDRangeKernel", queue, kernel, 1, None, byref(count), None, 0, None, None)
call("clEnqueueReadBuffer", queue, buffer, 1, c_size_t(0), size, numbers, 0, None, None)
print(*numbers)
