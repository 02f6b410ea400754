int kit_open(void) { return 1; }
double kit_weight(void) { return 2.5; }
int kit_wide(void) { return 3; }
int kit_level(void) { return 4; }
int part_count(void) { return 5; }
