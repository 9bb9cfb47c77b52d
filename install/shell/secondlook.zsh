# Checks each command in the line editor, before zsh accepts it.
# `secondlook init zsh` prints this after the array _secondlook_handler, the handler's command line.

# Succeeds if the command may run.
_secondlook_check() {
  # Not what is typed to `vared` or `select`.
  [[ $CONTEXT == (start|cont) && -n $PREBUFFER$BUFFER ]] || return 0
  local typed=$BUFFER cursor=$CURSOR line reply word
  local -a used
  [[ -n $PREBUFFER ]] || typeset -g _secondlook_accepted=
  [[ $BUFFER == (*'!'*|'^'*) ]] && zle .expand-history
  line=$BUFFER
  BUFFER=$typed

  emulate -L zsh
  for word in ${(u)${(z)${:-$PREBUFFER$line}}}; do
    (( ${+aliases[$word]} )) && used+=("$word" "${aliases[$word]}")
  done
  # The handler may write below the cursor.
  CURSOR=$#BUFFER
  zle -R
  reply=$(printf '%s\0' "$line" "$PREBUFFER" "$_secondlook_accepted" "${used[@]}" | "${_secondlook_handler[@]}")
  local code=$?
  (( code == 0 )) || zle -I
  CURSOR=$cursor
  case $code in
    0) ;;
    10) _secondlook_accepted=$reply ;;
    # Cancelled, or ended by a hang-up, Ctrl-C or `kill`.
    11 | 129 | 130 | 143) return 1 ;;
    12) BUFFER=$reply; CURSOR=$#BUFFER; return 1 ;;
    *) print -ru2 -- "secondlook: not checked, the handler failed ($code). Run: secondlook doctor" ;;
  esac
  return 0
}

# Wraps whatever each widget is by now, so that other plugins keep working. Loading this twice wraps once.
() {
  emulate -L zsh
  local widget
  for widget in accept-line accept-and-hold accept-line-and-down-history accept-and-infer-next-history; do
    (( ${+functions[_secondlook_$widget]} )) && continue
    zle -A $widget _secondlook_wrapped_$widget
    functions[_secondlook_$widget]="_secondlook_check || return 0; zle _secondlook_wrapped_$widget -- \"\$@\""
    zle -N $widget _secondlook_$widget
  done
}
