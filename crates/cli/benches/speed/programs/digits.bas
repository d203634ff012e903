10 REM Numbers to text and back
20 LET n=2000
30 FOR r=1 TO n: LET t=0
40 FOR k=1 TO 500
50 LET a$=STR$ (k*7): LET t=t+VAL (a$)
60 LET a$=STR$ (k+.25): LET t=t+VAL (a$)
70 NEXT k: NEXT r
80 PRINT t
