10 PRINT LEN "";LEN """";CODE "";CODE "ab";CHR$ 65.5;CHR$ 64.4;LEN CHR$ 255;CODE CHR$ -.4
20 PRINT STR$ 1e10;STR$ -3;LEN STR$ PI;VAL "1+2*3";VAL " 1 ";VAL$ """a""+""b""";VAL STR$ 1e-5
30 LET a=5: LET a$="a*2": LET b$="a$": PRINT VAL a$;VAL$ b$;VAL VAL$ b$;VAL a$(1)
