#!/bin/sh
# Measures what each part of the Cellularena bot is worth: shipped against shipped with that part off.
# Run it from the checkout's root, after `make build`. Arguments go to `tune match`.
set -eu
tune=${TUNE:-./tune}
dir=$(mktemp -d)
trap 'rm -r "$dir"' EXIT

while read -r part search games names; do
	sed -E "s/(\"($names)\": )[^,]+/\\10/" bots/cellbot/weights.json >"$dir/without-$part.json"
	"$tune" match --game cellularena shipped "$dir/without-$part.json" --search "$search" --games "$games" "$@" </dev/null
done <<PARTS
replies fast 2000 reply_loss|reply_gain
doubts fast 2000 doubt_kill|doubt_race
threats fast 2000 threat_[a-z]+|danger_[a-z]+
land fast 2000 front|rival_front|corridor|larder
airborne fast 2000 airborne
foundation fast 2000 income_[a-d]
means fast 2000 supply_[a-d]|arms|reserve|roots|vanguard|fed_roots
tilts fast 2000 economy_[a-z]+|territory_[a-z]+
unfilled fast 2000 unpaid|late
tiebreak fast 2000 tiebreak
waiting fast 2000 stall|patience
endurance fast 2000 endurance
breadth fast 2000 breadth
thrift fast 2000 thrift
focus fast 2000 focus
rehearsal contest 200 rehearsal
foresight contest 600 foresight
opening-plan contest 200 opening_plan
PARTS
