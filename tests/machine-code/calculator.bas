# The calculator works out SQR 2*10, prints it, and returns it rounded.
# LD A,2; CALL 5633; LD A,2; CALL 11560; RST 40; sqr, ten, multiply, duplicate, end; CALL 11747; JP 11682
10 CLEAR 39999: FOR a=40000 TO 40021: READ b: POKE a,b: NEXT a
20 DATA 62,2,205,1,22,62,2,205,40,45,239,40,164,4,49,56,205,227,45,195,162,45
30 LET x=100+USR 40000: PRINT : PRINT x
