10 REM Multiply two 20 by 20 matrices
20 LET n=1000: LET s=20: DIM a(s,s): DIM b(s,s): DIM c(s,s)
30 FOR i=1 TO s: FOR j=1 TO s: LET a(i,j)=i+j: LET b(i,j)=i-j: NEXT j: NEXT i
40 FOR r=1 TO n
50 FOR i=1 TO s: FOR j=1 TO s: LET t=0
60 FOR k=1 TO s: LET t=t+a(i,k)*b(k,j): NEXT k
70 LET c(i,j)=t: NEXT j: NEXT i
80 NEXT r
90 PRINT c(7,3)
