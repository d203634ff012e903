10 DATA 1,"two",a+2,a$+"!": READ a,a$,b,b$: PRINT a;a$;b;b$
20 DIM c(2): DIM c$(2,3): READ c(1),c(c(1)),c$(2),a$(2 TO 3): PRINT c(2);c$(2);a$
30 IF 0 THEN DATA 2,7
40 PRINT "skip": DATA "long one": DATA "x"
50 RESTORE 25: READ long name: RESTORE: READ z: PRINT longname;z
60 RESTORE 40.4: READ z$: PRINT z$: CLEAR: READ y$: PRINT y$
