echo "$(cat book.txt)$1"
