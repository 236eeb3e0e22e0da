# Each seat bids on a number of its own. The nearer to 60 plus that number, the higher its score.
seed=$1
shift
for bot; do
	number=$((seed % 50))
	seed=$((seed / 50))
	miss=$(($(echo $number | "$bot") - 60 - number))
	echo $((1000 - ${miss#-}))
done
