10 LET a$="abcdef": LET a$(2 TO 3)="XYZ": PRINT a$: LET a$(4 TO )="1": PRINT a$;"|"
20 LET a$(3 TO 2)="no": LET a$()="whole thing": PRINT a$: LET a$(2 TO 5)(2 TO 3)="++": PRINT a$
30 LET a$(2 TO )=a$: PRINT a$: LET a$( TO 5)=a$(2 TO ): PRINT a$
40 LET a$=a$(2 TO 3)+a$+a$: PRINT a$: LET a$=a$: LET b$=a$: LET a$="": PRINT b$;LEN a$
