#!/bin/sh
# Measures the shipped snake whole, and then with each part switched off.
# Run it from the repository's root, after make build. Arguments go to tune match.
set -e
file=$(mktemp)
trap 'rm -f "$file"' EXIT
for change in nothing=0 decoy=0 outward=0 escape=0 core_reach=0 relief=0 straight=0 neck_limit=0 urgency=0 repair=0 guard=0 \
	bridge=0 cut_off=0; do
	sed "s/\(\"${change%=*}\": \)[^,]*/\1${change#*=}/" bots/snakebot/weights.json >"$file"
	echo "$change:"
	./tune match --game snake "$file" --board large --games 1000 "$@" | tail -n +2
done
