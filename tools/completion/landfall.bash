# shellcheck shell=bash
# Completion for landfall in bash. The tool itself says what may come next.
_landfall() {
  local partial=$2 words=() word
  # Bash cuts --port=name into three words, and user@host:22 into five.
  read -r -a words <<<"${COMP_LINE:0:COMP_POINT}"
  [[ ${COMP_LINE:COMP_POINT-1:1} == [[:blank:]] ]] && words+=('')
  if [[ ${words[-1]} == --*=* ]]; then
    word=${words[-1]}
    words[-1]=${word%%=*}
    words+=("${word#*=}")
  fi
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    case $word in
      :files | :folders)
        compopt -o filenames 2>/dev/null || true
        [[ $word == :files ]] && word='file' || word='directory'
        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -A "$word" -- "$partial")
        ;;
      :hosts) mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -A hostname -- "$partial") ;;
      *) COMPREPLY+=("$word") ;;
    esac
  done < <("${1/#\~\//$HOME/}" --complete "${words[@]:1}" 2>/dev/null)
}
complete -F _landfall landfall
