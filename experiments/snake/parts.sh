#!/bin/sh
# Measures the shipped snake whole, and then with each part switched off.
# Run it from the repository's root, after make build. Arguments go to tune match.
set -e
file=$(mktemp)
trap 'rm -f "$file"' EXIT
for part in nothing outward escape neck_limit repair cut_off guard core_reach bridge straight; do
	sed "s/\(\"$part\": \)[^,]*/\10/" bots/snakebot/weights.json >"$file"
	echo "without $part:"
	./tune match --game snake "$file" --games 1000 "$@" | tail -n +2
done
