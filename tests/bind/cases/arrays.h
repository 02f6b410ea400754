struct grid { float cells[2][3]; const char *names[4]; };
typedef unsigned char digest[16];
void hash(digest out, const int values[static 3], char *rest[]);
void scale(int count, float values[count]);
