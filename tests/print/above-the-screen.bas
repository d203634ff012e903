1 REM The characters land in this remark, and in the array that lies after the program.
10 DIM a(200): PRINT CHR$ 8;"x";: PRINT AT 0,0;CHR$ 8;OVER 1;"o"
