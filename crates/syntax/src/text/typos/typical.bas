REM Set up the screen and the player
REM *** main loop ***
BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLS : RANDOMIZE : RESTORE 900
LET x=10: LET y=15: LET score=0: LET d=-1: LET n$="": LET a$="*": LET b=a
LET x=x+1: LET y=y-1: LET s=s+10: LET t=t*2: LET h=w/2: LET p=q+r: LET v=-v
LET r=INT (RND*6)+1: LET c=INT (RND*32): LET k=1+INT (RND*n): LET z=INT (RND*10)+5
LET h=INT (n/256): LET l=n-256*h: LET m=n-INT (n/10)*10: LET e=INT (t/60)
LET a=PEEK 23672+256*PEEK 23673: LET b=PEEK (p+1): LET c=ABS (x-y): LET d=SGN (a-b)
LET x=x+(k$="8")-(k$="5"): LET y=y+(k$="6" AND y<21)-(k$="7" AND y>0)
LET a=(b+c)/2: LET d=2*(e-1): LET f=(g-1)*8+h: LET u=SQR (x*x+y*y): LET w=(a+b)*(c-d)
LET k$=INKEY$: LET a$=a$+b$: LET c$=CHR$ (c+48): LET s$=STR$ n: LET v=VAL a$: LET l=LEN w$
LET a(i)=0: LET b(i,j)=a(i)+1: LET t=a(j): LET a(j)=a(j+1): LET a(j+1)=t: LET s=s+a(i)*b(i)
LET b$=a$(2 TO ): LET c$=a$( TO n): LET d$=a$(i): LET a$(i)="x": LET c=CODE a$(i)-48
LET m$(y,x)=" ": LET e$=w$(a TO b)+"s": LET q=m(r,c)-1
DIM a(10): DIM b(8,8): DIM n$(5,12): DIM c(n)
FOR i=1 TO 10: FOR j=0 TO n-1: FOR k=1 TO LEN a$: FOR n=20 TO 0 STEP -1: FOR a=0 TO 2*PI STEP .1
NEXT a: NEXT n: NEXT k: NEXT j: NEXT i
FOR i=0 TO 7: READ b: POKE USR "a"+i,b: NEXT i: READ a$,x,y: READ a(i)
DATA 0,24,60,126,255,129,66,36,12,7
DATA "north","south","east","west",3,"a key",5
PRINT "Press any key to start": PRINT : PRINT "Do you want another game? (y/n)"
PRINT AT 0,0;"SCORE: ";s;AT 0,20;"LIVES ";l;" ": PRINT AT y,x;" ": PRINT AT y+1,x-1;a$
PRINT AT 10,8; INK 2; PAPER 6; FLASH 1;"GAME OVER": PRINT INK 4;AT 21,i;"#";
PRINT TAB 5;"You have ";n;" left.": PRINT "Well done, ";n$;"!": PRINT a$(i);: PRINT a(i);" ";
PRINT '"The answer is ";a''"Try again": PRINT a,b: PRINT #0;"Please wait...": PRINT CHR$ 144;
INPUT "What is your name? ";n$: INPUT "How many? ";n: INPUT a: INPUT LINE a$
IF INKEY$="" THEN GO TO 100
IF INKEY$<>"" THEN GO TO 110
IF a$="y" OR a$="Y" THEN RUN
IF k$="p" AND x<31 THEN LET x=x+1
IF x<0 OR x>31 THEN LET d=-d: BEEP .05,12
IF a=b THEN PRINT "You win": STOP
IF n>=10 THEN GO SUB 500: GO TO 20
IF a(i)>a(j) THEN GO TO 250
IF a(i,j)=0 AND b$(i)<>" " THEN RETURN
IF SCREEN$ (y,x)="*" OR ATTR (y,x)=56 THEN GO TO 700
IF RND>.5 THEN LET c=c-1
IF NOT f THEN GO SUB 1000
PLOT x,y: DRAW 0,175: DRAW -20,0: CIRCLE 128,88,r: PLOT 128+r*COS a,88+r*SIN a
BEEP .1,n: BEEP 1,-10: PAUSE 0: PAUSE 50: POKE 23658,8: POKE a+1,b: RANDOMIZE USR 32768
DEF FN r(n)=INT (RND*n)+1: LET a=FN r(6)
CLEAR 29999: LOAD ""CODE : SAVE "game" LINE 10: GO SUB 300: GO TO 40: RETURN
