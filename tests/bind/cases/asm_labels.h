int open_file(const char *path) __asm__("open_file_v2");
int late_label(void);
int late_label(void) __asm__("late.label$1");
int same_symbol(const char *path) __asm__("open_file_v2");
