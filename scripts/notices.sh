#!/bin/sh
# Prints the licence notices of all that `go build PACKAGE` links for GOOS and GOARCH.
# It fails on a module that has none.
set -eu
go=${GO:-go}

# show TITLE ROOT FILE...
show() {
	title=$1 root=$2
	shift 2
	for file; do
		printf '\n======== %s: %s\n\n' "$title" "${file#"$root"/}"
		cat "$file"
	done
}

# Prints the notices in a folder and in each above it, up to the module's: copied code and fonts bring their own.
notices_from() {
	find "$1" -maxdepth 2 -type f ! -name '*.go' \( -ipath "$1/*licen[cs]e*" -o -ipath "$1/copying*" -o -ipath "$1/notice*" \
		-o -ipath "$1/patents*" -o -ipath "$1/ofl*" -o -path '*/ttfs/README' \)
	[ "$1" = "$2" ] || notices_from "${1%/*}" "$2"
}

echo "This program includes the following software, under these terms."
goroot=$($go env GOROOT)
show "Go $($go env GOVERSION)" "$goroot" "$goroot/LICENSE" "$goroot/PATENTS"

linked=$($go list -deps -f '{{if and .Module (not .Module.Main)}}{{.Module.Path}}@{{.Module.Version}}	{{.Module.Dir}}	{{.Dir}}{{end}}' "$1")
IFS='
'
for module in $(echo "$linked" | cut -f1 | sort -u); do
	packages=$(echo "$linked" | awk -F'\t' -v module="$module" '$1 == module')
	root=$(echo "$packages" | cut -f2 | head -n 1)
	files=$(for dir in $(echo "$packages" | cut -f3); do notices_from "$dir" "$root"; done | sort -u)
	[ -n "$files" ] || { echo "$module has no licence file" >&2; exit 1; }
	show "$module" "$root" $files
done
