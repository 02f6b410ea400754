main: ../main.c
	$(CC) $(shell pkg-config --cflags gpushim-cuda) $< -o $@ $(shell pkg-config --libs gpushim-cuda)

older: ../drop_in/driver.c
	$(CC) $< -o $@ $(shell pkg-config --cflags --libs gpushim-cuda12-vendor-headers)

traced: ../main.c
	$(CC) $< -o $@ $(shell pkg-config --cflags --libs gpushim-trace gpushim-cuda)

counted: ../own_binding/main.c
	gpushim-gen bind ../own_binding/counter.h --name counter --library libcounter.so.1 --on-failure -1 --out binding
	$(CXX) -std=c++17 -fno-exceptions -c binding/*.cpp $(shell pkg-config --cflags gpushim-trace)
	$(CC) -Ibinding/include $< *.o -o $@ $(shell pkg-config --cflags --libs gpushim-trace)
