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
replies fast 600 reply_loss|reply_gain
doubts fast 600 doubt_kill|doubt_race
threats fast 600 threat_[a-z]+|danger_[a-z]+
land fast 600 front|rival_front|corridor|larder
airborne fast 600 airborne
foundation fast 600 income_[a-d]
means fast 600 supply_[a-d]|arms|reserve|roots|vanguard|fed_roots
tilts fast 600 economy_[a-z]+|territory_[a-z]+
unfilled fast 600 unpaid|late
tiebreak fast 600 tiebreak
waiting fast 600 stall|patience
endurance fast 600 endurance
breadth fast 600 breadth
thrift fast 600 thrift
focus fast 600 focus
rehearsal contest 200 rehearsal
foresight contest 200 foresight
opening-plan contest 200 opening_plan
PARTS
