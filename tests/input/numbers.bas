# keys: 12\n-1.5e2\na*2+1\n 7 \n
10 INPUT a: INPUT "b? ";b,"c? ";c: DIM d(2): INPUT d(2): PRINT a,b,c,d(2)
