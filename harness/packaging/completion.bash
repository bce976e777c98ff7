# Bash completion for passfuzz. The build puts the tables of commands and options before this.
# shellcheck shell=bash disable=SC2154

# The names of the passes of the target on the command line. It loads no plugin and runs no filter.
_passfuzz_pass_names() {
  local target=builtin i
  for ((i = 2; i < COMP_CWORD; i++)); do
    if [[ ${COMP_WORDS[i - 1]} == --target ]]; then target=${COMP_WORDS[i]}; fi
  done
  "${COMP_WORDS[0]}" passes --target "$target" 2>/dev/null | sed -n 's/^\([[:alnum:]][[:alnum:]_.-]*\).*/\1/p'
}

# Where it offers nothing, bash completes file names.
_passfuzz() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local command=${COMP_WORDS[1]} choices='' prefix=''
  if ((COMP_CWORD == 1)); then
    choices="$_passfuzz_commands --help --version"
  elif [[ $command == help ]]; then
    choices=$_passfuzz_commands
  elif [[ $previous == --target ]]; then
    choices=$_passfuzz_targets
  elif [[ $previous == --passes || $previous == --pool ]]; then
    choices=$(_passfuzz_pass_names)
    prefix=${word%"${word##*,}"}
    word=${word##*,}
  elif [[ $word == -* && ${_passfuzz_valued[$command]} != *" $previous "* ]]; then
    choices="${_passfuzz_flags[$command]} ${_passfuzz_valued[$command]} --help"
  fi
  mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$choices" -- "$word")
}

complete -o default -F _passfuzz passfuzz
