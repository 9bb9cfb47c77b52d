# Checks each command in the line editor, before bash accepts it.
# `secondlook init bash` prints this after the array _secondlook_handler, the handler's command line.

# A function bound to a key cannot accept the line. So Enter types two keys: the first runs this check, which binds
# the second either to the readline command $1 or to a mere redraw. $2 is there to keep the shell's $_ as it was.
_secondlook_check() {
  bind '"\C-x\C-]z": redraw-current-line'
  _secondlook_forget_at_prompt
  local line=$READLINE_LINE reply code=0 name used=()
  if [[ ($line == *!* || $line == ^*) && $- == *H* ]]; then
    line=$(_secondlook_expand_history "$line" 2>/dev/null) || line=$READLINE_LINE
  fi
  for name in "${!BASH_ALIASES[@]}"; do used+=("$name" "${BASH_ALIASES[$name]}"); done
  if [[ -n $line ]]; then
    reply=$(printf '%s\0' "$line" "$_secondlook_earlier" "$_secondlook_accepted" "${used[@]}" |
      "${_secondlook_handler[@]}") || code=$?
  fi
  ((code == 0)) || printf '\n' >&2
  case $code in
    0) ;;
    10) _secondlook_accepted=$reply ;;
    # Cancelled, or ended by a hang-up, Ctrl-C or `kill`.
    11 | 129 | 130 | 143) return 0 ;;
    12)
      READLINE_LINE=$reply READLINE_POINT=${#reply}
      return 0
      ;;
    *) printf 'secondlook: not checked, the handler failed (%s). Run: secondlook doctor\n' "$code" >&2 ;;
  esac
  # readline sees a command of several lines one line at a time.
  _secondlook_earlier+=$line$'\n'
  bind "\"\\C-x\\C-]z\": $1"
}

# For a subshell. `history -p` takes the last entry for its own and drops it, unless `history -s` has put it there.
_secondlook_expand_history() {
  local last
  last=$(HISTTIMEFORMAT='' builtin history 1)
  builtin history -s -- "${last#*[0-9][* ] }"
  builtin history -p -- "$1"
}

# PROMPT_COMMAND runs before each new command, and not before a continuation line. Others may overwrite it.
_secondlook_forget_at_prompt() {
  local forget='_secondlook_earlier= _secondlook_accepted='
  [[ ${PROMPT_COMMAND[*]-} == *"$forget"* ]] && return 0
  _secondlook_earlier='' _secondlook_accepted=''
  PROMPT_COMMAND+=$'\n'$forget
}

_secondlook_bind() {
  local map
  for map in emacs vi-insert vi-command; do
    bind -m $map -x '"\C-x\C-]a": _secondlook_check accept-line "$_"'
    bind -m $map '"\C-m": "\C-x\C-]a\C-x\C-]z"'
    bind -m $map '"\C-j": "\C-x\C-]a\C-x\C-]z"'
  done
  bind -m emacs -x '"\C-x\C-]o": _secondlook_check operate-and-get-next "$_"'
  bind -m emacs '"\C-o": "\C-x\C-]o\C-x\C-]z"'
}

if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 404)); then
  echo "secondlook: not active, since it needs bash 4.4 or later" >&2
elif [[ $- == *i* && (-o emacs || -o vi) ]]; then
  _secondlook_earlier='' _secondlook_accepted=''
  _secondlook_bind
fi
