int kit_base(void);
