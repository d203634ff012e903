10 REM Read the same data again and again
20 LET n=1000
30 FOR r=1 TO n: LET t=0
40 FOR k=1 TO 500: RESTORE 100
50 FOR i=1 TO 8: READ a,b$: LET t=t+a+LEN (b$): NEXT i
60 NEXT k: NEXT r
70 PRINT t
80 STOP
100 DATA 3,"red",1,"green",4,"blue",1,"cyan"
110 DATA 5,"black",9,"white",2,"yellow",6,"magenta"
