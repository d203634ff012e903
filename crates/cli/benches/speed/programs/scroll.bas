10 REM Print enough to keep the screen scrolling
20 LET n=200
30 FOR r=1 TO n
40 FOR k=1 TO 200: PRINT "Line ";k;" of 200": NEXT k
50 NEXT r
60 PRINT k
