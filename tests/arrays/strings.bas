10 DIM a$(2,3,4): LET a$(1,2)="abcdefg": LET a$(2,3,2 TO 3)="xyz": LET a$(2,1,4)="!?"
20 PRINT a$(1,2);"|";a$(2,3);"|";a$(1,2,2);a$(1,2)(3 TO );a$(1,2, TO 2);a$(1,2,3 TO 2);a$(1,2,);LEN a$(1,1)
30 DIM b$(4): LET b$="toolong": PRINT b$;b$(2);b$(2 TO );b$(): LET b$="": PRINT LEN b$
40 LET c$="simple": DIM c$(2,2): LET c$(2)=b$+"x": PRINT LEN c$(1)
