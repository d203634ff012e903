# A routine that moves the program goes on in its own line.
1 REM ........
# LD HL,(23635); CALL 6584; JP 6632
10 FOR a=40000 TO 40008: READ b: POKE a,b: NEXT a: DATA 42,83,92,205,184,25,195,232,25
20 RANDOMIZE USR 40000: PRINT "a"
30 PRINT "b": LIST
