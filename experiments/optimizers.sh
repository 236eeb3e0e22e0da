#!/bin/sh
# Compares the optimisers on a real game. Each tunes the write-up's bot for 10,000 games with
# three seeds, and each answer then plays the same 2,000 unseen games.
#
#   experiments/optimizers.sh GAME [OPTIMIZER...]
set -eu
game=$1
shift
[ $# -gt 0 ] || set -- noisy-cma cma spsa
for seed in 1 2 3; do
	for optimizer; do
		run=runs/optimizers/$game-$optimizer-${TUNE_DUELS:+duels-$TUNE_DUELS-}$seed
		tune --config "$(dirname "$0")/writeup-$game.toml" --optimizer "$optimizer" --seed $seed \
			--games 10000 --check-games 0 --out "$run" >/dev/null
		case $game in
		snake) tune match --game snake "$run/tuned.json" --games 2000 ;;
		*) tune match --game "$game" "$run/tuned.json" writeup --games 2000 ;;
		esac
	done
done
