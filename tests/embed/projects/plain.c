/* A target that does not link gpushim. */
int main(void) { return 0; }
