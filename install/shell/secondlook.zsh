# Checks each command in the line editor, before zsh accepts it.
# `secondlook init zsh` prints this after the array _secondlook_handler, the handler's command line.

# Our local variables start with _sl_, so that they hide none of the user's.

# Succeeds if the command may run.
_secondlook_check() {
  # Not what is typed to `vared` or `select`.
  [[ $CONTEXT == (start|cont) && -n $PREBUFFER$BUFFER ]] && _secondlook_has_handler || return 0
  local _sl_typed=$BUFFER _sl_cursor=$CURSOR _sl_line _sl_reply _sl_splits=${options[shwordsplit]}
  [[ -n $PREBUFFER ]] || typeset -g _secondlook_accepted=
  [[ $BUFFER == (*'!'*|'^'*) ]] && zle .expand-history
  _sl_line=$BUFFER
  BUFFER=$_sl_typed

  emulate -L zsh
  # A job that ends now would draw a prompt below the question.
  setopt no_notify
  # The handler may write below the cursor.
  CURSOR=$#BUFFER
  zle -R
  _sl_reply=$(_secondlook_request | "${_secondlook_handler[@]}")
  local _sl_code=$?
  # 20 more means that something was kept for the line.
  (( _sl_code == 20 || _sl_code == 30 )) && _secondlook_watched=yes _sl_code=$(( _sl_code - 20 ))
  (( _sl_code == 0 )) || zle -I
  CURSOR=$_sl_cursor
  case $_sl_code in
    0) ;;
    10) _secondlook_accepted=$_sl_reply ;;
    # Cancelled, or ended by a hang-up, Ctrl-C or `kill`.
    11 | 129 | 130 | 143) return 1 ;;
    12) BUFFER=$_sl_reply; CURSOR=$#BUFFER; return 1 ;;
    *) print -ru2 -- "secondlook: not checked, the handler failed ($_sl_code). Run: secondlook doctor" ;;
  esac
  return 0
}

# A handler that has gone, as after `secondlook uninstall`, is reported once.
_secondlook_has_handler() {
  [[ -x ${_secondlook_handler[@]:0:1} ]] && _secondlook_gone= && return 0
  [[ -n $_secondlook_gone ]] && return 1
  _secondlook_gone=yes
  zle -I
  print -ru2 -- "secondlook: its handler is gone, so lines are not checked in this shell."
  return 1
}

# No pipe and no subshell: they would look like jobs that the line has left running.
_secondlook_look_again() {
  [[ -n $_secondlook_watched ]] || return 0
  _secondlook_watched=
  [[ ! -x ${_secondlook_handler[@]:0:1} ]] || "${_secondlook_handler[@]}" --look-again $$ </dev/null || true
}

# Prints the command, and the aliases, functions and variables that it names, or that those name.
_secondlook_request() {
  local _sl_text=$PREBUFFER$_sl_line _sl_all _sl_next _sl_word _sl_body _sl_read _sl_functions=0
  local -A _sl_seen
  local -a _sl_names
  # This count shows whether secure-terminal's hook has just asked about the line.
  [[ -r /proc/$$/task/$$/io ]] && _sl_read=${${(f)"$(</proc/$$/task/$$/io)"}[1]#* }
  printf '%s\0' "$_sl_line" "$PREBUFFER" "$_secondlook_accepted" \
    'shell columns' "$COLUMNS" 'shell pid' $$ 'shell bytes-read' "$_sl_read" 'shell looks-again' yes
  [[ $_sl_splits == on ]] && printf '%s\0' 'shell splits-words' yes

  local IFS=$' \t\n;&|()<>`"\''
  while [[ -n $_sl_text ]]; do
    _sl_all+=" $_sl_text" _sl_next=
    for _sl_word in ${=_sl_text}; do
      [[ -z $_sl_word || -n $_sl_seen[$_sl_word] ]] && continue
      _sl_seen[$_sl_word]=1
      (( ${+aliases[$_sl_word]} )) && printf '%s\0' "$_sl_word" "$aliases[$_sl_word]"
      (( ${+galiases[$_sl_word]} )) && printf '%s\0' "global $_sl_word" "$galiases[$_sl_word]"
      _sl_next+=${aliases[$_sl_word]:+ $aliases[$_sl_word]}${galiases[$_sl_word]:+ $galiases[$_sl_word]}
      if (( ${+functions[$_sl_word]} && _sl_functions++ < 20 )); then
        _sl_body=$functions[$_sl_word]
        printf 'function %s\0%s() {\n%s\n}\0' "$_sl_word" "$_sl_word" "$_sl_body"
        (( $#_sl_body > 10000 )) || _sl_next+=" $_sl_body"
      fi
    done
    _sl_text=$_sl_next
  done

  for _sl_word in ${(s:$:)_sl_all}; do _sl_names+=(${${_sl_word[1,64]#\{}%%[^A-Za-z0-9_]*}); done
  for _sl_word in ${(u)_sl_names:#[0-9]*}; do printf "variable $_sl_word\\0%s\\0" "${(@P)_sl_word}"; done
}

# Wraps whatever each widget is by now, so that other plugins keep working. Loading this twice wraps once.
() {
  emulate -L zsh
  typeset -g _secondlook_watched= _secondlook_gone=
  # First, before other hooks start their helpers.
  typeset -ga precmd_functions=(_secondlook_look_again ${precmd_functions:#_secondlook_look_again})
  local widget
  for widget in accept-line accept-and-hold accept-line-and-down-history accept-and-infer-next-history; do
    (( ${+functions[_secondlook_$widget]} )) && continue
    zle -A $widget _secondlook_wrapped_$widget
    functions[_secondlook_$widget]="_secondlook_check || return 0; zle _secondlook_wrapped_$widget -- \"\$@\""
    zle -N $widget _secondlook_$widget
  done
}
