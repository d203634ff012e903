10 LET n=0
20 LET n=n+1: REM count
30 REM more
40 GO TO 20
