typedef void (*handler)(int);
handler swap_handler(handler next);
void (*swap_raw(int number, void (*next)(int)))(int);
int (*row_of(int index))[4];
