struct flags { unsigned ready : 1; unsigned : 0; int level : 5; };
