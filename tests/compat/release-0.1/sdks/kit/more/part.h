int part_count(void);
