10 FOR i=1 TO 9: READ x: PRINT SGN x;" ";ABS x;" ";INT x;" ";-x: NEXT i
20 DATA 0,3,-3,.5,-.5,-65535.5,-65536.5,1e10,-1e-10
