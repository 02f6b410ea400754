#pragma pack(push, 2)
typedef struct { char tag; double value; struct { char inner; int count; } part; } record2;
#pragma pack(pop)
struct after_pragma { char tag; double value; };
