# A Cellularena bot that finds its root, grows towards one cell for some turns, and then waits.
read -r width height
read -r entities
until [ "$owner$type" = 1ROOT ]; do
	read -r x y type owner root rest
done
turn=0
while [ $((turn += 1)) -le 100 ]; do
	if [ $turn -le "$WEIGHT_turns" ]; then
		echo "GROW $root $WEIGHT_column $((height / 2)) BASIC"
	else
		echo WAIT
	fi
done
exec cat >/dev/null
