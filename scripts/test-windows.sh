#!/bin/sh
# Runs internal/e2e/windows on the Windows build, under wine. Arguments go to the test binary.
set -eu
go=${GO:-go}
command -v wine >/dev/null || { echo "this needs wine; on Debian: apt install wine wine64" >&2; exit 1; }

work=$(mktemp -d)
export WINEPREFIX="$work/wine" WINEPATH="Z:$work" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
trap 'wineserver -k || :; wineserver -w; rm -rf "$work"' EXIT # it ends only this prefix's processes
mkdir "$WINEPREFIX"
wineserver -p 2>"$work/server.log"
wineboot -i >"$work/boot.log" 2>&1 || { cat "$work/boot.log" >&2; exit 1; }

# Go needs ProcessPrng, which wine 8 has only under an older name.
dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -e "$dll" ]; then
	printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/forward.def"
	ld -m i386pep --shared -e 0 -o "$dll" "$work/forward.def"
fi

export GOOS=windows GOARCH=amd64 CGO_ENABLED=0
$go build -trimpath -ldflags '-s -w' -o "$work/" ./cmd/tune # as make dist does, which then finds it all compiled
$go test -c -trimpath -vet=off -o "$work/" ./internal/e2e/windows

# Not through a pipe, which wine's own services would keep open.
status=0
CI=true wine "$work/windows.test.exe" -test.v -test.timeout=10m "$@" >"$work/test.log" 2>&1 </dev/null || status=$?
cat "$work/test.log"
exit $status
