struct flags { unsigned ready : 1; int : 0; signed level : 5; unsigned : 3; unsigned long long wide : 40; _Bool on : 1; };
