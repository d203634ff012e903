10 DEF FN a()=x: DEF FN b(x)=x+FN a(): DEF FN a$(a$,a)=a$(a TO )+STR$ a: DEF FN c(x,x)=x
20 LET x=100: DIM y(2): LET y(1)=5: LET xx=3
30 DEF FN d(y)=y(1)+y+xx: DEF FN v(x)=VAL "x*2": DEF FN e(X)=x+X
40 PRINT FN a();" ";FN b(1);" ";FN a$("hello",3);" ";FN c(1,2);" ";FN d(1);" ";FN v(4);" ";FN E(2)
50 PRINT FN a$("hello",2)(2 TO 3);FN a$(FN a$("nested",2),2)
60 DEF FN a()=-1
