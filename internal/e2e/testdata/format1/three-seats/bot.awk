# Bids on the number that it is given.
function tune(name, value, low, high) { return ("WEIGHT_" name) in ENVIRON ? ENVIRON["WEIGHT_" name] : value }
{ printf "%d\n", tune("base", 20, 0, 100) + tune("slope", 0.5, 0, 2) * $1 }
