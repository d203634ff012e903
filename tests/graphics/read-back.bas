10 PRINT "a£";INVERSE 1;"b";INVERSE 0;"\a\::\' ";OVER 1;"o";CHR$ 8;"/";PAPER 2;FLASH 1;" "
20 FOR i=0 TO 8: LET a$=SCREEN$ (0,i): PRINT LEN a$;CODE a$,ATTR (0,i): NEXT i
30 PRINT #0;"low": LET a$=SCREEN$ (22,0): LET b$=SCREEN$ (23,1): PRINT a$;b$;ATTR (-1,-1)
