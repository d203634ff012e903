10 REM A fan of lines and a field of points
20 LET n=200
30 FOR r=1 TO n: LET t=0
40 FOR x=0 TO 255: PLOT 0,0: DRAW x,175: NEXT x
50 FOR y=0 TO 175 STEP 5: FOR x=0 TO 255 STEP 5: PLOT x,y: LET t=t+1: NEXT x: NEXT y
60 NEXT r
70 CLS : PRINT t
