10 REM The same value as a small integer and as a float
20 LET a=2+2: LET b=8/2: LET c=2^2: LET d=INT 4.5: LET e=4.0: LET f=4e0: LET g=40e-1
30 LET h=65535+1: LET i=256*256: LET j=255*257: LET k=-32768-32768: LET l=-0: LET m=.5-.5
40 PRINT a=b;a=c;a=d;a=e;a=f;a=g'h'i'j'k'l'm
