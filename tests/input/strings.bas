# keys: plain\n\nx"+a$+"y\nsay "hi"\ntoo long\n
10 INPUT a$;b$: INPUT c$: INPUT LINE d$: DIM e$(2,3): INPUT "e"' LINE e$(2)
20 PRINT a$'LEN b$'c$'d$'e$(2)
