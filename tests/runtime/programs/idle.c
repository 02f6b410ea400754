/* Keeps Wine's services up while the tests run. */
#include <unistd.h>

int main(void) { return (int)sleep(3600); }
