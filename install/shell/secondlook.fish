# Checks each command in the line editor, before fish accepts it.
# `secondlook init fish` prints this after the list _secondlook_handler, the handler's command line.

# Our local variables start with _sl_, so that they hide none of the user's.

# Prints the name and the text of an abbreviation, an alias or a function of the user's, if $name is one.
function _secondlook_definition --argument-names name
    if abbr --query -- $name
        set -l pattern (string escape --style=regex -- $name)
        abbr --show | string match -r -- "^abbr .*-- $pattern .*" | read --list --tokenize definition
        and printf '%s\0' $name $definition[-1]
    else if functions --query -- $name
        set -l details (functions --details --verbose -- $name)
        set -l pattern (string escape --style=regex -- $name)
        if set -l text (string replace -rf -- "^alias $pattern"'[ =]' '' $details[5])
            printf '%s\0' $name $text
        else if not string match -q -- "$__fish_data_dir/functions/*" $details[1]; and not string match -q 'embedded:*' -- $details[1]
            printf '%s\0' "function $name" (functions --no-details -- $name | string collect)
        end
    end
end

# Prints the command, and the abbreviations, aliases, functions and variables that it names, or that those name.
function _secondlook_request --no-scope-shadowing
    set -l _sl_texts (commandline | string collect)
    printf '%s\0' "$_sl_texts" '' '' 'shell columns' "$COLUMNS" 'shell pid' $fish_pid 'shell bytes-read' "$_sl_read[2]" 'shell looks-again' yes
    set -l _sl_command '(?:^|[;&|(\n])\s*(?:(?:and|or|not|if|else|while|begin|time|\w+=\S*)\s+)*([^\s;&|()<>"\'$#]+)'
    set -l _sl_seen
    set -l _sl_at 1
    while set -q _sl_texts[$_sl_at]; and test $_sl_at -le 20
        for _sl_word in (string match -rag -- $_sl_command $_sl_texts[$_sl_at])
            contains -- $_sl_word $_sl_seen; and continue
            set -a _sl_seen $_sl_word
            abbr --query -- $_sl_word; or functions --query -- $_sl_word; or continue
            set -l _sl_fields (_secondlook_definition $_sl_word | string split0)
            set -q _sl_fields[2]; and printf '%s\0' $_sl_fields; and set -a _sl_texts $_sl_fields[2]
        end
        set _sl_at (math $_sl_at + 1)
    end

    for _sl_word in (string match -rag -- '\$([A-Za-z_]\w*)' $_sl_texts)
        contains -- /$_sl_word $_sl_seen; and continue
        set -a _sl_seen /$_sl_word
        if set -q $_sl_word\[1]
            printf "variable $_sl_word\0%s\0" $$_sl_word
        else
            printf 'unset %s\0\0' $_sl_word
        end
    end
end

# What Enter does in fish's own presets.
function _secondlook_accept
    contains -- "$fish_key_bindings" fish_vi_key_bindings fish_hybrid_key_bindings
    and set -g fish_bind_mode insert
    commandline -f execute
end

function _secondlook_execute --no-scope-shadowing
    # This count shows whether secure-terminal's hook has just asked about the line.
    set -l _sl_read
    test -r /proc/$fish_pid/task/$fish_pid/io; and read --list --delimiter ' ' _sl_read </proc/$fish_pid/task/$fish_pid/io

    # Not what is typed to `read`, nor an unfinished command, to which Enter only adds a line.
    commandline --is-valid
    if test $status -ne 0; or set -q _secondlook_reading
        _secondlook_accept
        return
    end

    set -l _sl_code 0
    set -l _sl_reply
    if test -x $_secondlook_handler[1]
        set -e _secondlook_gone
        _secondlook_request | $_secondlook_handler | read --null _sl_reply
        set _sl_code $pipestatus[2]
    else if not set -q _secondlook_gone
        # A handler that has gone, as after `secondlook uninstall`, is reported once.
        set -g _secondlook_gone
        printf '\nsecondlook: its handler is gone, so lines are not checked in this shell.' >&2
        set _sl_code 10
    end
    # 20 more means that something was kept for the line.
    if contains $_sl_code 20 30
        set -g _secondlook_watched
        set _sl_code (math $_sl_code - 20)
    end
    if test $_sl_code -eq 0
        _secondlook_accept
        return
    end

    contains $_sl_code 10 11 12 129 130 143
    or printf '\nsecondlook: not checked, the handler failed (%s). Run: secondlook doctor' $_sl_code >&2
    # A repaint climbs back over the prompt and the command, so leave it that many lines.
    string repeat --no-newline --count (math (count (fish_prompt)) + (commandline --line) - 1) \n >&2
    commandline -f repaint
    switch $_sl_code
        case 11 129 130 143 # Cancelled, or ended by a hang-up, Ctrl-C or `kill`.
        case 12
            commandline --replace -- $_sl_reply
        case '*'
            _secondlook_accept
    end
end

# No pipe: its other end would look like a job that the line has left running.
function _secondlook_look_again --on-event fish_postexec
    set -q _secondlook_watched; or return 0
    set -e _secondlook_watched
    test -x $_secondlook_handler[1]; and $_secondlook_handler --look-again $fish_pid </dev/null
end

function _secondlook_read_starts --on-event fish_read
    set -g _secondlook_reading
end

function _secondlook_read_ends --on-event fish_prompt
    set -e _secondlook_reading
end

# These are user bindings, which outlive a switch between the default and the vi presets.
for mode in default insert replace
    set -l keys \r \n
    string match -q '3.*' $version; or set keys enter ctrl-j ctrl-m ctrl-enter
    for key in $keys
        bind --mode $mode $key _secondlook_execute
    end
end
