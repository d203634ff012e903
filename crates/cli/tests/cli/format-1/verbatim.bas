# escapes: zmakebas
#verbatim
20 PRINT 0.5
10 PRINT "second"
10000 PRINT "high"
#hidden 0.5 0x8000000000
#tail FF
