typedef void (*callback)(void* data, int (*inner)(char));
void (*tiny_handler(int signal, callback))(const char* const* reason);
tiny_status tiny_fill(float matrix[4][4], const volatile int (*row)[3]);
