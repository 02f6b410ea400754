typedef enum { BLOCK_FIRST = 1, BLOCK_LAST = 0x8000000000000000 } block;
int count_blocks(block which);
