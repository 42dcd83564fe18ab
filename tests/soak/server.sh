# A stdio server that costs next to nothing. The file named by $1 holds its mood.
read -r mood <"$1"
sleep 3600 >/dev/null 2>&1 &
case $mood in
down) echo "cannot use $KEY" >&2 && exit 1 ;;
dropping) kill -KILL $$ ;;
hung) trap '' TERM && wait ;;
esac
while read -r line; do
  id=${line#*\"id\":}
  case $line in
  *'"server/discover"'*) exit ;;
  *'"initialize"'*) result='{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"soak","version":"1"}}' ;;
  *'"tools/list"'*) result='{"tools":[{"name":"echo","description":"'$mood'","inputSchema":{"type":"object"}}]}' ;;
  *'"tools/call"'*) result='{"content":[]}' ;;
  *) continue ;;
  esac
  echo "{\"jsonrpc\":\"2.0\",\"id\":${id%%[!0-9]*},\"result\":$result}"
done
