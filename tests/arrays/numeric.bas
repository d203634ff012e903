10 DIM a(2,3,2): LET a=7: FOR i=1 TO 2: FOR j=1 TO 3: LET a(i,j,2)=i*10+j/2: NEXT j: NEXT i
20 PRINT a;a(2,3,2);a(1.5,.5,2.4);a(1,1,1): DIM b(1): LET b(1)=2: DIM a(b(1)): PRINT a(b(b(1)-1))
