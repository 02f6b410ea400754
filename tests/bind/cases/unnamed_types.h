extern struct { int level; } settings;
