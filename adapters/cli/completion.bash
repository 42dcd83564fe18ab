# Completion for mcp-workbench. The program knows the words, so no list of them stands here.

_mcp_workbench() {
  local cur prev words cword split answer
  _init_completion -s -n : || return
  # The words go by a pipe: one of them may be a secret, which others could see in an argument.
  mapfile -t answer < <(printf '%s\0' "${words[@]:1:cword}" |
    "${words[0]/#\~\//$HOME/}" __complete 2>/dev/null)
  case ${answer[0]-} in
  files) _filedir ;;
  folders) _filedir -d ;;
  # Not through compgen -W, which would expand what a config file says.
  words) COMPREPLY=("${answer[@]:1}") ;;
  esac
}

complete -F _mcp_workbench mcp-workbench
