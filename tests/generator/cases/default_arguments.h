typedef struct queue_st* queue;
#ifdef __cplusplus
tiny_status tiny_wait(int first, unsigned time = -1, tiny_status state = TINY_ABSENT, queue a = 0, queue b = (queue)2);
#else
tiny_status tiny_wait(int first, unsigned time, tiny_status state, queue a, queue b);
#endif
