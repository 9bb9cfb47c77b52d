# Checks each command in the line editor, before bash accepts it.
# `secondlook init bash` prints this after the array _secondlook_handler, the handler's command line.

# Our local variables start with _sl_, so that they hide none of the user's.

# A function bound to a key cannot accept the line. So Enter types two keys: the first runs this check, which binds
# the second either to the readline command $1 or to a mere redraw. $2 is there to keep the shell's $_ as it was.
_secondlook_check() {
  local _sl_line=$READLINE_LINE _sl_reply _sl_code=0 _sl_read=''
  # This count shows whether secure-terminal's hook has just asked about the line.
  [[ ! -r /proc/$$/task/$$/io ]] || IFS=' ' read -r _sl_reply _sl_read </proc/$$/task/$$/io
  bind '"\C-x\C-]z": redraw-current-line'
  _secondlook_join_prompt
  if [[ ($_sl_line == *!* || $_sl_line == ^*) && $- == *H* ]]; then
    _sl_line=$(_secondlook_expand_history "$_sl_line" 2>/dev/null) || _sl_line=$READLINE_LINE
  fi
  if [[ -n $_sl_line ]] && _secondlook_has_handler; then
    _sl_reply=$(_secondlook_request | "${_secondlook_handler[@]}") || _sl_code=$?
  fi
  # 20 more means that something was kept for the line.
  if ((_sl_code == 20 || _sl_code == 30)); then _secondlook_watched=yes _sl_code=$((_sl_code - 20)); fi
  ((_sl_code == 0)) || printf '\n' >&2
  case $_sl_code in
    0) ;;
    10) _secondlook_accepted=$_sl_reply ;;
    # Cancelled, or ended by a hang-up, Ctrl-C or `kill`.
    11 | 129 | 130 | 143) return 0 ;;
    12)
      READLINE_LINE=$_sl_reply READLINE_POINT=${#_sl_reply}
      return 0
      ;;
    *) printf 'secondlook: not checked, the handler failed (%s). Run: secondlook doctor\n' "$_sl_code" >&2 ;;
  esac
  # readline sees a command of several lines one line at a time.
  _secondlook_earlier+=$_sl_line$'\n'
  bind "\"\\C-x\\C-]z\": $1"
}

# A handler that has gone, as after `secondlook uninstall`, is reported once.
_secondlook_has_handler() {
  [[ -x ${_secondlook_handler[0]} ]] && _secondlook_gone='' && return 0
  [[ -n $_secondlook_gone ]] || echo "secondlook: its handler is gone, so lines are not checked in this shell." >&2
  _secondlook_gone=yes
  return 1
}

# No pipe and no subshell: they would look like jobs that the line has left running.
_secondlook_look_again() {
  _secondlook_watched=''
  [[ ! -x ${_secondlook_handler[0]} ]] || "${_secondlook_handler[@]}" --look-again $$ </dev/null || true
}

# For a subshell. Prints the command, and the aliases, functions and variables that it names, or that those name.
_secondlook_request() {
  set +eu -f
  printf '%s\0' "$_sl_line" "$_secondlook_earlier" "$_secondlook_accepted" \
    'shell columns' "$COLUMNS" 'shell pid' $$ 'shell bytes-read' "$_sl_read" 'shell looks-again' yes
  local _sl_text=$_secondlook_earlier$_sl_line _sl_all _sl_next _sl_word _sl_body _sl_functions=0
  local -A _sl_seen
  local IFS=$' \t\n;&|()<>`"\''
  while [[ -n $_sl_text ]]; do
    _sl_all+=" $_sl_text" _sl_next=''
    for _sl_word in $_sl_text; do
      [[ -z $_sl_word || $_sl_word == *[][\$\\*@=/]* || -n ${_sl_seen[$_sl_word]} ]] && continue
      _sl_seen[$_sl_word]=1
      if [[ -n ${BASH_ALIASES[$_sl_word]} ]]; then
        printf '%s\0' "$_sl_word" "${BASH_ALIASES[$_sl_word]}"
        _sl_next+=" ${BASH_ALIASES[$_sl_word]}"
      fi
      if ((_sl_functions < 20)) && declare -F -- "$_sl_word" >/dev/null; then
        _sl_body=$(declare -f -- "$_sl_word")
        printf '%s\0' "function $_sl_word" "$_sl_body"
        ((++_sl_functions, ${#_sl_body} > 10000)) || _sl_next+=" $_sl_body"
      fi
    done
    _sl_text=$_sl_next
  done

  IFS='$'
  for _sl_word in $_sl_all; do
    [[ $_sl_word =~ ^\{?([A-Za-z_][A-Za-z0-9_]*) ]] || continue
    _sl_word=${BASH_REMATCH[1]}
    # To follow a name reference could run a command in its subscript.
    [[ -R $_sl_word || -n ${_sl_seen[/$_sl_word]} ]] && continue
    _sl_seen[/$_sl_word]=1 _sl_next="${_sl_word}[@]"
    printf "variable $_sl_word\\0%s\\0" "${!_sl_next}"
  done
}

# For a subshell. `history -p` takes the last entry for its own and drops it, unless `history -s` has put it there.
_secondlook_expand_history() {
  local last
  last=$(HISTTIMEFORMAT='' builtin history 1)
  builtin history -s -- "${last#*[0-9][* ] }"
  builtin history -p -- "$1"
}

# PROMPT_COMMAND runs before each new command, and not before a continuation line. Others may overwrite it.
# They may also export it, so our part names a function only where this snippet has set the variable.
_secondlook_join_prompt() {
  local ours='_secondlook_earlier= _secondlook_accepted=; ${_secondlook_watched:+_secondlook_look_again}'
  [[ ${PROMPT_COMMAND[*]-} == *"$ours"* ]] && return 0
  _secondlook_earlier='' _secondlook_accepted=''
  PROMPT_COMMAND+=$'\n'$ours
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
  _secondlook_earlier='' _secondlook_accepted='' _secondlook_gone=''
  _secondlook_bind
fi
