# Sourced by ./dev. Runs the targets of tests/fuzz.

fuzz_targets=(framing replies profile import command redactor log)

# run_fuzzer TARGET CORPUS [OPTION...]: new inputs go to CORPUS, and one that fails to build/fuzz.
run_fuzzer() {
  local seeds=tests/fuzz/seeds/$1 log=build/fuzz/$1.log
  [[ $1 != import ]] || seeds=tests/samples/import
  mkdir -p "$2"
  FUZZ_TARGET=$1 build/sanitized/tests/fuzzer -dict="tests/fuzz/words/$1.dict" -max_len=4096 \
    -timeout=60 -artifact_prefix="build/fuzz/$1-" "${@:3}" "$2" "$seeds" 2>"$log" ||
    { tail -n 60 "$log" >&2 && return 1; }
  echo "fuzz $1: $(tail -n 1 "$log")"
}

fuzz_briefly() {
  local target
  rm -rf build/fuzz/brief
  for target in "${fuzz_targets[@]}"; do
    run_fuzzer "$target" "build/fuzz/brief/$target" -seed=1 -runs=1000
  done
}

do_fuzz() {
  local targets=("${fuzz_targets[@]}") target
  if [[ ${1:-} == *[!0-9]* ]]; then
    [[ " ${targets[*]} " == *" $1 "* ]] || { echo "The targets are: ${targets[*]}" >&2 && exit 3; }
    targets=("$1")
    shift
  fi
  [[ ${1:-60} =~ ^[1-9][0-9]*$ ]] || { echo "SECONDS must be a whole number above 0." >&2 && exit 3; }
  build_sanitized fuzzer
  for target in "${targets[@]}"; do
    run_fuzzer "$target" "build/fuzz/corpus/$target" -max_total_time="${1:-60}"
  done
}
