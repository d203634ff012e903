10 DIM a(200): PRINT CHR$ 8;"x";: PRINT AT 0,0;CHR$ 8;OVER 1;"o": REM the x and the o land in the array
