#autostart 30
10 DEF FN d(x)=x*2: DIM a(2): DIM b$(2,2): LET a(2)=.1: LET b$(1)="£©": LET long=FN d(21)
20 LET c$="\a█": FOR i=1 TO 3: SAVE "saved" LINE 30: STOP
30 PRINT a(2);b$(1);long;CODE c$;" ";i;"\{16}\{2}red"
#Var a: NumArray(2) = 0, 0.1
#Var b$: StrArray(2, 2) = "£©  "
#Var long: Num = 42
#Var c$: Str = "\a█"
#Var i: NumFOR = 1, 3, 1, 20, 3
#parameters 0000150000
