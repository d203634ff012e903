10 REM Change me, then press Run
20 BORDER 0: PAPER 0: INK 7: CLS
30 PRINT AT 2,1; BRIGHT 1;"Sinclair BASIC"
40 PRINT AT 5,1;"Play a magic trick,"
50 PRINT AT 7,1;"drop in a tape,"
60 PRINT AT 9,1;"or write your own."
70 FOR s=0 TO 3
80 READ colour
90 FOR y=21 TO 2 STEP -1
100 LET x=25+2*s-INT (y/2)
110 PRINT AT y,x; PAPER colour; BRIGHT 1;"  "
120 NEXT y
130 NEXT s
140 DATA 2,6,4,5
