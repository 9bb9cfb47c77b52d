# Checks each command in the line editor, before fish accepts it.
# `secondlook init fish` prints this after the list _secondlook_handler, the handler's command line.

# Prints the name and the text of each abbreviation and alias on the line.
function _secondlook_aliases
    for word in (commandline --tokenize)
        set -l name (string escape --style=regex -- $word)
        if abbr --query -- $word
            abbr --show | string match -r -- "^abbr .*-- $name .*" | read --list --tokenize definition
            and printf '%s\0' $word $definition[-1]
        else if functions --query -- $word
            set -l description (functions --details --verbose -- $word)[5]
            set -l text (string replace -rf -- "^alias $name"'[ =]' '' $description)
            and printf '%s\0' $word $text
        end
    end
end

# What Enter does in fish's own presets.
function _secondlook_accept
    contains -- "$fish_key_bindings" fish_vi_key_bindings fish_hybrid_key_bindings
    and set -g fish_bind_mode insert
    commandline -f execute
end

function _secondlook_execute
    # Not what is typed to `read`, nor an unfinished command, to which Enter only adds a line.
    commandline --is-valid
    if test $status -ne 0; or set -q _secondlook_reading
        _secondlook_accept
        return
    end

    set -l code 127
    set -l reply
    if test -x $_secondlook_handler[1]
        set -l aliases (_secondlook_aliases | string split0)
        printf '%s\0' (commandline | string collect) '' '' $aliases | $_secondlook_handler | read --null reply
        set code $pipestatus[2]
    end
    if test $code -eq 0
        _secondlook_accept
        return
    end

    contains $code 10 11 12 129 130 143
    or printf '\nsecondlook: not checked, the handler failed (%s). Run: secondlook doctor' $code >&2
    # A repaint climbs back over the prompt and the command, so leave it that many lines.
    string repeat --no-newline --count (math (count (fish_prompt)) + (commandline --line) - 1) \n >&2
    commandline -f repaint
    switch $code
        case 11 129 130 143 # Cancelled, or ended by a hang-up, Ctrl-C or `kill`.
        case 12
            commandline --replace -- $reply
        case '*'
            _secondlook_accept
    end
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
