echo noise; $2 ; $3
