10 \{16}\{2}PRINT \{17}\{1}"colour codes between tokens"\{16}\{0};1\{18}\{0}+\{19}\{1}2
20 LET a\{16}\{1}b=3: LET c $="spaced": PRINT ab;c$;a b
