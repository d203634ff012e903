10 FOR i=0 TO 7: POKE USR "b"+i,2^i: NEXT i: PRINT "\a\b\u"
20 POKE 23675,0: POKE 23676,61: PRINT "\a\b\u";USR "c"
