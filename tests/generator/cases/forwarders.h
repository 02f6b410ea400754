tiny_status tiny_open_2(const char* name, int mode);
static inline tiny_status tiny_open(const char* name, int mode) { return tiny_open_2(name, mode); }
