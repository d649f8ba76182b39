#compdef landfall
# Completion for landfall in zsh. The tool itself says what may come next.
_landfall() {
  local -a typed described
  local line found=1
  typed=("${(@Q)words[2,CURRENT-1]}")
  compset -P 1 '--[^=]#=' && typed+=("${IPREFIX%=}")
  for line in "${(@f)$("${(Q)~words[1]}" --complete "${typed[@]}" "$PREFIX" 2>/dev/null)}"; do
    case $line in
      :files) _files && found=0 ;;
      :folders) _files -/ && found=0 ;;
      :hosts) compset -P '*@'; _hosts && found=0 ;;
      ?*) described+=("${${line%$'\t'}/$'\t'/:}") ;;
    esac
  done
  _describe landfall described && found=0
  return found
}

if [[ $funcstack[1] == _landfall ]]; then
  _landfall "$@"
else
  compdef _landfall landfall
fi
