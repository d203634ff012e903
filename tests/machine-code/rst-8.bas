# RST 8 gives a report at the calling statement.
# RST 8; DEFB 10
10 CLEAR 39999: FOR a=40000 TO 40001: READ b: POKE a,b: NEXT a
20 DATA 207,10
30 PRINT "a": GO SUB 40
40 PRINT "b": PRINT USR 40000: PRINT "never"
