# Magic Numbers, after M. Loftus, Your Spectrum issue 11, page 69.
# A reconstruction from published descriptions.
1 GO SUB 1000
100 INPUT "A whole number, 60 to 4290: ";n
110 IF n<60 OR n>4290 OR n<>INT n THEN BEEP .2,-12: GO TO 100
120 REM Ten shares that add up to n: five for the rows, five for the columns
130 RANDOMIZE : DIM s(2,5): DIM g(5,5): LET left=n: LET top=1
140 LET spread=INT (n/10)+3: LET most=INT ((995-n/5)/1.6): IF spread>most THEN LET spread=most
150 FOR k=1 TO 2: FOR i=1 TO 5
160 LET s(k,i)=INT (RND*spread)
170 FOR j=1 TO i-1: IF s(k,j)=s(k,i) THEN GO TO 160
180 NEXT j: LET left=left-s(k,i): IF s(1,i)>s(1,top) THEN LET top=i
190 NEXT i: NEXT k
200 LET base=INT (left/5): LET s(1,top)=s(1,top)+left-5*base
210 CLS : PRINT PAPER 2; INK 7; BRIGHT 1;"         MAGIC  NUMBERS         "
220 FOR r=1 TO 5: FOR c=1 TO 5
230 LET g(r,c)=base+s(1,r)+s(2,c): LET n$="  "+STR$ g(r,c)+" "
240 LET p=5+(r+c<>2*INT ((r+c)/2))
250 PRINT PAPER p; INK 2;AT 3*r-1,5*c-4;CHR$ (59+5*r+c);"   "
260 PRINT PAPER p; INK 0;AT 3*r,5*c-4;n$(LEN n$-3 TO )
270 PRINT INK p;AT 3*r+1,5*c-4;"▀▀▀▀"
280 NEXT c: NEXT r
290 DIM p(5): DIM u(5): LET total=0
300 FOR k=1 TO 5
310 PRINT AT 19,0;"Press the letter of any cell"'"you like. ";("Five" AND k=1);("Four" AND k=2);("Three" AND k=3);("Two" AND k=4);("One" AND k=5);" to go.  "
320 PAUSE 0: LET key=PEEK 23560
330 IF key>=CODE "a" THEN LET key=key-32
340 LET key=key-CODE "A": IF key<0 OR key>24 THEN BEEP .1,-12: GO TO 320
350 LET r=INT (key/5)+1: LET c=key-5*r+6
360 IF p(r) OR u(c) THEN BEEP .1,-12: GO TO 320
370 GO SUB 1090
380 LET p(r)=c: LET u(c)=1: LET total=total+g(r,c)
390 PRINT OVER 1; BRIGHT 1; PAPER 2; INK 7;AT 3*r-1,5*c-4;"    ";AT 3*r,5*c-4;"    "; PAPER 0; INK 2;AT 3*r+1,5*c-4;"    "
400 REM Black on black hides the rest of its row and column
410 FOR i=1 TO 5
420 IF i<>c THEN PRINT OVER 1; INK 0;AT 3*r-1,5*i-4;"    ";AT 3*r,5*i-4;"    ";AT 3*r+1,5*i-4;"    "
430 IF i<>r THEN PRINT OVER 1; INK 0;AT 3*i-1,5*c-4;"    ";AT 3*i,5*c-4;"    ";AT 3*i+1,5*c-4;"    "
440 NEXT i
480 NEXT k
490 PRINT AT 19,0;"You chose freely. Now watch...",TAB 31;" "
500 FOR r=1 TO 5
510 PRINT AT 3*r-1,0,,,,,,
520 LET n$="   "+STR$ g(r,p(r)): LET n$=n$(LEN n$-3 TO )
530 FOR x=5*p(r)-5 TO 27
540 PRINT AT 3*r,x; INK 6; BRIGHT 1;n$: BEEP .01,x
550 NEXT x
560 IF r>1 THEN PRINT AT 3*r,26;"+"
570 NEXT r
580 PRINT AT 16,26;"▄▄▄▄▄";AT 19,0,,
590 LET n$="   "+STR$ total
600 PRINT AT 18,0;"Your number "; BRIGHT 1; PAPER 1;n; PAPER 0; BRIGHT 0;AT 18,21;"Total "; BRIGHT 1; PAPER 2;n$(LEN n$-3 TO )
610 PRINT AT 20,4; INK 5;"It was there all along!"
620 BEEP .1,12: BEEP .1,16: BEEP .1,19: BEEP .3,24: STOP
1000 BORDER 0: PAPER 0: INK 7: BRIGHT 0: CLS
1010 PRINT PAPER 2; INK 7; BRIGHT 1;"         MAGIC  NUMBERS         "
1020 PRINT ''"Give me a number, and I will"'"hide it in a grid of others."
1030 PRINT ' INK 5;"You pick five cells by pressing"'"their letters. Each pick makes"'"the rest of its row and column"'"vanish."
1040 PRINT ' INK 6;"Pick whichever you like: the"'"five will add up to your number."
1050 PRINT AT 19,5; INK 4; BRIGHT 1;"Press any key to begin"
1060 PAUSE 0
1070 PRINT AT 19,0,,
1090 BEEP .03,24
1100 RETURN
