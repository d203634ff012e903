# The code is the text of the first REM: LD BC,"ba"; RET.
10 REM xabx
20 LET p=PEEK 23635+256*PEEK 23636+5: POKE p,1: POKE p+3,201
30 PRINT USR p
