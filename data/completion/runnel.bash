# Completion for runnel, runnel-cli and runnel-player. It reads their own help, so it has no list to keep current.
# shellcheck shell=bash

_runnel_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

_runnel() {
    local program=$1 word=$2 previous=$3 command=()
    [[ ${program##*/} != runnel-cli ]] || ((COMP_CWORD == 1)) || command=("${COMP_WORDS[1]}")

    if [[ $word == -* && (${program##*/} != runnel-cli || ${#command[@]} == 1) ]]; then
        _runnel_offer "$(LC_ALL=C "$program" "${command[@]}" --help | grep -oE -- ' --[a-z][a-z-]*')" "$word"
    elif [[ ${program##*/} == runnel-cli ]] && ((COMP_CWORD == 1)); then
        _runnel_offer "--help --version $(LC_ALL=C "$program" --help | grep -oE '^  [a-z]+')" "$word"
    elif [[ $previous == --user-data ]]; then
        mapfile -t COMPREPLY < <(compgen -d -- "$word")
    elif [[ $previous == --template || $previous == --format ]]; then
        # An empty value is refused, before anything is done, with a list of the right ones.
        local operands=(.)
        [[ $previous == --template ]] || operands+=(-o .)
        _runnel_offer "$(LC_ALL=C "$program" "${command[@]}" "$previous" '' "${operands[@]}" 2>&1 |
            sed -n 's/.*one of: //p' | tr -d ',.')" "$word"
    fi
}

complete -o default -F _runnel runnel runnel-cli runnel-player
