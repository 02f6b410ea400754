all: opencl nvidia rocm

opencl: ../opencl.c
	$(CC) $(CFLAGS) $< -o $@ -lOpenCL

nvidia: ../nvidia.c
	$(CC) $(CFLAGS) -I$(CUDA_PATH)/include $< -o $@ -L$(CUDA_PATH)/lib64 -lcuda -lcudart \
	  $$(pkg-config --cflags --libs nvrtc nvjitlink nvidia-ml cublas)

# As under ROCm 6, hipRTC comes with the runtime.
rocm: ../rocm.cpp
	$(CXX) $(CXXFLAGS) $< -o $@ -lamdhip64 -lamd_comgr -lhipfft
