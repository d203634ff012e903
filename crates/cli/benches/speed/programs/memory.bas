10 REM Fill a block of memory and add it up
20 LET n=2000: LET m=40000
30 FOR r=1 TO n: LET t=0
40 FOR k=0 TO 15: FOR i=0 TO 255: POKE m+256*k+i,i: NEXT i: NEXT k
50 FOR i=m TO m+4095: LET t=t+PEEK (i): NEXT i
60 NEXT r
70 PRINT t
