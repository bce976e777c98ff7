# The thread that notices a plugin that blocks. Only glibc before 2.34 needs the flag.
LIBS += -lpthread
