# A POKE of NSPPC alone jumps within the line of the last jump.
10 FOR i=1 TO 2: NEXT i: PRINT i: LET i=i+1: IF i<6 THEN POKE 23620,3
