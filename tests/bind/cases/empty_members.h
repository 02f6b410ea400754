struct marked { struct {} mark; int value; };
int read_marked(struct marked *message);
