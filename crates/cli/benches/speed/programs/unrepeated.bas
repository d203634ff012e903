10 REM The same as functions, but no argument comes twice
20 LET n=1000
30 FOR r=1 TO n: LET t=0
40 FOR k=1 TO 1000: LET x=k+r/1001
50 LET t=t+SIN (x)+LN (x)+SQR (x)+(x/1000)^2
60 NEXT k: NEXT r
70 PRINT t
