# 3582 scrolls the screen up a row.
10 FOR i=0 TO 21: PRINT PAPER i-INT (i/8)*8;i: NEXT i
20 FOR i=1 TO 3: RANDOMIZE USR 3582: NEXT i
