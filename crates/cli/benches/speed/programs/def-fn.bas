10 REM Functions that call functions
20 LET n=1500
30 FOR r=1 TO n: LET t=0
40 FOR k=1 TO 1000: LET t=t+FN d(k,7)+FN s(k/100): NEXT k
50 NEXT r
60 PRINT t
70 STOP
80 DEF FN s(x)=x*x
90 DEF FN d(a,b)=FN s(a-b*INT (a/b))+1
