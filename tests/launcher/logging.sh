#!/usr/bin/env bash
# -Xlog: selectors, outputs and decorators.
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/../harness/assertions.bash"
cd "$scratch"
java=$LANDFALL_HOME/bin/java

expect 0 '[info][class,load] java.lang.Object source: ' "$java" -Xlog:class+load -version
[[ $output =~ ^\[[0-9]+\.[0-9]{3}s\] ]] || fail "no uptime: ${output:0:200}"

expect 0 Landfall "$java" '-Xlog:class*,class+init=off:file=all classes.log:pid,tags' -Xlog:gc:gc-%p.log:none -version
[[ $output != *source:* ]] || fail "the log went to stdout"
grep -Eq '^\[[0-9]+\]\[class,load\] java.lang.String ' 'all classes.log' || fail "the file lacks String"
! grep -q 'class,init' 'all classes.log' || fail "a later selector does not win"
grep -q '^Using ' gc-[0-9]*.log || fail "the collector's log is missing or decorated"

expect 0 Landfall "$java" -Xlog:class+load:file=small.log::filecount=2,filesize=1k -version
[[ -s small.2.log && ! -e small.3.log ]] || fail "wrong rotation: $(ls)"

expect 0 Landfall "$java" -verbose:class -Xlog:disable -Xlog:cds+heap=debug -version
[[ $output != *source:* ]] || fail "-Xlog:disable leaves logging on"
expect 1 "Exception <a 'java/lang/ClassNotFoundException': Absent> thrown in " "$java" -Xlog:exceptions Absent
expect 0 'class+load' "$java" -Xlog:help
expect 1 "Invalid tag 'wrong' in log selection" "$java" -Xlog:wrong -version
expect 1 "Invalid -Xlog option" "$java" -Xlog:gc:file=small.log/below -version
