# A routine can go on with the next statement, and hand other reports to the ROM.
# LD A,(23610); CP 5; JP NZ,4867; LD (IY+0),255; LD HL,40000; PUSH HL; JP 7037
10 FOR a=40000 TO 40018: READ b: POKE a,b: NEXT a: DATA 58,58,92,254,5,194,3,19,253,54,0,255,33,64,156,229,195,125,27
20 LET e=PEEK 23613+256*PEEK 23614: POKE e,64: POKE e+1,156
30 LET x=1/0: PRINT "on": CLEAR 39999: LET x=1/0
40 PRINT "and on": PRINT x
